//! When frames are run and when they are drawn.
//!
//! The Amiga keeps its own rate. On a display with another rate, some frames would be seen twice
//! as long as others. So each of the display's frames is instead a blend of the Amiga's last two,
//! by how much of its time each covers.

use std::time::{Duration, Instant};

/// When the host falls further behind than this, the lost time is given up rather than made up.
const LONGEST_CATCH_UP: Duration = Duration::from_millis(100);
/// How often a fast-forwarding run is drawn.
const HURRIED: Duration = Duration::from_millis(40);

pub struct Pace {
    /// The length of one of the display's frames, and of the Amiga's latest.
    refresh: Duration,
    frame: Duration,
    /// When the next frame is to be run.
    pub due: Instant,
    /// When the display's next frame is.
    tick: Instant,
    drawn: Instant,
}

impl Pace {
    pub fn new(refresh: Duration, now: Instant) -> Self {
        Self { refresh, frame: refresh, due: now, tick: now, drawn: now }
    }

    /// Takes note of a frame of some length that has been run.
    pub fn advance(&mut self, frame: Duration, now: Instant) {
        (self.frame, self.due) = (frame, self.due + frame);
        if now > self.due + LONGEST_CATCH_UP {
            self.due = now;
        }
    }

    /// Starts afresh after a pause or a hurry.
    pub fn restart(&mut self, now: Instant) {
        self.due = now;
    }

    /// Whether blending would make motion more even. It would not where the display is about as
    /// fast as the Amiga, or so fast that a frame more or less is not seen.
    pub fn is_uneven(&self) -> bool {
        (1.02..1.9).contains(&self.frame.div_duration_f64(self.refresh))
    }

    /// When the next blend is to be drawn.
    pub fn tick(&self) -> Instant {
        self.tick
    }

    /// The latest frame's share in the blend, if one is to be drawn now.
    pub fn blend(&mut self, now: Instant) -> Option<f64> {
        let missed = now.checked_duration_since(self.tick)?.div_duration_f64(self.refresh);
        let tick = self.tick + self.refresh.mul_f64(missed.floor());
        self.tick = tick + self.refresh;
        let age = (tick + self.frame).saturating_duration_since(self.due);
        self.may_draw(now, false).then(|| age.div_duration_f64(self.refresh).min(1.0))
    }

    /// Whether there is time to draw. A late frame goes undrawn, to keep the sound whole.
    pub fn may_draw(&mut self, now: Instant, is_hurried: bool) -> bool {
        let has_waited = now >= self.drawn + if is_hurried { HURRIED } else { LONGEST_CATCH_UP };
        let may = has_waited || !is_hurried && now <= self.due + self.refresh / 2;
        self.drawn = if may { now } else { self.drawn };
        may
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_60_hertz_a_50_hertz_motion_goes_equally_far_in_each_frame() {
        let (start, frame) = (Instant::now(), Duration::from_millis(20));
        let mut pace = Pace::new(Duration::from_secs(1) / 60, start);
        let (mut frames, mut places) = (0.0, Vec::new());
        for now in (0..4000).map(|quarter| start + Duration::from_micros(250 * quarter)) {
            if now >= pace.due {
                pace.advance(frame, now);
                frames += 1.0;
            }
            places.extend(pace.blend(now).map(|share| frames - 1.0 + share));
        }
        assert!(pace.is_uneven() && places.len() == 60);
        // Without blending the steps would be 0 and 1.
        for pair in places.windows(2) {
            assert!((0.79..=1.01).contains(&(pair[1] - pair[0])), "{places:?}");
        }
    }
}
