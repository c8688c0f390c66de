//! What the manual is silent on: changes within a line, and fetches that overrun it. The expected
//! values are those of WinUAE's chips.

use super::pictures::{LEFT, Scene, TOP, wait};
use crate::chipset::Chipset::{self, Ecs, Ocs};
use crate::chipset::registers::*;
use crate::machine::Stepping;

const LINE: u16 = 0x80;
const SAME_WORDS: (u16, u16) = (BPL1MOD, -40_i16 as u16);

/// How many words of a full plane the line `LINE` and the next show.
fn words_shown(chipset: Chipset, copper: &[(u16, u16)]) -> [u16; 2] {
    let scene = Scene::new(1, 0, &[1; 1280]).on(chipset).copper(&[SAME_WORDS]).copper(copper);
    [LINE, LINE + 1].map(|line| scene.colours(line - TOP, LEFT, 640).iter().sum::<u16>() / 32)
}

#[test]
fn fetch_that_is_cut_off_ends_the_next_line_early_on_ecs() {
    let cut = |slot| [wait(LINE, slot), (DMACON, 0x100), wait(LINE + 1, 0), (DMACON, 0x8100)];
    let shown = |chipset| [0x60, 0x62, 0x64].map(|slot| words_shown(chipset, &cut(slot)));
    assert_eq!(shown(Ocs), [[5, 20], [5, 20], [6, 20]]);
    assert_eq!(shown(Ecs), [[5, 1], [5, 2], [6, 2]]);
}

#[test]
fn fetch_that_is_cut_off_near_its_stop_does_so_on_ocs_too() {
    let cut = [wait(LINE, 0xC8), (DMACON, 0x100), wait(LINE + 1, 0), (DMACON, 0x8100)];
    assert_eq!(words_shown(Ocs, &cut), [18, 1]);
}

#[test]
fn fetch_that_overruns_its_line_spoils_the_pointer() {
    let late = |start| [wait(LINE, 0), (DDFSTRT, start), (DDFSTOP, 0xD8)];
    assert_eq!(words_shown(Ocs, &late(0x38)), [20, 20]);
    assert_eq!(words_shown(Ocs, &late(0x3C)), [19, 0]);
}

#[test]
fn shifters_change_their_pace_a_lores_pixel_before_their_loading_does() {
    let stripes = [1, 0].repeat(160);
    let scene = Scene::new(1, 0, &stripes).copper(&[wait(TOP, 0x60), (BPLCON0, 0x9200)]);
    assert_eq!(scene.colours(0, 4 * 0x62 - 184, 10), [0, 0, 1, 1, 0, 1, 0, 1, 0, 1]);
}

#[test]
fn what_is_left_of_a_sixth_plane_still_halves_the_brightness() {
    let five = [(COLOR00 + 2, 0x888), wait(TOP, 0x60), (BPLCON0, 0x5200)];
    let line = Scene::new(6, 0, &[33; 320]).copper(&five).colours(0, LEFT, 640);
    // It changes colour where a word ends.
    assert_eq!(line.iter().position(|&colour| colour != 0x444), Some(6 * 32));
}

#[test]
fn hold_and_modify_begins_at_the_window() {
    let scene = Scene::new(6, Bplcon0::HOMOD.bits(), &[0x2F, 0x15, 0x15]);
    scene.copper(&[(DIWSTRT, 0x2C82)]).shows(&[0, 5, 5]);
}

#[test]
fn vhposw_moves_the_beam_along_its_line() {
    let bar_at = |position| {
        let jump = [wait(LINE, 0x50), (COLOR00 + 2, 0), (VHPOSW, LINE << 8 | position)];
        let bar = [wait(LINE, 0xB0), (COLOR00, 1), wait(LINE, 0xC0), (COLOR00, 0)];
        let line = Scene::new(0, 0, &[]).on(Ecs).copper(&jump).copper(&bar);
        line.colours(LINE - TOP, 0, 752).iter().position(|&colour| colour == 1).map(|x| x + 184)
    };
    assert_eq!([0x40, 0x60, 0x61, 0xA0].map(bar_at), [824, 696, 692, 440].map(Some));
}

#[test]
fn frames_end_although_the_beam_is_kept_from_the_sync() {
    let hold = [wait(LINE, 0x50), (COP1LCH + 2, 0x3000), (COPJMP1, 0)];
    let mut machine = Scene::new(4, 0, &[]).on(Ecs).machine(Stepping::Fast);
    machine.store(0x1000, &hold.into_iter().flat_map(<[u16; 2]>::from).collect::<Vec<_>>());
    machine.store(0x3000, &[VHPOSW, LINE << 8 | 0x40, COPJMP1, 0]);
    assert_eq!(machine.run_frames(4), []);
}
