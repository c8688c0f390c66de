//! The host's knowledge of AmigaOS. It knows nothing of options, and of the host only a
//! [`Storage`](lorraine_storage::Storage).
//!
//! | Modules | Their job |
//! |---|---|
//! | `structures`, `memory` | The system's offsets, and reading by them |
//! | `intuition`, `windows`, `menus`, `text` | The pointer, windows and gadgets, menus, the text on the screen |
//! | `tasks`, `heap` | Exec's tasks, and its free memory |
//! | `calls`, `functions` | Library calls, and their names |
//! | `services`, `launcher`, `kit` | What is behind the doorbell |
//! | `drive`, `volume`, `system_volume` | The host drive, and the layers of files that it shows |
//! | `diagnosis`, `notice` | Telling what has gone wrong |

pub mod built_in_rom;
mod calls;
pub mod diagnosis;
mod dos_error;
pub mod drive;
mod functions;
pub mod heap;
mod intuition;
mod kit;
mod launcher;
mod memory;
mod menus;
pub mod names;
mod notice;
mod services;
pub mod structures;
pub mod system_volume;
mod tasks;
mod text;
pub mod volume;
pub mod windows;

pub use self::calls::Call;
pub use self::functions::Function;
pub use self::intuition::Intuition;
pub use self::kit::{Product, Utterance};
pub use self::launcher::{Job, Stage, Start, Tool};
pub use self::memory::{Struct, running_task};
pub use self::menus::MenuEntry;
pub use self::notice::Lack;
pub use self::notice::{SystemNotice, Trouble};
pub use self::services::{Services, Setup, StoredServices};
pub use self::tasks::{Task, TaskState};
pub use self::text::{Reader, ScreenText};
