//! What the user asks of a run, as one typed value.
//!
//! The command line, the settings, a script's `run` step and the library's builder each make an
//! [`Options`], and one can be laid over another.
//!
//! | File | Its job |
//! |---|---|
//! | `model` | The value itself, and what follows from it |
//! | `syntax` | How each type of value is spelt |
//! | `table` | The name and the help of each option |
//! | `words` | Reading, merging and writing options by that table |

mod model;
mod syntax;
mod table;
mod words;

pub use self::model::*;
pub use self::syntax::{Arity, Choice};
pub use self::table::{OPTION_GROUPS, OptionSpec};
