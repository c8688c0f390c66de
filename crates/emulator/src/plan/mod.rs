//! From options to a [`Plan`]: everything has been read and chosen, and nothing has been run.
//!
//! | File | Its job |
//! |---|---|
//! | `inputs` | Sorting the user's files into disks, a ROM, and the files of a program |
//! | `host_drive` | The volumes of the host drive |
//! | `command_folders` | Those that `lorraine exec` really writes |
//! | `choices` | The machine and the ROM for those |

mod choices;
mod command_folders;
mod host_drive;
mod inputs;

pub use self::choices::{MachineVariant, Plan};
pub use self::host_drive::HostDrive;
