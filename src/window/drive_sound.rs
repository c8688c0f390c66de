//! The noise of the floppy drives: a spinning disk's rustle, and the knock of each step.

use std::f32::consts::TAU;

use lorraine_emulator::Sample;

const RUSTLE: f32 = 900.0;
const KNOCK: f32 = 2600.0;
const KNOCK_HERTZ: f32 = 820.0;
const KNOCK_SECONDS: f32 = 0.0025;
const TURNS_PER_SECOND: f32 = 5.0;
/// A head takes 3 ms for a step.
const MOST_STEPS_IN_A_FRAME: usize = 7;

#[derive(Default)]
pub struct DriveSound {
    cylinders: Vec<Option<usize>>,
    /// How loud the last knock still is, and the seconds since it.
    knock: f32,
    knock_age: f32,
    /// The motor's share of its speed, and the disk's share of a turn.
    speed: f32,
    turn: f32,
    random: u32,
    rustle: f32,
}

impl DriveSound {
    /// Adds a frame's noise to its samples, given each drive's light and cylinder.
    pub fn add(&mut self, samples: &mut [Sample], rate: u32, drives: &[(bool, Option<usize>)]) {
        let moves =
            drives.iter().zip(&self.cylinders).filter_map(|(now, before)| now.1.zip(*before));
        let steps = moves.map(|(now, before)| now.abs_diff(before)).sum::<usize>();
        let steps = steps.min(MOST_STEPS_IN_A_FRAME);
        self.cylinders = drives.iter().map(|drive| drive.1).collect();
        let wanted_speed = f32::from(drives.iter().any(|(is_lit, disk)| *is_lit && disk.is_some()));
        let (tick, count) = (1.0 / rate as f32, samples.len());
        for (place, sample) in samples.iter_mut().enumerate() {
            if place * steps % count < steps {
                (self.knock, self.knock_age) = (KNOCK, 0.0);
            }
            self.random = self.random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let noise = self.random as i32 as f32 / i32::MAX as f32;
            self.rustle += (noise - self.rustle) * (4000.0 * tick).min(1.0);
            self.speed += (wanted_speed - self.speed) * 12.0 * tick;
            self.turn = (self.turn + TURNS_PER_SECOND * tick).fract();
            self.knock_age += tick;
            self.knock = (self.knock * (1.0 - tick / KNOCK_SECONDS) - 0.01).max(0.0);
            let rustle = RUSTLE * self.speed * self.rustle * (1.0 + 0.4 * (TAU * self.turn).sin());
            let knock = self.knock * ((TAU * KNOCK_HERTZ * self.knock_age).sin() + 0.5 * noise);
            *sample = sample.map(|level| level.saturating_add((rustle + knock) as i16));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resting_drive_is_silent_and_a_step_is_louder_than_the_motor() {
        let mut sound = DriveSound::default();
        let [resting, turning, stepping] =
            [(false, 0), (true, 0), (true, 1)].map(|(is_lit, cylinder)| {
                let mut samples = [[0; 2]; 960];
                sound.add(&mut samples, 48000, &[(is_lit, Some(cylinder))]);
                samples.iter().map(|sample| sample[0].abs()).max().unwrap()
            });
        assert!(resting == 0 && turning > 0 && stepping > 5 * turning, "{turning} {stepping}");
    }
}
