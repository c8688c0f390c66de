//! Save states: a run at one moment, to be taken up again in this process or another.
//!
//! | File | Its job |
//! |---|---|
//! | `cover`, `moment` | The two parts of a state: what it is of, and all that changes |
//! | `recipe` | The ROM and the originals that a state needs |
//! | `format`, `encoding`, `migration` | The bytes, and the way from earlier versions of those |
//! | `file`, `slots` | A state in a file, and where the window keeps a title's |

mod cover;
pub mod encoding;
mod fault;
mod file;
pub mod format;
mod migration;
mod moment;
mod recipe;
mod slots;

pub use self::cover::{Cover, Thumbnail};
pub use self::fault::Fault;
pub use self::file::StateFile;
pub use self::moment::Moment;
pub use self::recipe::Recipe;
pub use self::slots::{ProgramStates, SlotOwner, Slots};
