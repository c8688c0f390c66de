//! `lorraine serve`: the library's [`Amiga`](crate::Amiga) over JSON-RPC. `docs/control.md` has the
//! protocol.
//!
//! | File | Its job |
//! |---|---|
//! | `json_rpc` | Lines, requests, batches and errors |
//! | `methods` | What each method does |

mod json_rpc;
mod methods;

use std::io::{self, BufRead, Write};

use self::methods::Session;

/// Answers requests until the input ends, and then switches the Amiga off.
pub fn serve(input: impl BufRead, output: impl Write) -> Result<(), lorraine_emulator::Error> {
    let mut session = Session::default();
    let served = json_rpc::serve(input, output, |method, params| session.call(method, params));
    session.close().map_err(|error| error.0)?;
    match served {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(lorraine_emulator::Error::writing("standard output".as_ref(), &error))
        }
        _ => Ok(()),
    }
}
