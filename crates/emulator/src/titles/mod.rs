//! What there is to run in one of the user's files.
//!
//! | File | Its job |
//! |---|---|
//! | `search` | The way through archives and images, to disks or to a collection of files |
//! | `collection`, `saved_volumes` | Such files, as they were given and with their saves |
//! | `choice`, `program` | Which program among them is started, and how |
//! | `marks` | What their names say of the machine |

mod choice;
mod collection;
pub mod marks;
mod program;
mod saved_volumes;
mod search;

pub use self::collection::Collection;
pub use self::program::{Program, command_line};
pub use self::saved_volumes::SavedVolumes;
pub use self::search::{Content, Search, is_rom, open, open_for_mount, sibling_disks};
