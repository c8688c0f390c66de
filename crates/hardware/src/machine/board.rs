//! The board: every part but the CPU, and the two clocks by which they keep up with it.
//!
//! This file holds the parts. What passes between them is in its neighbours:
//!
//! | File | Its job |
//! |---|---|
//! | `cpu_bus`, `wide_bus` | The CPU's accesses, and what each has to wait for |
//! | `registers` | Which chips a register belongs to |
//! | `pipeline` | How long a write to Agnus takes to tell |
//! | `slots` | One slot of the chip bus, and the reference stepper, which runs them all |
//! | `fast` | The stepper that leaves out the slots in which nothing can happen |
//! | `settling`, `late_blit`, `polling`, `still_lines` | Its shortcuts |
//! | `events` | What happens at a known time |
//! | `wiring` | The CIAs' pins: drives, keyboard, buttons, overlay and power light |
//! | `zorro`, `doorbell` | The expansion boards, and the calls to the host through one of them |
//! | `noting` | What is noted for a debugger |

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::agenda::{Agenda, Event};
use super::battery_clock::BatteryClock;
use super::digest::Digest;
use super::effect::Effect;
use super::expansion::{Autoconfig, HostBoard};
use super::gayle::Gayle;
use super::lookahead::Lookahead;
use super::memory::Memory;
use super::round::Round;
use super::tap::{CpuStep, Fault, FaultProbe, Tap, Written};
use super::{Config, Rom};
use crate::chipset::agnus::Agnus;
use crate::chipset::agnus::beam::Beam;
use crate::chipset::agnus::blitter::Blitter;
use crate::chipset::denise::{Denise, SYNC_SLOT};
use crate::chipset::paula::Paula;
use crate::chipset::registers::*;
use crate::cia::Cia;
use crate::floppy::Drives;
use crate::input::{Controller, Keyboard};
use crate::time::Ticks;

#[derive(Clone, Serialize, Deserialize)]
pub struct Board {
    /// The CPU's time. It runs ahead of the chips.
    pub now: Ticks,
    /// The chips' time: the first slot that has not been run.
    pub slot: Ticks,
    /// When the CPU last sampled its interrupt lines.
    pub sampled_at: Ticks,
    /// Until then the CPU can go from one instruction to the next without asking the chips.
    #[serde(skip)]
    pub horizon: Ticks,
    /// One clock of a 68000 or a 68010.
    #[serde(skip)]
    pub cpu_clock: Ticks,
    #[serde(skip)]
    pub lookahead: Lookahead,
    #[serde(skip)]
    pub round: Round,
    pub agenda: Agenda,
    /// In the order in which they are due.
    pub pipeline: VecDeque<(Ticks, Effect)>,
    /// The CPU's last instruction word, which lingers on its bus when nothing answers.
    pub floating: u16,
    /// The last word that DMA moved, other than for bitplanes, and when.
    pub last_dma: (Ticks, u16),

    pub config: Config,
    pub memory: Memory,
    pub agnus: Agnus,
    pub denise: Denise,
    pub paula: Paula,
    pub cias: [Cia; 2],
    pub drives: Drives,
    /// The number of the next bit cell to pass the heads, counted from power-on.
    pub disk_cell: u64,
    pub keyboard: Keyboard,
    pub controllers: [Controller; 2],
    pub ram_board: Autoconfig,
    pub host_board: HostBoard,
    pub gayle: Gayle,
    pub battery_clock: BatteryClock,
    #[serde(skip)]
    pub digest: Option<Box<Digest>>,
    pub written: Written,
    /// Whether a program has turned the MMU on.
    #[serde(skip)]
    pub wants_paging: bool,
    #[serde(skip)]
    pub fault: Option<Fault>,
    #[serde(skip)]
    pub fault_probe: Option<FaultProbe>,
    #[serde(skip)]
    pub tap: Option<Box<Tap>>,
    #[serde(skip)]
    pub notes_steps: bool,
    #[serde(skip)]
    pub last_step: CpuStep,
}

impl Board {
    /// The board at power-on.
    pub fn new(config: Config, rom: &Rom) -> Self {
        let revision = config.agnus();
        let beam = Beam::new(revision, config.video);
        // The beam starts where Denise starts a row.
        let now = beam.time_of(SYNC_SLOT + 1);
        let mut board = Self {
            now,
            slot: now,
            sampled_at: now,
            horizon: now,
            cpu_clock: config.cpu_clock(),
            gayle: Gayle::default(),
            lookahead: Lookahead::default(),
            round: Round::default(),
            agenda: Agenda::new(),
            pipeline: VecDeque::new(),
            floating: 0,
            last_dma: (Ticks(0), 0),
            memory: Memory::new(&config, rom),
            agnus: Agnus::new(revision, beam),
            denise: Denise::new(config.chipset, &beam),
            paula: Paula::default(),
            cias: Default::default(),
            drives: Drives::new(config.drives.into()),
            disk_cell: 0,
            keyboard: Keyboard::new(now),
            controllers: Default::default(),
            ram_board: Autoconfig::ram(config.fast_ram),
            host_board: HostBoard::default(),
            battery_clock: BatteryClock::new(config.battery_clock.unwrap_or(0)),
            digest: None,
            written: Written::default(),
            wants_paging: false,
            fault: None,
            fault_probe: None,
            tap: None,
            notes_steps: false,
            last_step: CpuStep::default(),
            config,
        };
        board.agenda.set(Event::LineStart, beam.time_of(beam.length()));
        board.agenda.set(Event::Keyboard, board.keyboard.next_event());
        board.plan_from(now);
        board.reset();
        board
    }

    /// Works out again what a state leaves out: all that follows from the configuration, the ROM
    /// and the chips' registers.
    pub fn rederive(&mut self, rom: &Rom) {
        let config = &self.config;
        self.cpu_clock = config.cpu_clock();
        self.agnus.rederive(config.agnus(), config.video);
        self.denise.rederive(config.chipset);
        self.paula.interrupts.rederive();
        self.drives.rederive();
        self.memory.rederive(config, rom);
        self.memory.place_fast_ram(self.ram_board.address());
        self.follow_overlay_pin();
        self.lookahead = Lookahead::default();
        self.plan_from(self.slot);
        self.follow_audio(self.slot);
        self.look_ahead();
    }

    /// The reset line. It stops all DMA and interrupts; the beam and most registers carry on.
    pub fn reset(&mut self) {
        self.catch_up();
        let at = self.slot;
        self.settle_blit();
        self.settle_audio(at);
        self.paula.audio.reset(at);
        let cleared = [BPLCON0, COPCON, DSKLEN, POTGO, FMODE].map(|register| (register, 0));
        let others = [(DMACON, !SET), (ADKCON, !SET), (BPLCON3, 0x0C00), (BPLCON4, 0x0011)];
        for (register, value) in cleared.into_iter().chain(others) {
            self.write_register(register, value, at);
        }
        self.agnus.blitter = Blitter::new(self.agnus.revision);
        self.agnus.beam.reset();
        self.paula.interrupts.reset(at);
        self.paula.serial.reset();
        self.cias = [Cia::new(at), Cia::new(at)];
        self.follow_cias(at);
        self.drives.drives.iter_mut().for_each(|drive| drive.stop_motor());
        self.reset_expansion();
        self.look_ahead();
    }
}
