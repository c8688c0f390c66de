//! A volume: layers of files seen as one, of which only the top one is written.
//!
//! | File | Its job |
//! |---|---|
//! | `object`, `layer`, `folder` | A file or a drawer; a layer of those; a folder of the host as one |
//! | `overlay`, `changes` | Reading through the layers; writing to the top one |
//! | `drafts` | Files that are being written |
//! | `host_edits` | Files that the user has changed since the Amiga did |
//! | `difference`, `stored` | All that has been written, for a save state |

mod changes;
mod difference;
mod drafts;
mod folder;
mod host_edits;
mod layer;
mod object;
mod overlay;
mod stored;

pub use self::folder::Folder;
pub use self::host_edits::Dating;
pub use self::layer::Layer;
pub use self::object::Object;
pub use self::overlay::Volume;
pub use self::stored::NewerFile;
pub(crate) use self::stored::StoredVolume;
