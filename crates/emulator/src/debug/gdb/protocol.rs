//! GDB's requests, and the 68000 as GDB describes it.

use std::convert::Infallible;

use gdbstub::arch::{self, Arch};
use gdbstub::common::{Signal, Tid};
use gdbstub::target::ext::base::reverse_exec::*;
use gdbstub::target::ext::base::{BaseOps, multithread::*};
use gdbstub::target::ext::breakpoints::*;
use gdbstub::target::ext::libraries::{Libraries, LibrariesOps};
use gdbstub::target::ext::monitor_cmd::{ConsoleOutput, MonitorCmd, MonitorCmdOps};
use gdbstub::target::ext::section_offsets::{Offsets, SectionOffsets, SectionOffsetsOps};
use gdbstub::target::ext::thread_extra_info::{ThreadExtraInfo, ThreadExtraInfoOps};
use gdbstub::target::{Target, TargetError, TargetResult};
use lorraine_cpu::Registers;
use lorraine_hardware::chipset::registers::FMODE;
use lorraine_hardware::{Machine, Responder};

use super::debuggee::{Debuggee, Order, Traps};
use super::threads::threads;
use crate::debug::monitor;
use crate::notice::Notice;

/// Every watched byte is looked at after every instruction.
const LONGEST_WATCH: u32 = 4096;
const ADDRESS_SPACE: u32 = 1 << 24;
const CHIP_REGISTERS: u32 = 0xDF_F000;

pub enum M68k {}

/// D0 to D7, A0 to A7, the status register and the program counter.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Longs([u32; 18]);

impl arch::Registers for Longs {
    type ProgramCounter = u32;

    fn pc(&self) -> u32 {
        self.0[17]
    }

    fn gdb_serialize(&self, write_byte: impl FnMut(Option<u8>)) {
        self.0.iter().flat_map(|long| long.to_be_bytes()).map(Some).for_each(write_byte);
    }

    fn gdb_deserialize(&mut self, bytes: &[u8]) -> Result<(), ()> {
        let longs: [[u8; 4]; 18] = bytes.as_chunks().0.try_into().map_err(drop)?;
        self.0 = longs.map(u32::from_be_bytes);
        Ok(())
    }
}

impl Arch for M68k {
    type Usize = u32;
    type Registers = Longs;
    type BreakpointKind = usize;
    type RegId = ();

    fn target_description_xml() -> Option<&'static str> {
        Some(include_str!("target.xml"))
    }
}

/// Says that the debuggee has these of `gdbstub`'s extensions.
macro_rules! supports {
    ($($function:ident: $operations:ty),*) => {
        $(fn $function(&mut self) -> Option<$operations> {
            Some(self)
        })*
    };
}

impl Target for Debuggee {
    type Arch = M68k;
    type Error = Infallible;

    fn base_ops(&mut self) -> BaseOps<'_, M68k, Infallible> {
        BaseOps::MultiThread(self)
    }

    supports!(support_breakpoints: BreakpointsOps<'_, Self>);
    supports!(support_monitor_cmd: MonitorCmdOps<'_, Self>);

    fn support_libraries(&mut self) -> Option<LibrariesOps<'_, Self>> {
        self.elf.is_some().then_some(self)
    }

    fn support_section_offsets(&mut self) -> Option<SectionOffsetsOps<'_, Self>> {
        (self.elf.is_none() && !self.present.hunks().is_empty()).then_some(self)
    }
}

impl Debuggee {
    fn present_to_change(&mut self) -> Result<&mut Machine, TargetError<Infallible>> {
        if self.past.is_some() {
            self.host.tell(Notice::GdbInThePast);
            return Err(TargetError::NonFatal);
        }
        Ok(&mut self.present)
    }
}

fn peek(machine: &Machine, address: u32) -> Option<u8> {
    match address.checked_sub(CHIP_REGISTERS).and_then(|offset| u16::try_from(offset).ok()) {
        Some(offset) if offset & !1 <= FMODE => {
            Some(machine.peek_register(offset & !1).to_be_bytes()[usize::from(offset % 2)])
        }
        _ => machine
            .peek(address)
            .filter(|_| address < ADDRESS_SPACE || machine.responder(address) == Responder::Ram),
    }
}

impl MultiThreadBase for Debuggee {
    fn list_active_threads(&mut self, each: &mut dyn FnMut(Tid)) -> Result<(), Infallible> {
        threads(self.seen().0).iter().for_each(|thread| each(thread.id));
        Ok(())
    }

    /// Those of a task whose registers are not known are zeros.
    fn read_registers(&mut self, longs: &mut Longs, id: Tid) -> TargetResult<(), Self> {
        let threads = threads(self.seen().0);
        let thread = threads.iter().find(|thread| thread.id == id).unwrap_or(&threads[0]);
        let Registers { d, a, sr, pc, .. } = thread.registers.unwrap_or_default();
        longs.0.copy_from_slice(&[&d[..], &a, &[sr.into(), pc]].concat());
        Ok(())
    }

    fn write_registers(&mut self, Longs(longs): &Longs, id: Tid) -> TargetResult<(), Self> {
        if threads(self.seen().0)[1..].iter().any(|thread| thread.id == id) {
            return Err(TargetError::NonFatal);
        }
        let machine = self.present_to_change()?;
        let [d, a] = [0, 8].map(|first| std::array::from_fn(|number| longs[first + number]));
        let (sr, pc) = (longs[16] as u16, longs[17]);
        machine.set_registers(Registers { d, a, sr, pc, ..machine.registers() });
        Ok(())
    }

    fn read_addrs(&mut self, start: u32, data: &mut [u8], _: Tid) -> TargetResult<usize, Self> {
        let bytes = (start..=u32::MAX).map_while(|address| peek(self.seen().0, address));
        match data.iter_mut().zip(bytes).map(|(place, byte)| *place = byte).count() {
            0 => Err(TargetError::NonFatal),
            count => Ok(count),
        }
    }

    fn write_addrs(&mut self, start: u32, data: &[u8], _: Tid) -> TargetResult<(), Self> {
        if data.is_empty() {
            return Ok(());
        }
        self.present_to_change()?.poke(start, data).map_err(|_| TargetError::NonFatal)
    }

    supports!(support_resume: MultiThreadResumeOps<'_, Self>);
    supports!(support_thread_extra_info: ThreadExtraInfoOps<'_, Self>);
}

impl ThreadExtraInfo for Debuggee {
    fn thread_extra_info(&self, id: Tid, buffer: &mut [u8]) -> Result<usize, Infallible> {
        let thread = threads(self.seen().0).into_iter().find(|thread| thread.id == id);
        let text = thread.map(|thread| thread.description).unwrap_or_default();
        Ok(buffer.iter_mut().zip(text.bytes()).map(|(place, byte)| *place = byte).count())
    }
}

/// Exec decides which task runs, so to continue one is to continue all.
impl MultiThreadResume for Debuggee {
    fn resume(&mut self) -> Result<(), Infallible> {
        self.give_order(self.coming_order);
        Ok(())
    }

    fn clear_resume_actions(&mut self) -> Result<(), Infallible> {
        self.coming_order = Order::Continue;
        Ok(())
    }

    fn set_resume_action_continue(&mut self, _: Tid, _: Option<Signal>) -> Result<(), Infallible> {
        Ok(())
    }

    supports!(support_single_step: MultiThreadSingleStepOps<'_, Self>);
    supports!(support_scheduler_locking: MultiThreadSchedulerLockingOps<'_, Self>);
    supports!(support_reverse_step: ReverseStepOps<'_, Tid, Self>);
    supports!(support_reverse_cont: ReverseContOps<'_, Tid, Self>);
}

impl MultiThreadSchedulerLocking for Debuggee {
    fn set_resume_action_scheduler_lock(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}

impl MultiThreadSingleStep for Debuggee {
    /// A step of a task that does not have the CPU lasts until it has.
    fn set_resume_action_step(&mut self, id: Tid, _: Option<Signal>) -> Result<(), Infallible> {
        let other = threads(self.seen().0).into_iter().skip(1).find(|thread| thread.id == id);
        let goal = other.and_then(|thread| thread.registers).map(|it| [it.pc, it.a[7]]);
        self.coming_order = goal.map_or(Order::Step, |goal| Order::Land(Some(goal)));
        Ok(())
    }
}

impl ReverseStep<Tid> for Debuggee {
    fn reverse_step(&mut self, _: Tid) -> Result<(), Infallible> {
        self.give_order(Order::StepBack);
        Ok(())
    }
}

impl ReverseCont<Tid> for Debuggee {
    fn reverse_cont(&mut self) -> Result<(), Infallible> {
        self.give_order(Order::ContinueBack);
        Ok(())
    }
}

impl Breakpoints for Debuggee {
    supports!(support_sw_breakpoint: SwBreakpointOps<'_, Self>);
    supports!(support_hw_watchpoint: HwWatchpointOps<'_, Self>);
}

/// Removes the first of a list's items that fits, and says whether there was one.
fn remove<T>(list: &mut Vec<T>, fits: impl Fn(&T) -> bool) -> bool {
    list.iter().position(fits).map(|index| list.remove(index)).is_some()
}

impl SwBreakpoint for Debuggee {
    fn add_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        self.traps.breakpoints.push(address);
        Ok(true)
    }

    fn remove_sw_breakpoint(&mut self, address: u32, _: usize) -> TargetResult<bool, Self> {
        Ok(remove(&mut self.traps.breakpoints, |&other| other == address))
    }
}

impl HwWatchpoint for Debuggee {
    fn add_hw_watchpoint(
        &mut self,
        at: u32,
        len: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        match kind {
            WatchKind::Write if len > LONGEST_WATCH => return Ok(false),
            WatchKind::Write => self.traps.watchpoints.push((at, vec![None; len as usize])),
            _ => self.traps.access_watchpoints.push((at..at.saturating_add(len), kind)),
        }
        Ok(true)
    }

    fn remove_hw_watchpoint(
        &mut self,
        at: u32,
        len: u32,
        kind: WatchKind,
    ) -> TargetResult<bool, Self> {
        let Traps { watchpoints, access_watchpoints, .. } = &mut self.traps;
        Ok(match kind {
            WatchKind::Write => remove(watchpoints, |it| (it.0, it.1.len()) == (at, len as usize)),
            _ => remove(access_watchpoints, |it| *it == (at..at.saturating_add(len), kind)),
        })
    }
}

impl MonitorCmd for Debuggee {
    fn handle_monitor_cmd(
        &mut self,
        command: &[u8],
        mut out: ConsoleOutput,
    ) -> Result<(), Infallible> {
        let command = String::from_utf8_lossy(command);
        for line in monitor::answer(&command, self.seen().0, &self.symbols).lines() {
            out.write_raw(format!("{line}\n").as_bytes());
            out.flush();
        }
        Ok(())
    }
}

/// For a file that GDB was given itself, which can have two places at most.
impl SectionOffsets for Debuggee {
    fn get_section_offsets(&mut self) -> Result<Offsets<u32>, Infallible> {
        let start = |hunk: usize| self.present.hunks().get(hunk).map(|hunk| hunk.start);
        Ok(Offsets::Segments { text_seg: start(0).unwrap_or(0), data_seg: start(1) })
    }
}

impl Libraries for Debuggee {
    fn get_libraries(&self, from: u64, length: usize, buf: &mut [u8]) -> TargetResult<usize, Self> {
        let list = self.elf.as_ref().map_or(String::new(), |elf| elf.library_list(&self.present));
        let part = list.bytes().skip(from.try_into().unwrap_or(usize::MAX)).take(length);
        Ok(buf.iter_mut().zip(part).map(|(place, byte)| *place = byte).count())
    }
}
