//! The floating-point unit: a 68881, a 68882, or the one inside the 68040.
//!
//! All its arithmetic is done in integers, so every host gives the same bits. The soft-float crates
//! have Intel's 80-bit format, whose smallest numbers are twice Motorola's, and none rounds to one
//! format's precision within another's range.
//!
//! | File | Its job |
//! |---|---|
//! | `real` | Numbers of 128 bits, in which results are worked out |
//! | `formats` | The numbers in registers and in memory |
//! | `rounding` | From a result to a format, and the exceptions on the way |
//! | `operations` | The arithmetic instructions, with their special cases |
//! | `series` | The transcendental functions |
//! | `packed` | Decimal numbers |
//! | `registers` | What a program sees |
//! | `instructions`, `moves` | Decoding, operands, conditions and frames |
//! | `disassembly` | The same as text |

pub mod disassembly;
mod formats;
pub mod instructions;
pub mod moves;
mod operations;
mod packed;
mod real;
mod registers;
mod rounding;
mod series;
#[cfg(test)]
mod tests;

pub use self::registers::{Fpu, FpuModel};
