//! Display modes, against what the Hardware Reference Manual says that they show.

use super::idle_machine;
use crate::chipset::Chipset;
use crate::chipset::registers::*;
use crate::machine::{Config, Machine, Stepping};
use crate::time::Video;

const LIST: u16 = 0x1000;
const SPRITES: u16 = 0x2000;
const PLANES: u16 = 0x4000;
const PLANE_BYTES: u16 = 0x1000;
/// The standard window begins at this line and this pixel of the frame.
pub(super) const TOP: u16 = 0x2C;
pub(super) const LEFT: usize = 2 * (0x81 - 0x5C);

const HIRES: u16 = Bplcon0::HIRES.bits();
const DBLPF: u16 = Bplcon0::DBLPF.bits();

pub(super) fn wait(line: u16, slot: u16) -> (u16, u16) {
    (line << 8 | slot | 1, 0xFFFE)
}

/// A standard screen in which colour `n` is `n`, and the sprites' pointers are at their lists.
#[derive(Default)]
pub(super) struct Scene {
    bplcon0: u16,
    /// The first pixels of the first line.
    pixels: Vec<u8>,
    sprites: Vec<Vec<u16>>,
    copper: Vec<(u16, u16)>,
    video: Video,
    chipset: Chipset,
}

impl Scene {
    pub fn new(planes: u16, mode: u16, pixels: &[u8]) -> Self {
        Self { bplcon0: planes << 12 | mode, pixels: pixels.into(), ..Self::default() }
    }

    pub fn on(self, chipset: Chipset) -> Self {
        Self { chipset, ..self }
    }

    pub fn copper(mut self, instructions: &[(u16, u16)]) -> Self {
        self.copper.extend(instructions);
        self
    }

    /// The next sprite, as one line at each of some places in the window.
    fn sprite(mut self, attach: bool, places: &[(u16, u16, [u16; 2])]) -> Self {
        let words = |&(x, y, [low, high]): &(u16, u16, [u16; 2])| {
            let (x, y) = (0x80 + x, TOP + y);
            [y << 8 | x >> 1, (y + 1) << 8 | u16::from(attach) << 7 | x & 1, low, high]
        };
        self.sprites.push(places.iter().flat_map(words).collect());
        self
    }

    pub fn machine(&self, stepping: Stepping) -> Machine {
        let Self { video, chipset, .. } = *self;
        let mut machine = idle_machine(Config { stepping, video, chipset, ..Config::a500() });
        let (start, stop) = if self.bplcon0 & HIRES == 0 { (0x38, 0xD0) } else { (0x3C, 0xD4) };
        let mut list =
            vec![(DIWSTRT, 0x2C81), (DIWSTOP, 0xF4C1), (DDFSTRT, start), (DDFSTOP, stop)];
        list.extend([(BPLCON0, self.bplcon0), (BPLCON2, 0x24)]);
        list.extend((0..32).map(|colour| (COLOR00 + 2 * colour, colour)));
        for plane in 0..6 {
            let address = PLANES + plane * PLANE_BYTES;
            list.extend([(BPL1PTH + 4 * plane, 0), (BPL1PTH + 4 * plane + 2, address)]);
            let word = |pixels: &[u8]| {
                (0..).zip(pixels).map(|(x, bits)| u16::from(bits >> plane & 1) << (15 - x)).sum()
            };
            machine.store(address.into(), &self.pixels.chunks(16).map(word).collect::<Vec<u16>>());
        }
        for sprite in 0..8 {
            let address = SPRITES + 0x100 * sprite;
            list.extend([(SPR0PTH + 4 * sprite, 0), (SPR0PTH + 4 * sprite + 2, address)]);
            machine.store(
                address.into(),
                self.sprites.get(usize::from(sprite)).map_or(&[], |words| words),
            );
        }
        list.extend(self.copper.iter().chain(&[(0xFFFF, 0xFFFE)]));
        machine
            .store(LIST.into(), &list.into_iter().flat_map(<[u16; 2]>::from).collect::<Vec<_>>());
        machine.set(&[(COP1LCH + 2, LIST), (COPCON, 2), (DMACON, 0x83E0)]);
        machine.run_frames(3);
        machine
    }

    /// The 12-bit colours of a line of the window, in hires pixels from `left`.
    pub fn colours(&self, line: u16, left: usize, count: usize) -> Vec<u16> {
        let first_line = if self.video == Video::Pal { 26 } else { 21 };
        let [fast, reference] = [Stepping::Fast, Stepping::Reference].map(|stepping| {
            let machine = self.machine(stepping);
            let row =
                &machine.frame().row(2 * usize::from(TOP + line - first_line))[left..left + count];
            row.iter()
                .map(|rgb| (rgb >> 8 & 0xF00 | rgb >> 4 & 0xF0 | rgb & 0xF) as u16)
                .collect::<Vec<_>>()
        });
        assert_eq!(fast, reference);
        fast
    }

    #[track_caller]
    fn shows_in_line(&self, line: u16, lores_pixels: &[u16]) {
        let doubled: Vec<u16> = lores_pixels.iter().flat_map(|&colour| [colour; 2]).collect();
        assert_eq!(self.colours(line, LEFT, doubled.len()), doubled);
    }

    #[track_caller]
    pub fn shows(&self, lores_pixels: &[u16]) {
        self.shows_in_line(0, lores_pixels);
    }
}

#[test]
fn lores_picture_is_flush_with_the_standard_window() {
    for video in [Video::Pal, Video::Ntsc] {
        let scene = Scene { video, ..Scene::new(5, 0, &[31; 320]) };
        assert_eq!(scene.colours(0, LEFT - 1, 642), [&[0][..], &[31; 640], &[0]].concat());
    }
    Scene::new(5, 0, &[1, 2, 4, 8, 16, 21]).shows(&[1, 2, 4, 8, 16, 21, 0]);
}

#[test]
fn hires_pixels_are_half_as_wide() {
    let pixels: Vec<u8> = (0..640).map(|x| (x % 15 + 1) as u8).collect();
    let expected: Vec<u16> = pixels.iter().map(|&colour| colour.into()).chain([0]).collect();
    assert_eq!(Scene::new(4, HIRES, &pixels).colours(0, LEFT, 641), expected);
}

#[test]
fn sixth_plane_halves_the_brightness() {
    Scene::new(6, 0, &[1, 33]).copper(&[(COLOR00 + 2, 0xF83)]).shows(&[0xF83, 0x741]);
}

#[test]
fn hold_and_modify_replaces_one_component() {
    let scene = Scene::new(6, Bplcon0::HOMOD.bits(), &[0x2F, 0x3A, 0x15, 0x03, 0x27]);
    scene.shows(&[0xF00, 0xFA0, 0xFA5, 0x003, 0x703, 0]);
}

#[test]
fn dual_playfields_have_their_colours_and_order() {
    let pixels = [0b01_0001, 0b10_1000, 0b00_0111];
    Scene::new(6, DBLPF, &pixels).shows(&[5, 14, 3, 0]);
    Scene::new(6, DBLPF, &pixels).copper(&[(BPLCON2, 0x64)]).shows(&[5, 14, 9, 0]);
}

#[test]
fn odd_and_even_planes_scroll_apart() {
    Scene::new(2, 0, &[3]).copper(&[(BPLCON1, 0x31)]).shows(&[0, 1, 0, 2, 0]);
}

#[test]
fn modulo_is_added_after_each_line() {
    Scene::new(2, 0, &[3]).copper(&[(BPL1MOD, -40_i16 as u16)]).shows_in_line(5, &[1, 0]);
}

#[test]
fn early_fetch_and_wide_window_give_overscan() {
    let scene = Scene::new(1, 0, &[1; 368]).copper(&[
        (DDFSTRT, 0x28),
        (DDFSTOP, 0xD8),
        (DIWSTRT, 0x2C61),
        (DIWSTOP, 0xF4C7),
    ]);
    assert_eq!(scene.colours(0, LEFT - 65, 718), [&[0][..], &[1; 716], &[0]].concat());
}

/// The figures are WinUAE's.
#[test]
fn window_that_closes_in_the_middle_of_its_line_ends_the_fetch_four_slots_later() {
    let words_shown = |slot| {
        let close = [(BPL1MOD, -40_i16 as u16), wait(0x80, slot), (DIWSTOP, 0x80C1)];
        let line = Scene::new(1, 0, &[1; 320]).copper(&close).colours(0x80 - TOP, LEFT, 640);
        line.iter().sum::<u16>() / 32
    };
    assert_eq!([0x50, 0x52, 0x54, 0x56, 0x58, 0x5A].map(words_shown), [3, 4, 4, 4, 4, 5]);
}

#[test]
fn copper_changes_a_colour_every_eight_pixels() {
    let scene = Scene::new(0, 0, &[]).copper(&[
        wait(TOP, 0x40),
        (COLOR00, 0xF00),
        (COLOR00, 0x0F0),
        (COLOR00, 0),
    ]);
    scene.shows(&[&[0; 3][..], &[0xF00; 8], &[0x0F0; 8], &[0]].concat());
}

/// The figures are vAmiga's.
#[test]
fn blit_loses_the_slot_at_a_line_s_end_to_a_copper_that_pauses_there() {
    let end_of_blit = |slot| {
        let blit = [(BLTCON0, 0x0100), (BLTDPTL, 0xE000), wait(TOP - 1, slot), (BLTSIZE, 0x72)];
        let mark = [(0x0001, 0x0000), (COLOR00, 0xF00), wait(TOP + 1, 0), (COLOR00, 0)];
        let line = Scene::new(0, 0, &[]).copper(&blit).copper(&mark).colours(0, LEFT, 640);
        line.iter().take_while(|&&colour| colour == 0).count()
    };
    assert_eq!([0xD2, 0xD4, 0xD6, 0xD8, 0xDA].map(end_of_blit), [142, 150, 158, 174, 182]);
}

#[test]
fn sprites_have_their_pairs_colours_and_the_lower_number_wins() {
    let scene = Scene::new(1, 0, &[]).sprite(false, &[(1, 0, [0xA000, 0x6000])]).sprite(false, &[]);
    scene.sprite(false, &[(2, 0, [0xF000, 0])]).shows(&[0, 17, 18, 19, 21, 21, 0]);
}

#[test]
fn attached_sprites_have_fifteen_colours() {
    let scene = Scene::new(1, 0, &[]).sprite(false, &[(0, 0, [0xA000, 0x2000])]);
    scene.sprite(true, &[(0, 0, [0x6000, 0xA000])]).shows(&[25, 20, 31, 0]);
}

#[test]
fn sprite_is_reused_further_down() {
    let scene = Scene::new(1, 0, &[]).sprite(false, &[(0, 0, [0x8000, 0]), (2, 2, [0, 0x8000])]);
    scene.shows_in_line(1, &[0, 0, 0]);
    scene.shows_in_line(2, &[0, 0, 18]);
}

#[test]
fn sprite_that_is_written_by_hand_repeats_and_can_be_moved_in_a_line() {
    let by_hand = [
        wait(TOP, 0),
        (DMACON, 0x20),
        (SPR0POS, 0x40),
        (SPR0DATA, 0x8000),
        wait(TOP + 3, 0x44),
        (SPR0POS, 0x4A),
    ];
    let scene = Scene::new(1, 0, &[]).copper(&by_hand);
    scene.shows_in_line(2, &[&[17][..], &[0; 20]].concat());
    scene.shows_in_line(3, &[&[17][..], &[0; 19], &[17]].concat());
}

#[test]
fn playfield_hides_the_sprites_that_its_priority_says() {
    let scene =
        Scene::new(1, 0, &[1, 1, 0]).sprite(false, &[(0, 0, [0x8000, 0])]).sprite(false, &[]);
    scene.sprite(false, &[(1, 0, [0xC000, 0])]).copper(&[(BPLCON2, 1 << 3)]).shows(&[17, 1, 21]);
}

#[test]
fn sprites_do_not_show_without_bitplanes() {
    Scene::new(0, 0, &[]).sprite(false, &[(0, 0, [0xFFFF, 0])]).shows(&[0, 0]);
}

#[test]
fn interlace_weaves_the_long_field_above_the_short_one() {
    let mut machine = idle_machine(Config::a500());
    // As AROS has it: interlace is off in the first lines of each field.
    machine.store(
        LIST.into(),
        &[BPLCON0, 0, 0x2001, 0xFFFE, BPLCON0, Bplcon0::LACE.bits(), 0xFFFF, 0xFFFE],
    );
    machine.set(&[(COP1LCH + 2, LIST), (COPJMP1, 0), (DMACON, 0x8280)]);
    for field in 0..5 {
        machine.set(&[(COLOR00, if machine.board.agnus.beam.long_frame { 0xF00 } else { 0x00F })]);
        machine.run_frames(1);
        if field > 1 {
            assert_eq!([100, 101].map(|y| machine.frame().row(y)[0]), [0xFF_0000, 0x00_00FF]);
        }
    }
}
