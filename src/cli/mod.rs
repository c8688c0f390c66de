//! The command line: parse the arguments, call the emulator, print.
//!
//! | Files | Their job |
//! |---|---|
//! | `commands`, `run_args`, `dispatch` | The commands and their options, and the way to each |
//! | `run`, `script`, `exec`, `test`, `elf2hunk`, `rom`, `aros`, `extras` | What the commands do |
//! | `terminal`, `console`, `voice` | Lorraine's own messages; an Amiga command's streams; its speech |
//! | `status`, `interrupt` | How the program ends; Ctrl-C |

mod aros;
mod commands;
mod console;
mod dispatch;
mod elf2hunk;
mod exec;
mod extras;
mod interrupt;
mod rom;
mod run;
mod run_args;
mod script;
mod status;
mod terminal;
mod test;
mod voice;

pub use self::dispatch::main;
