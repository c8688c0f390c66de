//! How long the 68020 takes, from the "cache case" of the tables in its User's Manual.
//!
//! The manual counts three clocks for each bus cycle. Here the bus charges what a cycle really
//! takes, so the figures below are the manual's less the cycles: a read holds the processor up for
//! two of its three clocks, and a write is posted and holds up only the next access. What is left
//! is split into finding the operands, before they are read, and the operation, before the result
//! is written. That order and the overlaps were checked against loops timed on a real A1200.
//!
//! Where the time depends on more than the opcode, the instruction's body adds the rest.

use super::encoding::{Opcode, Operand, Row, Width};
use super::operand::Mode;

/// Clocks before an instruction's first access, and before its last prefetch.
#[derive(Clone, Copy, Default)]
pub struct Clocks {
    pub operands: u8,
    pub operation: u8,
}

/// The manual's "fetch effective address".
fn fetch(mode: Mode, is_long: bool) -> u8 {
    match mode {
        Mode::DataRegister | Mode::AddressRegister => 0,
        Mode::Predecrement | Mode::Displaced | Mode::PcDisplaced => 3,
        Mode::Indexed | Mode::PcIndexed => 5,
        Mode::Immediate if is_long => 4,
        _ => 2,
    }
}

/// Its "calculate effective address".
fn calculate(mode: Mode) -> u8 {
    match mode {
        Mode::DataRegister | Mode::AddressRegister => 0,
        Mode::AbsoluteLong | Mode::Indexed | Mode::PcIndexed => 4,
        _ => 2,
    }
}

/// Its "jump effective address".
fn jump(mode: Mode) -> u8 {
    match mode {
        Mode::Displaced | Mode::PcDisplaced => 4,
        Mode::Indexed | Mode::PcIndexed => 6,
        _ => 2,
    }
}

/// The rest of a `MOVE`, which can find its destination while it reads its source.
fn move_to(destination: Mode, from_memory: bool) -> u8 {
    match (destination, from_memory) {
        (Mode::DataRegister, _) => 2,
        (Mode::Indexed, _) => 4 - u8::from(from_memory),
        (Mode::AbsoluteLong, _) => 3 - u8::from(from_memory),
        (_, true) => 0,
        (Mode::Predecrement | Mode::Displaced, false) => 2,
        (_, false) => 1,
    }
}

/// The operation on a register, and on memory.
fn operation(row: &Row) -> (u8, u8) {
    let alike = |clocks| (clocks, clocks);
    match (row.mnemonic, row.operands) {
        ("andi" | "ori" | "eori", [_, Operand::Ccr | Operand::Sr]) => alike(12),
        ("move", [_, Operand::Sr]) => alike(8),
        ("move", [_, Operand::Ccr]) => alike(4),
        ("move", [Operand::Sr | Operand::Ccr, _]) => (4, 2),
        ("movec", [Operand::Control, _]) => alike(6),
        ("abcd" | "sbcd", [Operand::DownY, ..]) => alike(9),
        ("addx" | "subx" | "cmpm", [Operand::DownY | Operand::UpY, ..]) => alike(5),
        ("lsl" | "lsr", [Operand::Dx, _]) => alike(6),
        ("movem", [Operand::List, _]) => alike(6),
        (_, [_, Operand::Dx | Operand::Ax])
            if matches!(row.mnemonic, "add" | "sub" | "and" | "or") =>
        {
            alike(2)
        }
        (mnemonic, _) => match mnemonic {
            "cmp" | "cmpi" | "tst" | "movea" | "adda" | "suba" | "lea" | "pea" | "link" | "jsr" => {
                alike(2)
            }
            "cmpa" | "swap" | "ext" | "extb" | "btst" | "abcd" | "sbcd" | "unlk" | "jmp" => {
                alike(4)
            }
            "b*.s" | "bra.s" | "bsr.s" | "bsr.w" | "bsr.l" | "trapv" | "trap*" | "moves" => {
                alike(4)
            }
            "b*.w" | "bra.w" | "b*.l" | "bra.l" | "db*" | "nbcd" | "pack" => alike(6),
            "chk" | "unpk" | "rts" | "rtd" | "movep" | "stop" => alike(8),
            "rtr" | "movem" | "cas" => alike(10),
            "movec" | "rte" | "cas2" | "rtm" | "callm" => alike(12),
            "cmp2|chk2" => alike(14),
            "mulu" | "muls" => alike(27),
            "mulu|muls" => alike(45),
            "divu" => alike(44),
            "divs" => alike(56),
            "divu|divs" => alike(80),
            "bchg" | "bclr" | "bset" => (4, 1),
            "s*" => (4, 3),
            "tas" => (4, 7),
            "lsl" | "lsr" => (4, 2),
            "asr" => (6, 2),
            "asl" => (8, 3),
            "rol" | "ror" => (8, 4),
            "roxl" | "roxr" => (12, 2),
            "bftst" => (8, 11),
            "bfextu" | "bfexts" => (10, 13),
            "bfins" => (12, 11),
            "bfchg" | "bfclr" | "bfset" => (14, 13),
            "bfffo" => (20, 24),
            _ => (2, 1),
        },
    }
}

pub fn clocks(row: &Row, opcode: Opcode) -> Clocks {
    let is_long = row.width(opcode) == Some(Width::Long);
    let mode =
        opcode.mode().filter(|_| row.operands.contains(&Operand::Ea)).unwrap_or(Mode::DataRegister);
    let in_memory = !matches!(mode, Mode::DataRegister | Mode::AddressRegister | Mode::Immediate);
    let mut operands = match row.mnemonic {
        "jmp" | "jsr" => jump(mode),
        "lea" | "pea" | "clr" | "s*" | "movem" => calculate(mode),
        name if name.starts_with("bf") => 0,
        _ => fetch(mode, is_long),
    };
    if let [Operand::Data, Operand::Ea] = row.operands {
        // The immediate word is taken while a simple address is worked out.
        let hidden = matches!(mode, Mode::Indirect | Mode::Predecrement | Mode::Displaced);
        operands += fetch(Mode::Immediate, is_long) - if hidden { 2 } else { 0 };
    }
    let operation = match (row.operands, opcode.destination_mode()) {
        ([_, Operand::Destination], Some(destination)) => move_to(destination, in_memory),
        _ if in_memory => operation(row).1,
        _ => operation(row).0,
    };
    Clocks { operands, operation }
}
