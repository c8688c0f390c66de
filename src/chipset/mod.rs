//! The three custom chips. None of them knows another: the board carries words between them.

pub mod agnus;
pub mod denise;
pub mod paula;
pub mod registers;
