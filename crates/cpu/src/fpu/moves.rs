//! What passes between the FPU and memory: operands, lists of registers, and the frames in which a
//! task's unfinished business is saved.

use super::formats::{Extended, Number, Precision};
use super::registers::{Fpu, FpuModel};
use super::rounding::Rounding;
use crate::bus::Bus;
use crate::encoding::{Modes, Opcode};
use crate::exceptions::Vector;
use crate::instructions::system::require_supervisor;
use crate::operand::{Byte, Long, Mode, Size, Word};
use crate::sequencer::{Aborted, Outcome, Place, Sequencer};

/// In the order of their numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Long,
    Single,
    Extended,
    Packed,
    Word,
    Double,
    Byte,
    /// With its `k` in a data register.
    PackedDynamic,
}

impl Format {
    pub fn of(command: u16) -> Self {
        use Format::*;
        [Long, Single, Extended, Packed, Word, Double, Byte, PackedDynamic]
            [usize::from(command >> 10 & 7)]
    }

    pub fn bytes(self) -> u32 {
        [4, 4, 12, 12, 2, 8, 1, 12][self as usize]
    }

    /// Only what fits can be in a data register.
    fn modes(self, modes: Modes) -> Modes {
        if self.bytes() > 4 { modes.without(Mode::DataRegister) } else { modes }
    }
}

impl<B: Bus> Sequencer<'_, B> {
    pub fn refuse_line_f(&mut self) -> Aborted {
        let instruction = self.instruction_pc;
        self.reborrow().refuse(Vector::LINE_F, instruction)
    }

    fn fitted_fpu(&mut self) -> Outcome<&mut Fpu> {
        if self.fpu.is_none() {
            return Err(self.refuse_line_f());
        }
        self.fpu.as_deref_mut().ok_or(Aborted)
    }

    /// The same for an instruction that uses it.
    pub(super) fn require_fpu(&mut self) -> Outcome<&mut Fpu> {
        let fpu = self.fitted_fpu()?;
        fpu.is_used = true;
        Ok(fpu)
    }

    pub(super) fn take_pending_fpu_exception(&mut self) -> Outcome {
        let Some(vector) = self.require_fpu()?.pending.take() else { return Ok(()) };
        let instruction = self.instruction_pc;
        Err(self.reborrow().refuse(Vector(vector), instruction))
    }

    /// Takes the command word of an instruction that can cause exceptions.
    pub(super) fn begin_arithmetic(&mut self) -> Outcome<Rounding> {
        self.take_pending_fpu_exception()?;
        self.next_word();
        let address = self.instruction_pc;
        Ok(self.require_fpu()?.begin(address))
    }

    /// Lets a coprocessor's clocks pass, or a 68040's.
    pub(super) fn wait_for_fpu(&mut self, [coprocessor, own]: [u32; 2]) -> Outcome {
        let clocks =
            if self.require_fpu()?.is_68040() { own * self.model.pace() } else { coprocessor };
        self.idle_wide(clocks);
        Ok(())
    }

    /// The opcode's mode, if it is among those that the command allows.
    pub fn require_mode(&mut self, opcode: Opcode, modes: Modes) -> Outcome<Mode> {
        opcode.mode().filter(|mode| modes.contains(*mode)).ok_or_else(|| self.refuse_line_f())
    }

    pub fn read_longs(&mut self, mode: Mode, register: usize, longs: &mut [u32]) -> Outcome {
        if mode == Mode::Immediate {
            longs.fill_with(|| self.next_long());
            return Ok(());
        }
        let place = Place::data(self.locate_bytes(mode, register, 4 * longs.len() as u32), 0);
        for (long, offset) in longs.iter_mut().zip((0..).step_by(4)) {
            *long = self.read::<Long>(place.offset(offset))?;
        }
        Ok(())
    }

    pub fn write_longs(&mut self, mode: Mode, register: usize, longs: &[u32]) -> Outcome {
        let place = Place::data(self.locate_bytes(mode, register, 4 * longs.len() as u32), 0);
        let mut offsets = longs.iter().zip((0..).step_by(4));
        offsets.try_for_each(|(long, offset)| self.write::<Long>(place.offset(offset), *long))
    }

    /// Reads an operand of the processor's own sizes in any mode.
    pub fn read_any<S: Size>(&mut self, mode: Mode, register: usize) -> Outcome<u32> {
        match mode {
            Mode::DataRegister => Ok(self.d(register)),
            Mode::AddressRegister => Ok(self.a(register)),
            Mode::Immediate => Ok(self.immediate::<S>()),
            _ => {
                let address = self.locate_bytes(mode, register, S::BYTES);
                self.read::<S>(Place::data(address, 0))
            }
        }
    }

    pub fn write_any<S: Size>(&mut self, mode: Mode, register: usize, value: u32) -> Outcome {
        match mode {
            Mode::DataRegister => self.set_d::<S>(register, value),
            Mode::AddressRegister => self.set_a(register, value),
            _ => {
                let address = self.locate_bytes(mode, register, S::BYTES);
                self.write::<S>(Place::data(address, 0), value)?;
            }
        }
        Ok(())
    }
}

pub fn source_mode(cpu: &mut Sequencer<impl Bus>, opcode: Opcode, format: Format) -> Outcome<Mode> {
    cpu.require_mode(opcode, format.modes(Modes::DATA))
}

pub(super) fn load(
    cpu: &mut Sequencer<impl Bus>,
    (mode, register): (Mode, usize),
    format: Format,
    rounding: &mut Rounding,
) -> Outcome<Number> {
    let integer = |value: u32| Number::Finite(i64::from(value as i32).into());
    let mut longs = [0; 3];
    if format.bytes() > 4 {
        cpu.read_longs(mode, register, &mut longs[..format.bytes() as usize / 4])?;
    }
    cpu.wait_for_fpu(if format == Format::Packed { [850, 900] } else { [16, 0] })?;
    Ok(match format {
        Format::Byte => integer(Byte::sign_extend(cpu.read_any::<Byte>(mode, register)?)),
        Format::Word => integer(Word::sign_extend(cpu.read_any::<Word>(mode, register)?)),
        Format::Long => integer(cpu.read_any::<Long>(mode, register)?),
        Format::Single => Precision::SINGLE.decode(cpu.read_any::<Long>(mode, register)?.into()),
        Format::Double => Precision::DOUBLE.decode(u64::from(longs[0]) << 32 | u64::from(longs[1])),
        Format::Extended => Extended::from_longs(longs).into(),
        Format::Packed | Format::PackedDynamic => rounding.unpack(longs),
    })
}

/// `FMOVE` from a register. It leaves the condition codes.
pub fn store(cpu: &mut Sequencer<impl Bus>, opcode: Opcode, command: u16) -> Outcome {
    let (format, y) = (Format::of(command), opcode.y());
    // A decimal number is converted before the processor finds that no data register can take it.
    let is_decimal = matches!(format, Format::Packed | Format::PackedDynamic);
    let mode = match opcode.mode() {
        Some(Mode::DataRegister) if is_decimal => None,
        _ => Some(cpu.require_mode(opcode, format.modes(Modes::DATA_ALTERABLE))?),
    };
    let mut rounding = cpu.begin_arithmetic()?;
    let number = Number::from(cpu.require_fpu()?.data[usize::from(command >> 7 & 7)]);
    let k =
        if format == Format::Packed { command.into() } else { cpu.d(usize::from(command >> 4)) };
    let mut encode = |precision: Precision| precision.encode(rounding.round(number, precision));
    let longs = match format {
        Format::Byte | Format::Word | Format::Long => {
            [rounding.integer(number, 8 * format.bytes()); 3]
        }
        Format::Single => [encode(Precision::SINGLE) as u32; 3],
        Format::Double => {
            let bits = encode(Precision::DOUBLE);
            [(bits >> 32) as u32, bits as u32, 0]
        }
        Format::Extended => Extended::from(rounding.round(number, Precision::EXTENDED)).to_longs(),
        Format::Packed | Format::PackedDynamic => {
            cpu.wait_for_fpu([1950, 2000])?;
            rounding.pack(number, (k << 25) as i32 >> 25)
        }
    };
    cpu.wait_for_fpu([44, 3])?;
    let Some(mode) = mode else {
        cpu.require_fpu()?.set_exceptions(rounding.exceptions);
        return Err(cpu.refuse_line_f());
    };
    cpu.require_fpu()?.end(rounding.exceptions);
    match format.bytes() {
        1 => cpu.write_any::<Byte>(mode, y, longs[0]),
        2 => cpu.write_any::<Word>(mode, y, longs[0]),
        4 => cpu.write_any::<Long>(mode, y, longs[0]),
        bytes => cpu.write_longs(mode, y, &longs[..bytes as usize / 4]),
    }?;
    let fpu = cpu.require_fpu()?;
    let Some(vector) = fpu.pending.take() else { return Ok(()) };
    let next = cpu.next_pc();
    cpu.reborrow().trap_after_store(Vector(vector), next).and(Err(Aborted))
}

const TO_MEMORY: u16 = 1 << 13;

/// `FMOVE` and `FMOVEM` of `FPCR`, `FPSR` and `FPIAR`. An empty list stands for the last.
pub fn move_control_registers(
    cpu: &mut Sequencer<impl Bus>,
    opcode: Opcode,
    command: u16,
) -> Outcome {
    let (list, y) = ((command >> 10 & 7).max(1), opcode.y());
    let modes = if command & TO_MEMORY != 0 { Modes::ALTERABLE } else { Modes::ALL };
    let modes = match list {
        1 => modes,
        2 | 4 => modes.without(Mode::AddressRegister),
        _ => modes.without(Mode::AddressRegister).without(Mode::DataRegister),
    };
    let mode = cpu.require_mode(opcode, modes)?;
    cpu.next_word();
    let places = (0..3).filter(|place| list & 4 >> place != 0);
    let longs = &mut [0; 3][..list.count_ones() as usize];
    if command & TO_MEMORY != 0 {
        let fpu = cpu.require_fpu()?;
        longs
            .iter_mut()
            .zip(places)
            .for_each(|(long, place)| *long = *fpu.control_register(place).0);
        match *longs {
            [only] => cpu.write_any::<Long>(mode, y, only)?,
            _ => cpu.write_longs(mode, y, longs)?,
        }
    } else {
        match longs {
            [only] => *only = cpu.read_any::<Long>(mode, y)?,
            _ => cpu.read_longs(mode, y, longs)?,
        }
        for (long, place) in longs.iter().zip(places) {
            let (register, bits) = cpu.require_fpu()?.control_register(place);
            *register = long & bits;
        }
    }
    cpu.wait_for_fpu([28, 7])
}

/// The registers in a list, in the order in which they are moved. The command says which way round
/// the list is.
pub fn listed_registers(command: u16, list: u8) -> impl Iterator<Item = usize> {
    let bits = (0..8).rev().filter(move |bit| list >> bit & 1 != 0);
    bits.map(move |bit| if command & FP0_FIRST != 0 { 7 - bit } else { bit })
}

const FP0_FIRST: u16 = 1 << 12;
pub const DYNAMIC_LIST: u16 = 1 << 11;

/// `FMOVEM` of data registers, which converts nothing.
pub fn move_data_registers(cpu: &mut Sequencer<impl Bus>, opcode: Opcode, command: u16) -> Outcome {
    let is_store = command & TO_MEMORY != 0;
    let mode = cpu.require_mode(
        opcode,
        if is_store { Modes::STORE_MULTIPLE } else { Modes::LOAD_MULTIPLE },
    )?;
    cpu.next_word();
    let list = if command & DYNAMIC_LIST != 0 {
        cpu.d(usize::from(command >> 4)) as u8
    } else {
        command as u8
    };
    // The 68040 loads in one order only.
    let command = command | if !is_store && cpu.is_68040() { FP0_FIRST } else { 0 };
    let count = list.count_ones();
    let first = Place::data(cpu.locate_bytes(mode, opcode.y(), 12 * count), 0);
    for (index, register) in (0..count).zip(listed_registers(command, list)) {
        let index = if mode == Mode::Predecrement { count - 1 - index } else { index };
        let mut longs = cpu.require_fpu()?.data[register].to_longs();
        for (long, offset) in longs.iter_mut().zip((12 * index as i32..).step_by(4)) {
            match is_store {
                true => cpu.write::<Long>(first.offset(offset), *long)?,
                false => *long = cpu.read::<Long>(first.offset(offset))?,
            }
        }
        cpu.require_fpu()?.data[register] = Extended::from_longs(longs);
    }
    cpu.wait_for_fpu([35 + 25 * count, 2 + 3 * count])
}

/// In the last long word of a coprocessor's idle frame.
const NOTHING_PENDING: u32 = 1 << 27;
const IDLE_FLAGS: u32 = 0x540E_FFFF;

/// A frame's version, and the bytes that follow its first long word when the unit is idle and when
/// it is busy.
fn frame_shape(model: FpuModel) -> (u32, [u32; 2]) {
    match model {
        FpuModel::M68881 => (0x1F, [0x18, 0xB4]),
        FpuModel::M68882 => (0x1F, [0x38, 0xD4]),
        FpuModel::M68040 => (0x41, [0, 0x60]),
    }
}

/// `FSAVE`. Of the unit's inner state a frame has only the pending exception, in its second long word.
pub fn save(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    require_supervisor(&mut cpu)?;
    let mode = cpu.require_mode(opcode, Modes::STORE_MULTIPLE)?;
    let fpu = cpu.fitted_fpu()?;
    let ((version, [idle, busy]), pending) = (frame_shape(fpu.model), fpu.pending.take());
    let bytes = if pending.is_some() && fpu.is_68040() { busy } else { idle };
    let mut frame = [0; 26];
    let last = if fpu.is_used { bytes as usize / 4 } else { 0 };
    frame[last] = IDLE_FLAGS | if pending.is_none() { NOTHING_PENDING } else { 0 };
    frame[1] = pending.unwrap_or(0).into();
    frame[0] = (u32::from(fpu.is_used) * version) << 24 | bytes << 16;
    cpu.write_longs(mode, opcode.y(), &frame[..=last])?;
    cpu.idle_wide(16);
    cpu.prefetch();
    Ok(())
}

/// `FRESTORE`. A frame of version 0 resets the unit.
pub fn restore(mut cpu: Sequencer<impl Bus>, opcode: Opcode) -> Outcome {
    const UNIMPLEMENTED_ON_68040: u32 = 0x30;
    require_supervisor(&mut cpu)?;
    let mode = cpu.require_mode(opcode, Modes::LOAD_MULTIPLE)?;
    let model = cpu.fitted_fpu()?.model;
    let frame = Place::data(cpu.locate_bytes(mode, opcode.y(), 0), 0);
    let head = cpu.read::<Long>(frame)?;
    let (version, sizes) = frame_shape(model);
    let bytes = if head >> 24 == 0 { 0 } else { head >> 16 & 0xFF };
    let is_known =
        sizes.contains(&bytes) || (model, bytes) == (FpuModel::M68040, UNIMPLEMENTED_ON_68040);
    if head >> 24 == 0 {
        *cpu.fitted_fpu()? = Fpu::new(model);
    } else if head >> 24 == version && is_known {
        let is_pending =
            bytes != 0 && cpu.read::<Long>(frame.offset(bytes as i32))? & NOTHING_PENDING == 0;
        let vector = cpu.read::<Long>(frame.offset(4))? as u8;
        cpu.require_fpu()?.pending = (is_pending && (48..55).contains(&vector)).then_some(vector);
    } else {
        let instruction = cpu.instruction_pc;
        return Err(cpu.refuse(Vector::FORMAT_ERROR, instruction));
    }
    if mode == Mode::Postincrement {
        cpu.set_a(opcode.y(), frame.address.wrapping_add(4 + bytes));
    }
    cpu.idle_wide(20);
    cpu.prefetch();
    Ok(())
}
