//! What the later processors add to the control of programs and of the processor itself.

use super::flow::take_back;
use super::prelude::*;
use super::system::{illegal, require_supervisor};
use crate::state::State;

/// The control registers, by their numbers in `MOVEC`. The 68010 has the first four, the 68020 and
/// the 68030 the first eight, and the 68040 all but `CAAR`.
#[rustfmt::skip]
pub const CONTROL_REGISTERS: [(u16, &str); 16] = [
    (SFC, "sfc"), (DFC, "dfc"), (USP, "usp"), (VBR, "vbr"),
    (CACR, "cacr"), (CAAR, "caar"), (MSP, "msp"), (ISP, "isp"),
    (TC, "tc"), (ITT0, "itt0"), (ITT0 + 1, "itt1"), (DTT1 - 1, "dtt0"), (DTT1, "dtt1"),
    (MMUSR, "mmusr"), (URP, "urp"), (SRP, "srp"),
];
const SFC: u16 = 0x000;
const DFC: u16 = 0x001;
const CACR: u16 = 0x002;
const TC: u16 = 0x003;
const ITT0: u16 = 0x004;
const DTT1: u16 = 0x007;
const USP: u16 = 0x800;
const VBR: u16 = 0x801;
const CAAR: u16 = 0x802;
const MSP: u16 = 0x803;
const ISP: u16 = 0x804;
const MMUSR: u16 = 0x805;
const URP: u16 = 0x806;
const SRP: u16 = 0x807;

/// In the 68040's `TC`.
const PAGING_68040: u32 = 1 << 15;

/// Any control register but `CACR`, in supervisor mode.
fn control_register(state: &mut State, number: u16) -> &mut u32 {
    match number {
        SFC | DFC => &mut state.function_codes[usize::from(number)],
        USP => &mut state.other_sp,
        VBR => &mut state.vbr,
        CAAR => &mut state.cache.address,
        TC => &mut state.mmu.control,
        ITT0..=DTT1 => &mut state.mmu.transparent[usize::from(number - ITT0)],
        MMUSR => &mut state.mmu.status,
        URP | SRP => &mut state.mmu.roots[usize::from(SRP - number)][1],
        _ if (number == MSP) == state.master => &mut state.r[8 + SP],
        _ => &mut state.spare_sp,
    }
}

/// `MOVEC`. Programs tell the processors apart by which registers are illegal.
pub fn move_control<B: Bus>(mut cpu: Sequencer<B>, opcode: Opcode) -> Outcome {
    require_supervisor(&mut cpu)?;
    let (register, number) = (usize::from(cpu.irc >> 12), cpu.irc & 0xFFF);
    let known = match cpu.model {
        Model::M68040 if number != CAAR => 16,
        Model::M68020 | Model::M68030 => 8,
        _ => 4,
    };
    if !CONTROL_REGISTERS[..known].iter().any(|&(known, _)| known == number) {
        return illegal(cpu, opcode);
    }
    cpu.next_word();
    if opcode.0 & 1 != 0 {
        cpu.synchronise();
    }
    let value = cpu.r[register];
    match (opcode.0 & 1 != 0, number) {
        (false, CACR) => cpu.r[register] = cpu.cache.control(),
        (false, _) => cpu.r[register] = *control_register(&mut cpu, number),
        (true, CACR) => cpu.cache.set_control(value),
        (true, SFC | DFC) => *control_register(&mut cpu, number) = value & 7,
        (true, ITT0..=DTT1) => *control_register(&mut cpu, number) = value & 0xFFFF_E364,
        (true, TC) => {
            if value & !cpu.mmu.control & PAGING_68040 != 0 {
                cpu.bus.note_paging();
            }
            cpu.mmu.control = value & 0xC000;
        }
        (true, _) => *control_register(&mut cpu, number) = value,
    }
    cpu.idle(if opcode.0 & 1 != 0 { 2 } else { 4 });
    cpu.prefetch();
    Ok(())
}

/// `MOVES`. The bus is not told of the other address space, which no Amiga decodes.
pub fn move_space<S: Size, M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    const TO_MEMORY: u16 = 1 << 11;
    require_supervisor(&mut cpu)?;
    let extension = cpu.next_word();
    let register = usize::from(extension >> 12);
    let place = Place { pc_lead: 4, ..cpu.locate_unread::<S, M>(opcode.y()) };
    if S::IS_LONG && M::MODE == Mode::Postincrement && cpu.faults_at(place.address) {
        cpu.set_a(opcode.y(), place.address.wrapping_add(4));
    }
    cpu.synchronise();
    cpu.idle(4);
    if extension & TO_MEMORY != 0 {
        cpu.write::<S>(place, cpu.r[register])?;
    } else {
        let value = cpu.read::<S>(place)?;
        match register {
            ..8 => cpu.set_d::<S>(register, value),
            _ => cpu.set_a(register, S::sign_extend(value)),
        }
    }
    cpu.prefetch();
    Ok(())
}

/// `MOVE CCR,<ea>`
pub fn move_from_flags<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    cpu.overwrite::<Word, M>(opcode.y(), 0, |flags| flags.bits().into())
}

/// `RTD`
pub fn return_and_drop(mut cpu: Sequencer<impl Bus>, _: Opcode) -> Outcome {
    let target = cpu.pop::<Long>()?;
    let top = displace(cpu.a(SP), cpu.irc);
    cpu.set_a(SP, top);
    let dropped = displace(4, cpu.irc);
    take_back(&mut cpu, target, dropped);
    cpu.jump(target, cpu.or_own_pc(cpu.next_pc()))
}

/// `TRAPcc`, with so many words of operand that only the handler looks at.
pub fn trap_on_condition<const WORDS: u32>(
    mut cpu: Sequencer<impl Bus>,
    opcode: Opcode,
) -> Outcome {
    (0..WORDS).for_each(|_| _ = cpu.next_word());
    cpu.idle_wide(2 * WORDS);
    if cpu.flags.satisfy(opcode.condition()) {
        let next = cpu.next_pc();
        return cpu.trap(Vector::TRAPV, next);
    }
    cpu.prefetch();
    Ok(())
}

/// `cpSAVE`, `cpRESTORE`: privileged, and then refused, as there is no coprocessor to answer.
pub fn coprocessor_state(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    if cpu.model < Model::M68040 {
        require_supervisor(&mut cpu)?;
    }
    illegal(cpu, opcode)
}

/// The long words in a module's stack frame.
const MODULE_FRAME: u32 = 6;

/// A module of type 1 needs hardware that controls access, so only type 0 can be called.
fn check_module_type(cpu: &mut Sequencer<impl Bus>, header: u32) -> Outcome {
    let instruction = cpu.instruction_pc;
    if header >> 24 & 0x7F == 0 {
        Ok(())
    } else {
        Err(cpu.reborrow().refuse(Vector::FORMAT_ERROR, instruction))
    }
}

/// `CALLM`, which like `RTM` only the 68020 has. A module's first word names the register that is to point to its data.
pub fn call_module<M: Addressing>(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    if cpu.model != Model::M68020 {
        return illegal(cpu, opcode);
    }
    let argument_bytes = u32::from(cpu.next_word() & 0xFF);
    let descriptor = cpu.locate::<Long, M>(opcode.y());
    let header = cpu.read::<Long>(descriptor)?;
    check_module_type(&mut cpu, header)?;
    let entry = cpu.read::<Long>(descriptor.offset(4))?;
    let register = cpu.read::<Word>(Place::data(entry, 0))? as usize >> 12 & 15;
    let status = header & 0xFF00_0000 | u32::from(cpu.flags.bits());
    let frame = [
        status,
        argument_bytes << 16,
        descriptor.address,
        cpu.next_pc(),
        cpu.r[register],
        cpu.a(SP),
    ];
    frame.into_iter().rev().try_for_each(|long| cpu.push_long(long, 0))?;
    cpu.r[register] = cpu.read::<Long>(descriptor.offset(8))?;
    cpu.jump(entry.wrapping_add(2), 0)
}

/// `RTM`
pub fn return_from_module(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    if cpu.model != Model::M68020 {
        return illegal(cpu, opcode);
    }
    let frame = Place::data(cpu.a(SP), 0);
    let status = cpu.read::<Long>(frame)?;
    check_module_type(&mut cpu, status)?;
    let argument_bytes = cpu.read::<Word>(frame.offset(4))? & 0xFF;
    let target = cpu.read::<Long>(frame.offset(12))?;
    cpu.r[usize::from(opcode.0 & 15)] = cpu.read::<Long>(frame.offset(16))?;
    cpu.flags = Flags::from_bits(status as u16);
    cpu.set_a(SP, frame.address.wrapping_add(4 * MODULE_FRAME + argument_bytes));
    cpu.jump(target, 0)
}
