//! What the CIAs' pins are wired to, and the data wires between the drives and Paula.
//!
//! | Pins | CIA A | CIA B |
//! |---|---|---|
//! | Port A | Overlay, power light, the drives' status, fire buttons | Handshake wires of the serial and parallel ports |
//! | Port B | The parallel port's data | The drives' control wires |
//! | Shift register | The keyboard | |
//! | `FLAG` | | The drives' index pulse |
//! | Interrupt | `PORTS` | `EXTER` |

use super::agenda::Event;
use super::board::Board;
use crate::chipset::paula::interrupts::Interrupt;
use crate::cia::{DDRA, DDRB, ICR, PRA, PRB};
use crate::floppy::{CELL, Control, Drives};
use crate::input::Button;
use crate::time::Ticks;

/// In port A of CIA A.
const OVERLAY: u8 = 1;
pub(super) const LIGHT_OFF: u8 = 1 << 1;
const FIRE: [u8; 2] = [1 << 6, 1 << 7];
/// In port A of CIA B: `DSR`, `CTS` and `CD`.
const HANDSHAKE: u8 = 0x38;

/// CIA A answers on the low byte when A12 is low, CIA B on the high byte when A13 is.
fn selects(address: u32, cia: usize) -> bool {
    address & 0x1000 << cia == 0
}

fn cia_register(address: u32) -> u8 {
    (address >> 8) as u8 & 15
}

impl Board {
    pub fn run_cias(&mut self, now: Ticks) {
        self.cias.iter_mut().for_each(|cia| cia.run_until(now));
    }

    pub fn read_cias(&mut self, address: u32) -> u16 {
        let (now, register) = (self.now, cia_register(address));
        // No other read changes the interrupt pin, whose own changes are on the agenda.
        let moves_pin = register == ICR;
        if moves_pin {
            self.run_cias(now);
            self.follow_cia_interrupts(now);
        }
        let mut bytes = self.floating.to_le_bytes();
        for cia in (0..2).filter(|&cia| selects(address, cia)) {
            let pins = match (cia, register) {
                (0, PRA) => self.cia_a_pins(),
                (1, PRA) if self.paula.serial.receiver.has_partner => !HANDSHAKE,
                _ => !0,
            };
            self.cias[cia].run_until(now);
            bytes[cia] = self.cias[cia].read(register, pins);
        }
        if moves_pin {
            self.follow_cia_interrupts(now);
            self.look_ahead();
        }
        u16::from_le_bytes(bytes)
    }

    fn cia_a_pins(&self) -> u8 {
        let fire =
            self.controllers.iter().zip(FIRE).filter(|(port, _)| port.is_pressed(Button::Left));
        !fire.fold(self.drives.status(self.now).bits(), |low, (_, pin)| low | pin)
    }

    pub fn write_cias(&mut self, address: u32, value: u16) {
        let (now, register) = (self.now, cia_register(address));
        self.run_cias(now);
        for cia in (0..2).filter(|&cia| selects(address, cia)) {
            self.cias[cia].write(register, value.to_le_bytes()[cia]);
        }
        if matches!(register, PRA | PRB | DDRA | DDRB) {
            self.follow_cia_ports(now);
        }
        self.follow_cia_keyboard_line(now);
        self.follow_cia_interrupts(now);
        self.look_ahead();
    }

    /// Passes on all that the CIAs put out.
    pub fn follow_cias(&mut self, now: Ticks) {
        self.follow_cia_ports(now);
        self.follow_cia_keyboard_line(now);
        self.follow_cia_interrupts(now);
    }

    pub(super) fn follow_overlay_pin(&mut self) {
        self.memory.set_overlay(self.cias[0].output(0) & OVERLAY != 0);
    }

    fn follow_cia_ports(&mut self, now: Ticks) {
        let port = self.cias[0].output(0);
        self.follow_overlay_pin();
        self.follow_pad_pins();
        self.settle_audio(now);
        self.paula.audio.set_led_filter(port & LIGHT_OFF == 0, now);
        let control = Control::from_bits_retain(self.cias[1].output(1));
        self.change_drives(now, |drives| drives.set_control(control, now));
    }

    fn follow_cia_keyboard_line(&mut self, now: Ticks) {
        self.keyboard.set_line_pulled(self.cias[0].drives_serial_pin(), now);
        self.agenda.set(Event::Keyboard, self.keyboard.next_event());
    }

    #[inline]
    pub fn follow_cia_interrupts(&mut self, now: Ticks) {
        let [a, b] = &self.cias;
        self.paula.interrupts.set_pin(Interrupt::PORTS, a.is_interrupting(), now);
        self.paula.interrupts.set_pin(Interrupt::EXTER, b.is_interrupting(), now);
        self.agenda.set(Event::Cias, a.next_event().min(b.next_event()));
    }

    pub fn run_keyboard(&mut self, now: Ticks) {
        self.run_cias(now);
        self.cias[0].clock_in(self.keyboard.run(now));
        self.agenda.set(Event::Keyboard, self.keyboard.next_event());
        self.follow_cia_interrupts(now);
    }

    /// Lets `change` move a head, a motor or a disk at `now`.
    pub fn change_drives<T>(&mut self, now: Ticks, change: impl FnOnce(&mut Drives) -> T) -> T {
        self.turn_disks(now);
        let result = change(&mut self.drives);
        self.turn_disks(now);
        result
    }

    /// Passes the bit cells up to `now` between the drives and Paula, and sets when to go on.
    pub fn turn_disks(&mut self, now: Ticks) {
        let end = now.0 / CELL.0;
        if self.paula.disk.is_idle() && !self.drives.is_any_turning() {
            self.disk_cell = end;
            return self.agenda.set(Event::Disk, Ticks::NEVER);
        }
        if self.drives.passes_index(self.disk_cell..end) {
            self.run_cias(now);
            self.cias[1].pulse_flag();
            self.follow_cia_interrupts(now);
        }
        let (controller, mut interrupts) = (&mut self.paula.disk, Interrupt::empty());
        while self.disk_cell < end && controller.is_writing() {
            let (cell, interrupt) = controller.write_cell();
            cell.inspect(|&cell| self.drives.write(self.disk_cell, cell));
            interrupts |= interrupt;
            self.disk_cell += 1;
        }
        if controller.only_listens() && end > self.disk_cell + 48 {
            // These cells have been found to hold no sync word, and only the last leave a trace.
            self.disk_cell += (end - self.disk_cell - 32) & !15;
            controller.skip_words(self.drives.read(self.disk_cell - 16));
        }
        while self.disk_cell < end {
            let (cells, count) = (self.drives.read(self.disk_cell), (end - self.disk_cell).min(16));
            interrupts |= controller.read_cells(cells, count as usize, self.paula.adkcon);
            self.disk_cell += count;
        }
        let cells = controller.cells_to_next_event(self.drives.read(end));
        self.agenda.set(Event::Disk, CELL * (end + cells as u64));
        self.paula.interrupts.request(interrupts, now);
    }

    /// Follows [`Self::turn_disks`] at the end of a word. A controller that only listens can be left
    /// alone for the coming words that hold no sync word and no index.
    pub fn look_ahead_on_disk(&mut self) {
        const MOST_WORDS: u64 = 28;
        let (controller, first) = (&self.paula.disk, self.disk_cell);
        let words = first..first + 16 * MOST_WORDS;
        if !controller.only_listens() || self.agenda.time_of(Event::Disk) != CELL * (first + 16) {
            return;
        }
        if !self.drives.passes_index(words.clone()) {
            let quiet =
                controller.words_before_sync(words.step_by(16).map(|cell| self.drives.read(cell)));
            self.agenda.set(Event::Disk, CELL * (first + 16 * quiet.max(1) as u64));
        }
    }

    /// Follows the two pins that a CD32 pad listens to.
    pub fn follow_pad_pins(&mut self) {
        const SECOND_PORTS_PIN_5: usize = 2;
        let is_selected =
            self.config.cd32_pad && self.paula.pots.driven(SECOND_PORTS_PIN_5) == Some(false);
        self.controllers[1].drive_pad(is_selected, self.cias[0].output(0) & FIRE[1] != 0);
    }
}
