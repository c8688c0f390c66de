//! Telling when time may go faster.

use lorraine_emulator::Run;

/// Frames after the last use of a disk for which a load still counts as going on. A seek across
/// the disk and the unpacking of a track take less.
const LOAD_FRAMES: u32 = 40;
/// The same for sound, and for what the user does.
const SOUND_FRAMES: u32 = 100;
const USER_FRAMES: u32 = 25;
/// A program under Intuition is setting itself up until it first waits for so many frames, or until
/// so long after power-on.
const RESTING_FRAMES: u32 = 3;
const SETTING_UP_SECONDS: f64 = 5.0;

/// Tells when there is nothing to do but wait for a floppy, or for a program to set itself up. It
/// goes by the disk's DMA, because many programs leave the motor on.
#[derive(Default)]
pub struct Loading {
    /// For how many more frames each counts.
    disk: u32,
    sound: u32,
    user: u32,
    level: [i16; 2],
    idle_frames: u32,
    is_setting_up: bool,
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
        if self.idle_frames < RESTING_FRAMES {
            self.idle_frames = if run.is_idle() { self.idle_frames + 1 } else { 0 };
        }
        self.is_setting_up = self.idle_frames < RESTING_FRAMES
            && run.seconds() < SETTING_UP_SECONDS
            && run.program_start().is_some()
            && run.intuition().is_some();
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
        self.disk > 0 || self.is_setting_up
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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
