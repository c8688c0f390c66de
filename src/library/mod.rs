//! The library's public face: an [`Amiga`] to run, and the few values that go in and come out.
//!
//! It shows nothing of the chips, so that they can change freely.

mod amiga;
mod builder;
mod error;
mod picture;

pub use self::amiga::{Amiga, Joy, MouseButton};
pub use self::builder::Builder;
pub use self::error::Error;
pub use self::picture::Picture;
