//! The exit statuses.

/// How the program ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done,
    Failed,
    BadInput,
    Crashed,
    TimedOut,
    Interrupted,
    /// With an Amiga program's return code.
    Returned(i32),
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Failed => 1,
            Self::BadInput => 2,
            Self::Crashed => 3,
            Self::TimedOut => 124,
            Self::Interrupted => 130,
            // Its low byte alone might pass for success.
            Self::Returned(code) => code.try_into().unwrap_or(u8::MAX),
        }
    }

    /// A build must be able to tell any return code from a status of Lorraine's own.
    pub fn code_for_exec(self) -> u8 {
        match self {
            Self::Returned(code @ 0..120) => code as u8,
            Self::Returned(_) => 120,
            Self::Failed => 122,
            Self::Crashed => 123,
            Self::BadInput => 125,
            Self::Done | Self::TimedOut | Self::Interrupted => self.code(),
        }
    }
}
