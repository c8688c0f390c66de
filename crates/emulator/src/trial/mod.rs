//! Finding the machine by trying it.
//!
//! Before a run that names no machine, its first seconds are emulated unseen, from the originals and
//! with a fixed date, and all that they write is dropped. If the program is in trouble there, other
//! machines are tried, and one is taken only if the program gets further on it. So an old program
//! keeps its A500, and the same files always get the same machine. The result is cached.

mod attempts;
mod outcome;

pub use self::attempts::best_variant;
