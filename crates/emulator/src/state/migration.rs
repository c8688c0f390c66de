//! Bringing the moment in an older state up to the present version, one version at a time.
//!
//! A step changes the MessagePack itself, and describes the old form with types of its own. So it
//! never has to change with the machine. Fields that are no longer read can stay where they are.

use std::collections::BTreeMap;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::encoding;
use super::fault::Fault;

/// The version that is written.
pub const VERSION: u32 = 2;

type Step = fn(&mut Vec<u8>) -> Result<(), Fault>;

/// The step from version 1 to 2, and so on.
const STEPS: [Step; VERSION as usize - 1] = [name_events_and_pack_minterm];

/// Changes a moment of a version from 1 on.
pub fn migrate(version: u32, moment: &mut Vec<u8>) -> Result<(), Fault> {
    STEPS[version as usize - 1..].iter().try_for_each(|step| step(moment))
}

/// Version 1 has the agenda as a list in the order of its events, and a word for each bit of the
/// blitter's minterm.
fn name_events_and_pack_minterm(moment: &mut Vec<u8>) -> Result<(), Fault> {
    const EVENTS: [&str; 8] =
        ["LineStart", "HorizontalSync", "Pipeline", "Audio", "Disk", "Serial", "Keyboard", "Cias"];
    #[derive(Deserialize)]
    struct Agenda {
        due: [u64; EVENTS.len()],
    }
    replace(moment, "machine.bus.board.agenda", "agenda", |Agenda { due }| {
        EVENTS.into_iter().zip(due).collect::<BTreeMap<_, _>>()
    })?;
    replace(moment, "machine.bus.board.agnus.blitter.minterms", "minterm", |words: [u16; 8]| {
        words.iter().rfold(0, |byte, word| byte << 1 | u8::from(*word != 0))
    })
}

/// Gives the field at a dotted path another name and value.
fn replace<Old: DeserializeOwned, New: Serialize>(
    moment: &mut Vec<u8>,
    path: &str,
    name: &str,
    change: impl FnOnce(Old) -> New,
) -> Result<(), Fault> {
    let (mut rest, mut start) = (&moment[..], 0);
    for wanted in path.split('.') {
        let mut fields = 0..rmp::decode::read_map_len(&mut rest).map_err(Fault::damaged)?;
        loop {
            fields.next().ok_or_else(|| Fault::damaged(format_args!("it has no {wanted}")))?;
            start = moment.len() - rest.len();
            if take::<String>(&mut rest)? == wanted {
                break;
            }
            take::<IgnoredAny>(&mut rest)?;
        }
    }
    let mut field = Vec::new();
    encoding::write(&name, &mut field);
    encoding::write(&change(take(&mut rest)?), &mut field);
    let end = moment.len() - rest.len();
    moment.splice(start..end, field);
    Ok(())
}

/// Reads the value that some bytes begin with, and leaves the rest.
fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, Fault> {
    let mut reader = rmp_serde::Deserializer::new(bytes);
    reader.set_max_depth(encoding::DEEPEST);
    T::deserialize(&mut reader).map_err(Fault::damaged)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(json: &str) -> Vec<u8> {
        rmp_serde::to_vec(&json.parse::<serde_json::Value>().unwrap()).unwrap()
    }

    #[test]
    fn one_field_is_replaced_and_its_namesakes_are_left() {
        let mut bytes = packed(r#"{"a": {"x": 1}, "b": {"w": [{"x": 2}], "x": 3, "z": 4}}"#);
        replace(&mut bytes, "b.x", "y", |old: u8| [old; 2]).unwrap();
        assert_eq!(
            bytes,
            packed(r#"{"a": {"x": 1}, "b": {"w": [{"x": 2}], "y": [3, 3], "z": 4}}"#)
        );
    }

    #[test]
    fn a_moment_of_another_shape_is_damaged() {
        for json in ["7", "{}", r#"{"machine": {"bus": {"board": {"agenda": {"due": [1]}}}}}"#] {
            assert!(matches!(migrate(1, &mut packed(json)), Err(Fault::Damaged(_))), "{json}");
        }
    }
}
