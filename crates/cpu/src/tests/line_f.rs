//! The FPU's and the MMUs' instructions, whatever their words.

use crate::{Bus, Cpu, FpuModel, Model, Registers, Space, disassemble};

/// No exception is likely to lead here.
const PC: u32 = 0x1234_5600;

/// Answers every read with noise, and half of the program's words with one of line F.
struct Noise(fastrand::Rng);

impl Bus for Noise {
    const WIDE: bool = true;

    fn fetch_long(&mut self, _: u32, _: Space) -> u32 {
        let opcode = [0xF200 | self.0.u32(..0x40), 0xF000 | self.0.u32(..0x700)][self.0.usize(..2)];
        opcode << 16 | self.0.u32(..0x1_0000)
    }
    fn read_byte(&mut self, _: u32, _: Space) -> u8 {
        [0, 0x7F, 0xFF, self.0.u8(..)][self.0.usize(..4)]
    }
    fn fetch(&mut self, _: u32, _: Space) -> u16 {
        0
    }
    fn read_word(&mut self, _: u32, _: Space) -> u16 {
        0
    }
    fn write_word(&mut self, _: u32, _: u16, _: Space) {}
    fn write_byte(&mut self, _: u32, _: u8, _: Space) {}
    fn idle(&mut self, _: u32) {}
    fn sample_interrupts(&mut self) {}
    fn interrupt_level(&mut self) -> u8 {
        0
    }
    fn acknowledge_interrupt(&mut self, level: u8) -> u8 {
        level
    }
    fn sleep(&mut self) {}
    fn reset_devices(&mut self) {}
}

#[test]
fn none_panics_and_the_disassembler_knows_the_length_of_each() {
    let coprocessed = Cpu::new(Model::M68030).with_fpu(FpuModel::M68881);
    for mut cpu in [coprocessed, Cpu::new(Model::M68040)] {
        let (mut bus, mut measured) = (Noise(fastrand::Rng::with_seed(5)), 0);
        for _ in 0..100_000 {
            let words = bus.fetch_long(0, Space { supervisor: true, program: true });
            let prefetch = [(words >> 16) as u16, words as u16];
            let (d, a) = ([bus.0.u32(..); 8], [bus.0.u32(..); 8]);
            cpu.change_registers(&Registers { d, a, other_sp: 0, sr: 0x2000, pc: PC, prefetch });
            cpu.step(&mut bus);
            let peek = |address| prefetch[usize::from(address != PC)];
            let length = disassemble(cpu.model(), PC, peek).length;
            // An index word is noise, and an exception goes elsewhere or halts at an odd vector.
            let has_gone_on = (PC..PC + 32).contains(&cpu.pc()) && !cpu.is_halted();
            let has_index = matches!(prefetch[0] & 0x3F, 0x30..=0x37 | 0x3B);
            if prefetch[0] & 0xFFC0 == 0xF200 && !has_index && has_gone_on {
                assert_eq!(cpu.pc(), PC + length, "{prefetch:x?}");
                measured += 1;
            }
        }
        assert!(measured > 10_000, "{measured}");
    }
}

#[test]
fn they_read_as_in_the_manual() {
    for (words, text) in [
        (&[0xF200, 0x0422][..], "fadd.x fp1,fp0"),
        (&[0xF228, 0x54E7, 8], "fdmul.d 8(a0),fp1"),
        (&[0xF227, 0xE00C], "fmovem.x fp2/fp3,-(a7)"),
        (&[0xF210, 0x6C05], "fmove.p fp0,(a0){#5}"),
        (&[0xF23C, 0x9000, 0, 0x10], "fmove.l #$00000010,fpcr"),
        (&[0xF28E, 0x0010], "fbne.w $12"),
        (&[0xF240, 0x0012], "fsgt d0"),
        (&[0xF620, 0x9000], "move16 (a0)+,(a1)+"),
        (&[0xF4F8], "cpush bc"),
    ] {
        let found = disassemble(Model::M68040, 0, |address| words[address as usize / 2]);
        assert_eq!((found.text.as_str(), found.length as usize), (text, 2 * words.len()));
    }
}
