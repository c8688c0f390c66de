//! The CPU's socket, which holds a processor for either width of bus.

use lorraine_cpu::{Cpu, Model, Registers, State};
use serde::{Deserialize, Serialize};

use super::Config;
use super::board::Board;
use super::wide_bus::WideBus;

#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Stored")]
pub enum Socket {
    Narrow(Cpu<Board>),
    Wide(Cpu<WideBus>),
}

#[derive(Deserialize)]
enum Stored {
    Narrow(State),
    Wide(State),
}

/// Whoever reads a state would otherwise compile every instruction again, and run that copy.
impl From<Stored> for Socket {
    #[inline(never)]
    fn from(stored: Stored) -> Self {
        match stored {
            Stored::Narrow(state) => Self::Narrow(state.into()),
            Stored::Wide(state) => Self::Wide(state.into()),
        }
    }
}

/// Does the same with whichever processor is there, and the bus that it wants.
macro_rules! either {
    ($socket:expr, |$cpu:ident $(, $bus:ident)?| $body:expr) => {
        match $socket {
            Socket::Narrow($cpu) => {
                $(let $bus = &mut $bus.board;)?
                $body
            }
            Socket::Wide($cpu) => $body,
        }
    };
}

impl Socket {
    pub fn new(config: &Config) -> Self {
        match (config.processor.model(), config.fpu) {
            (model @ (Model::M68000 | Model::M68010), _) => Self::Narrow(Cpu::new(model)),
            (model, None) => Self::Wide(Cpu::new(model)),
            (model, Some(fpu)) => Self::Wide(Cpu::new(model).with_fpu(fpu)),
        }
    }

    pub fn reset(&mut self, bus: &mut WideBus) {
        either!(self, |cpu, bus| cpu.reset(bus));
        bus.catch_up();
    }

    /// Runs one instruction, and more until the board's horizon.
    #[inline]
    pub fn run(&mut self, bus: &mut WideBus) {
        either!(self, |cpu, bus| loop {
            cpu.step(bus);
            if bus.now >= bus.horizon {
                break;
            }
        })
    }

    pub fn is_halted(&self) -> bool {
        either!(self, |cpu| cpu.is_halted())
    }

    pub fn step(&mut self, bus: &mut WideBus) {
        either!(self, |cpu, bus| cpu.step(bus));
    }

    pub fn is_stopped(&self) -> bool {
        either!(self, |cpu| cpu.is_stopped())
    }

    pub fn is_at_instruction(&self, level: u8) -> bool {
        either!(self, |cpu| cpu.is_at_instruction(level))
    }

    #[inline]
    pub fn is_asleep(&self, level: u8) -> bool {
        either!(self, |cpu| cpu.is_asleep(level))
    }

    #[inline]
    pub fn seems_to_loop(&self) -> bool {
        either!(self, |cpu| cpu.seems_to_loop())
    }

    pub fn is_at_plain_instruction(&self) -> bool {
        either!(self, |cpu| cpu.is_at_plain_instruction())
    }

    pub fn plain_state(&self) -> (Registers, u32) {
        either!(self, |cpu| cpu.plain_state())
    }

    pub fn model(&self) -> Model {
        either!(self, |cpu| cpu.model())
    }

    pub fn pc(&self) -> u32 {
        either!(self, |cpu| cpu.pc())
    }

    #[inline]
    pub fn registers(&self) -> Registers {
        either!(self, |cpu| cpu.registers())
    }

    pub fn change_registers(&mut self, registers: &Registers) {
        either!(self, |cpu| cpu.change_registers(registers))
    }

    /// Whether one from a file has this machine's processor in it.
    pub fn holds(&self, config: &Config) -> bool {
        self.model() == config.processor.model()
            && matches!(self, Self::Wide(_)) == (self.model() >= Model::M68020)
            && either!(self, |cpu| cpu.fpu_model()) == config.floating_point_unit()
    }
}
