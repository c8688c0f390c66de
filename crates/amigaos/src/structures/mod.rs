//! The offsets and the constants of the system's include files, as far as the host uses them.

pub mod dos;
pub mod exec;
pub mod graphics;
pub mod intuition;
