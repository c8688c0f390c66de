//! What `--check` finds.

use std::fmt;

/// What sort of misuse it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// An access to the first kilobyte, or a jump there.
    Null,
    /// An access to memory that is not allocated, or not there.
    Wild,
    /// An access outside the block that its pointer came from.
    Overrun,
    UseAfterFree,
    /// Memory is freed twice, with another size, or by the wrong function.
    BadFree,
    /// The blitter writes outside what was allocated.
    Blit,
    StackOverflow,
    /// The program has ended without giving something back.
    Leak,
}

/// A misuse of memory, or something that is left behind. Its text has several lines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    pub kind: FindingKind,
    /// What has happened, in a line.
    pub text: String,
    /// A line for the instruction, for each of its callers, and for where the memory came from.
    pub places: Vec<String>,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let kind = match self.kind {
            FindingKind::Null => "null access",
            FindingKind::Wild => "wild access",
            FindingKind::Overrun => "overrun",
            FindingKind::UseAfterFree => "use after free",
            FindingKind::BadFree => "bad free",
            FindingKind::Blit => "blitter overrun",
            FindingKind::StackOverflow => "stack overflow",
            FindingKind::Leak => "leak",
        };
        write!(f, "{kind}: {}", self.text)?;
        self.places.iter().try_for_each(|place| write!(f, "\n  {place}"))
    }
}
