//! Paula.

use crate::time::Ticks;

/// What Paula's two sound outputs carry from a moment on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SoundLevel {
    /// When the level begins.
    pub at: Ticks,
    /// Channels 0 and 3, each a sample times its volume: -16384 to 16256.
    pub left: i16,
    /// Channels 1 and 2.
    pub right: i16,
    /// Whether the filter that goes with the power light is switched in.
    pub led_filter: bool,
}
