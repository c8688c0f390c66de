//! The Amiga's speech, through eSpeak.

use std::io::Write;
use std::process::{Command, Stdio};
use std::sync::OnceLock;
use std::sync::mpsc::{SyncSender, sync_channel};

use lorraine_emulator::{Notice, Utterance};

/// Speech that is further behind than this is dropped.
const WAITING_UTTERANCES: usize = 8;

/// Speaks on a thread of its own, from the first word on.
#[derive(Default)]
pub struct Voice(OnceLock<SyncSender<Utterance>>);

impl Voice {
    /// What cannot be spoken goes to `print`.
    pub fn say(&self, utterance: Utterance, print: fn(&Notice)) {
        let start = || {
            let (sender, utterances) = sync_channel(WAITING_UTTERANCES);
            std::thread::spawn(move || {
                for utterance in utterances.iter().filter(|next| !speak(next)) {
                    print(&Notice::Speech { utterance, is_aloud: false });
                }
            });
            sender
        };
        _ = self.0.get_or_init(start).try_send(utterance);
    }
}

/// Says whether eSpeak spoke. The text goes to its standard input, so it cannot be an option.
fn speak(Utterance { script, manner: [rate, hertz, volume], .. }: &Utterance) -> bool {
    let mut command = Command::new("espeak-ng");
    // The narrator's usual 110 Hz and full volume become eSpeak's usual 50 and 100.
    let settings =
        [("-s", *rate), ("-p", hertz.min(&219) * 5 / 11), ("-a", volume.min(&64) * 100 / 64)];
    for (option, value) in settings {
        command.arg(option).arg(value.to_string());
    }
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    let Ok(mut child) = command.spawn() else { return false };
    let written = child.stdin.take().is_some_and(|mut input| writeln!(input, "{script}").is_ok());
    child.wait().is_ok_and(|status| status.success()) && written
}
