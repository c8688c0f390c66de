//! When frames are run and when they are drawn.
//!
//! The Amiga keeps its own rate. On a display with another rate, some frames would be seen twice
//! as long as others. So each of the display's frames is instead a blend of the Amiga's last two,
//! by how much of its time each covers.

use std::time::{Duration, Instant};

use lorraine_emulator::Run;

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

/// Frames after the last use of a disk for which a load still counts as going on. A seek across
/// the disk and the unpacking of a track take less.
const LOAD_FRAMES: u32 = 40;
/// The same for sound, and for what the user does.
const SOUND_FRAMES: u32 = 100;
const USER_FRAMES: u32 = 25;

/// Tells when there is nothing to do but wait for a floppy. It goes by the disk's DMA, because
/// many programs leave the motor on.
#[derive(Default)]
pub struct Loading {
    /// For how many more frames each counts.
    disk: u32,
    sound: u32,
    user: u32,
    level: [i16; 2],
    /// Whether a disk has been used at all.
    pub has_begun: bool,
}

impl Loading {
    /// Looks at a frame that has been run.
    pub fn follow(&mut self, run: &Run, is_user_busy: bool) {
        let levels = run.sound().iter().map(|level| [level.left, level.right]);
        let changes = levels.filter(|level| std::mem::replace(&mut self.level, *level) != *level);
        // A click is not a sound.
        let is_sounding = changes.count() > 2;
        self.count(run.panel().is_using_a_disk, is_sounding, is_user_busy);
    }

    fn count(&mut self, uses_disk: bool, is_sounding: bool, is_user_busy: bool) {
        let renewed =
            |left: u32, is_so, frames| if is_so { frames } else { left.saturating_sub(1) };
        self.has_begun |= uses_disk;
        self.disk = renewed(self.disk, uses_disk, LOAD_FRAMES);
        self.sound = renewed(self.sound, is_sounding, SOUND_FRAMES);
        self.user = renewed(self.user, is_user_busy, USER_FRAMES);
    }

    /// Whether nobody would miss anything if time went faster.
    pub fn is_quiet(&self) -> bool {
        self.sound == 0 && self.user == 0
    }

    pub fn is_going_on(&self) -> bool {
        self.disk > 0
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

    #[test]
    fn loading_ends_soon_after_the_last_transfer_and_gives_way_to_sound() {
        let mut loading = Loading::default();
        loading.count(true, false, false);
        assert!(loading.is_going_on() && loading.is_quiet());
        loading.count(true, true, false);
        (0..LOAD_FRAMES).for_each(|_| loading.count(false, false, false));
        assert!(!loading.is_going_on() && !loading.is_quiet());
    }
}
