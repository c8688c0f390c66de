//! `--check`: finding a program's misuse of memory, and what it leaves behind.
//!
//! The checker only looks on, so it cannot put guard bytes between blocks. It follows the calls
//! that allocate and free, and it follows each pointer from where it was loaded, so that it knows
//! which block an access was meant for.
//!
//! | File | Its job |
//! |---|---|
//! | `checker` | Looks at each step of the CPU, and at each blit |
//! | `system_calls` | What each call of the system allocates, opens, fills or gives back |
//! | `heap` | The program's blocks, and which memory is free |
//! | `pointers` | Where the value in each register has come from |
//! | `findings` | Where the program is, and the wording of what was found there |

mod checker;
mod findings;
mod heap;
mod pointers;
mod system_calls;

pub use self::checker::Checker;
