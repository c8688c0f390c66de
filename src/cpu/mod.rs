//! The 68000.

mod bus;

pub use bus::{Bus, Space};
