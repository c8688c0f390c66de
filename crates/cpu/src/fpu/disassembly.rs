//! The FPU's instructions as text.

use super::formats::Precision;
use super::moves::{DYNAMIC_LIST, Format, listed_registers};
use super::operations::Operation;

const PREDICATES: &str = "f eq ogt oge olt ole ogl or un ueq ugt uge ult ule ne t \
                          sf seq gt ge lt le gl gle ngle ngl nle nlt nge ngt sne st";

pub fn predicate(word: u16) -> &'static str {
    PREDICATES.split(' ').nth(usize::from(word & 31)).unwrap_or_default()
}

/// An instruction with a command word. `address` gives the effective address of so many bytes.
pub fn general(command: u16, address: impl FnOnce(u32) -> String) -> Option<String> {
    let (format, [source, register]) =
        (Format::of(command), [10, 7].map(|shift| command >> shift & 7));
    let suffix = ["l", "s", "x", "p", "w", "d", "b", "p"][format as usize];
    let either_way = |name: &str, list: String, address: String| match command >> 13 & 1 {
        0 => format!("{name} {address},{list}"),
        _ => format!("{name} {list},{address}"),
    };
    Some(match command >> 13 {
        2 if format == Format::PackedDynamic => {
            format!("fmovecr #${:x},fp{register}", command & 0x7F)
        }
        kind @ 0..=2 => {
            let (operation, precision) =
                Operation::decode(command, true).or(Operation::decode(command, false))?;
            let letter = precision.map_or("", |it| if it == Precision::SINGLE { "s" } else { "d" });
            let source = match kind {
                2 => format!("{suffix} {}", address(format.bytes())),
                _ => format!("x fp{source}"),
            };
            let destination = match operation {
                Operation::Test => String::new(),
                Operation::SineAndCosine => format!(",fp{}:fp{register}", command & 7),
                _ => format!(",fp{register}"),
            };
            format!("f{letter}{}.{source}{destination}", operation.mnemonic())
        }
        3 => {
            let k = match format {
                Format::Packed => format!("{{#{}}}", (command << 9) as i16 >> 9),
                Format::PackedDynamic => format!("{{d{}}}", command >> 4 & 7),
                _ => String::new(),
            };
            format!("fmove.{suffix} fp{register},{}{k}", address(format.bytes()))
        }
        4 | 5 => {
            let names = ["fpcr", "fpsr", "fpiar"].into_iter().enumerate();
            let names: Vec<_> =
                names.filter(|(place, _)| source.max(1) & 4 >> place != 0).map(|it| it.1).collect();
            let name = if names.len() == 1 { "fmove.l" } else { "fmovem.l" };
            either_way(name, names.join("/"), address(4 * names.len() as u32))
        }
        _ if command & DYNAMIC_LIST != 0 => {
            either_way("fmovem.x", format!("d{}", command >> 4 & 7), address(12))
        }
        _ => {
            let mut names: Vec<_> =
                listed_registers(command, command as u8).map(|it| format!("fp{it}")).collect();
            names.sort();
            either_way("fmovem.x", names.join("/"), address(12))
        }
    })
}
