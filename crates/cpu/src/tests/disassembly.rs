//! The disassembler's text.

use crate::{Model, disassemble};

#[test]
fn each_kind_of_operand_is_written_in_motorolas_syntax() {
    for (words, text) in [
        (&[0x4E75][..], "rts"),
        (&[0x3D7C, 0x7FFF, 0x009A], "move.w #$7fff,$9a(a6)"),
        (&[0x23FC, 0x1234, 0x5678, 0x00DF, 0xF080], "move.l #$12345678,$dff080.l"),
        (&[0x1318], "move.b (a0)+,-(a1)"),
        (&[0x2C78, 0x0004], "movea.l 4.w,a6"),
        (&[0x4EAE, 0xFF3A], "jsr -$c6(a6)"),
        (&[0x41FA, 0xFFFE], "lea $1000(pc),a0"),
        (&[0x303B, 0x9806], "move.w $1008(pc,a1.l),d0"),
        (&[0xD270, 0x20FE], "add.w -2(a0,d2.w),d1"),
        (&[0x0839, 0x0006, 0x00BF, 0xE001], "btst #6,$bfe001.l"),
        (&[0x48E7, 0xB1C2], "movem.l d0/d2-d3/d7/a0-a1/a6,-(a7)"),
        (&[0x4CBA, 0x0003, 0x0010], "movem.w $1014(pc),d0-d1"),
        (&[0x0348, 0x0002], "movep.l 2(a0),d1"),
        (&[0x70FF], "moveq #-1,d0"),
        (&[0x508F], "addq.l #8,a7"),
        (&[0xE34A], "lsl.w #1,d2"),
        (&[0xB388], "cmpm.l (a0)+,(a1)+"),
        (&[0xC109], "abcd -(a1),-(a0)"),
        (&[0x66FE], "bne.s $1000"),
        (&[0x6100, 0x0100], "bsr.w $1102"),
        (&[0x51CF, 0xFFFC], "dbf d7,$ffe"),
        (&[0x57C0], "seq d0"),
        (&[0x4E55, 0xFFF0], "link.w a5,#-$10"),
        (&[0x027C, 0xDFFF], "andi.w #$dfff,sr"),
        (&[0x4E68], "move.l usp,a0"),
        (&[0x4E72, 0x2000], "stop #$2000"),
        (&[0x4E4F], "trap #15"),
        (&[0xFFFF], "dc.w $ffff"),
    ] {
        let listing =
            disassemble(Model::M68000, 0x1000, |address| words[(address as usize - 0x1000) / 2]);
        assert_eq!((&*listing.text, listing.length as usize), (text, 2 * words.len()));
    }
}

#[test]
fn the_68020s_instructions_and_modes_are_disassembled() {
    for (words, text) in [
        (&[0xE9C0, 0x10A2][..], "bfextu d0{2:d2},d1"),
        (&[0x4C01, 0x0C02], "muls.l d1,d2:d0"),
        (&[0x4E7B, 0x0002], "movec d0,cacr"),
        (&[0x49C3], "extb.l d3"),
        (&[0x2030, 0x1C04], "move.l 4(a0,d1.l*4),d0"),
        (&[0x2030, 0x1926, 0x0010, 0x0020], "move.l ([$10,a0],d1.l,$20),d0"),
        (&[0x61FF, 0x0001, 0x0000], "bsr.l $11002"),
    ] {
        let listing =
            disassemble(Model::M68020, 0x1000, |address| words[(address as usize - 0x1000) / 2]);
        assert_eq!((&*listing.text, listing.length as usize), (text, 2 * words.len()));
    }
}

/// GNU objdump accepts the same ones, and beyond the manual also line F, `$4AFD` and `SUBQ.B` to An.
#[test]
fn the_68000_has_45816_opcodes() {
    let is_instruction =
        |&opcode: &u16| !disassemble(Model::M68000, 0, |_| opcode).text.starts_with("dc.w");
    assert_eq!((0..=u16::MAX).filter(is_instruction).count(), 45_816);
}
