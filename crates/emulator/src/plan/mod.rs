//! From options to a [`Plan`]: everything has been read and chosen, and nothing has been run.
//!
//! | File | Its job |
//! |---|---|
//! | `inputs` | Sorting the user's files into disks, a ROM, and the files of a program |
//! | `host_drive` | The volumes of the host drive |
//! | `choices` | The machine and the ROM for those |

mod choices;
mod host_drive;
mod inputs;

pub use self::choices::{MachineVariant, Plan};
pub use self::host_drive::HostDrive;
