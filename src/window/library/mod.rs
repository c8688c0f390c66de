//! The library: the titles in the user's folders, with their pictures.
//!
//! ```text
//! library/library.json     the folders and the favourites
//! library/index.json       what each file was found to hold; it can be deleted, as can
//! library/pictures/        each title's picture and icon
//! ```
//!
//! | File | Its job |
//! |---|---|
//! | `shelf` | The library as the window has it |
//! | `worker` | The thread that does all that takes time |
//! | `scan`, `index` | Finding the titles in the folders; remembering each file's |
//! | `entry`, `pictures` | A title; taking its picture |

mod entry;
mod index;
mod pictures;
mod scan;
mod shelf;
mod worker;

pub use self::entry::{Entry, Favourite};
pub use self::pictures::{Art, Gallery};
pub use self::shelf::Library;
