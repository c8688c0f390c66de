//! The commands that GDB passes on with `monitor`: what it cannot know about an Amiga.

use lorraine_hardware::chipset::names::name_of;
use lorraine_hardware::chipset::registers::*;
use lorraine_hardware::{Machine, Stamp};

use super::Symbols;

const HELP: &str = "\
beam                the frame, the line and the colour clock
registers [NAME]    the chips' registers, or those whose names begin so
copper [ADDRESS]    the Copper list at COP1LC, or at a hexadecimal address
hunks               where the program's hunks were put
where [ADDRESS]     the hunk, offset and symbol of the program counter, or of an address";

const LONGEST_COPPER_LIST: usize = 4096;

/// The answer to a command, without its last line feed.
pub fn answer(command: &str, machine: &Machine, symbols: &Symbols) -> String {
    let (word, argument) = command.trim().split_once(' ').unwrap_or((command.trim(), ""));
    let argument = argument.trim();
    let digits = argument.trim_start_matches('$').trim_start_matches("0x");
    let address = |usual| match argument {
        "" => Some(usual),
        _ => u32::from_str_radix(digits, 16).ok(),
    };
    let lines = match word {
        "beam" => {
            let Stamp { frame, line, slot } = machine.stamp();
            Some(vec![format!("frame {frame}, line {line}, colour clock {slot}")])
        }
        "registers" => Some(registers(machine, &argument.to_uppercase())),
        "copper" => address(pointer(machine, COP1LCH)).map(|start| copper_list(machine, start)),
        "hunks" => Some(hunks(machine)),
        "where" => address(machine.registers().pc).map(|at| vec![symbols.instruction(machine, at)]),
        _ => None,
    };
    lines.map_or(HELP.into(), |lines| lines.join("\n"))
}

fn pointer(machine: &Machine, high: u16) -> u32 {
    u32::from(machine.peek_register(high)) << 16 | u32::from(machine.peek_register(high + 2) & !1)
}

fn registers(machine: &Machine, prefix: &str) -> Vec<String> {
    let named = (0..=FMODE).step_by(2).map(|register| (name_of(register), register));
    let cells: Vec<String> = named
        .filter(|(name, _)| name.starts_with(prefix) && !name.starts_with('$'))
        .map(|(name, register)| format!("{name:<8} {:04x}", machine.peek_register(register)))
        .collect();
    cells.chunks(4).map(|row| row.join("    ")).collect()
}

fn hunks(machine: &Machine) -> Vec<String> {
    let hunks = machine.hunks().iter().enumerate();
    let line = |(number, hunk): (usize, &std::ops::Range<u32>)| {
        format!("hunk {number} at {:#08x}, {} bytes", hunk.start, hunk.len())
    };
    match machine.hunks() {
        [] => vec!["Lorraine has loaded no program.".into()],
        _ => hunks.map(line).collect(),
    }
}

/// Follows the list's own jumps, as the Copper would with every `SKIP` failing.
fn copper_list(machine: &Machine, mut address: u32) -> Vec<String> {
    let mut lists = [COP1LCH, COP1LCH + 4].map(|high| pointer(machine, high));
    let (mut lines, mut seen) = (Vec::new(), std::collections::HashSet::new());
    while lines.len() < LONGEST_COPPER_LIST && seen.insert(address) {
        let [first, second] = [0, 2].map(|at| machine.peek_word(address.wrapping_add(at)));
        let (register, is_move) = (first & 0x1FE, first & 1 == 0);
        let text = if is_move {
            format!("MOVE {} = ${second:04x}", name_of(register))
        } else {
            let kind = if second & 1 == 0 { "WAIT" } else { "SKIP" };
            let mask = (second & 0x7FFE != 0x7FFE).then(|| format!(", mask ${second:04x}"));
            let blitter = if second & 0x8000 == 0 { ", blitter" } else { "" };
            let mask = mask.unwrap_or_default();
            format!("{kind} line {}, colour clock {}{mask}{blitter}", first >> 8, first & 0xFE)
        };
        let is_current = machine.copper_counter().wrapping_sub(address).wrapping_sub(1) < 4;
        let mark = if is_current { '>' } else { ' ' };
        lines.push(format!("{mark} ${address:06x}  {first:04x} {second:04x}  {text}"));
        address = address.wrapping_add(4);
        match register {
            _ if [first, second] == [0xFFFF, 0xFFFE] => break,
            _ if !is_move => {}
            COP1LCH..=COP2LCL => {
                let (list, shift) = (unit_of(register, COP1LCH, 4).0, 16 - 8 * (register & 2));
                lists[list] = lists[list] & !(0xFFFF << shift) | u32::from(second) << shift;
            }
            COPJMP1 | COPJMP2 => address = lists[unit_of(register, COPJMP1, 2).0] & !1,
            _ => {}
        }
    }
    lines
}
