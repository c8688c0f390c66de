//! The three custom chips. None of them knows another: the board carries words between them.

pub(crate) mod agnus;
pub(crate) mod denise;
pub mod names;
pub(crate) mod paula;
pub mod registers;

/// The generations of the chips. Agnus and Denise need not be of the same one.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
pub enum Chipset {
    /// The original chips, whose Agnus reaches 512 KiB.
    #[default]
    Ocs,
    /// The enhanced chips: up to 2 MiB, big blits, super-hires and a programmable beam.
    Ecs,
    /// Alice and Lisa: eight planes, 24-bit colour and wide fetches.
    Aga,
}
