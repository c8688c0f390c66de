//! The host drive: AmigaDOS file systems whose files are on the host.
//!
//! The handler in the host board's ROM shows the [`Drive`] each message that it gets, and then asks
//! for orders until there are none: to reply, to signal, to allocate memory, to mount a volume.
//!
//! | File | Its job |
//! |---|---|
//! | `units`, `state` | The volumes, and what the Amiga has open on them |
//! | `handler` | The handler's requests and orders |
//! | `packets` | Which packet means what, and those about drawers and volumes |
//! | `locks`, `files`, `notify`, `console` | The packets about each of those |
//! | `stored` | All of it in a save state |

mod console;
mod files;
mod handler;
mod locks;
mod notify;
mod packets;
mod state;
mod stored;
mod units;

pub use self::console::Console;
pub use self::state::State;
pub use self::stored::Stored;
pub use self::units::{Drive, Unit};
