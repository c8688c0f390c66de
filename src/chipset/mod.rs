//! The three custom chips.

pub mod denise;
pub mod paula;
