//! The look of a picture tube: stripes of phosphor, and a beam that widens with its brightness.

use std::sync::LazyLock;

type Curve = [u8; 256];

/// What a phosphor keeps of the two colours that are not its own.
const CROSSTALK: f64 = 0.84;
/// Brightens the middle tones, which makes up for what the stripes and the gaps take.
const GAMMA: f64 = 0.72;
/// A narrower picture has too few pixels for stripes.
const NARROWEST: usize = 900;
/// How dark it is between two lines of a dim and of a bright colour, as multiples of a shade.
const DIM_GAP: f64 = 1.5;
const BRIGHT_GAP: f64 = 0.55;
const SHADES: usize = 256;

fn curve(change: impl Fn(f64) -> f64) -> Curve {
    std::array::from_fn(|level| (255.0 * change(level as f64 / 255.0)).round() as u8)
}

static PHOSPHORS: LazyLock<[Curve; 2]> =
    LazyLock::new(|| [1.0, CROSSTALK].map(|share| curve(|level| share * level.powf(GAMMA))));

static BEAM: LazyLock<Vec<Curve>> = LazyLock::new(|| {
    let gap = |level: f64| DIM_GAP + (BRIGHT_GAP - DIM_GAP) * level * level;
    let shaded = |shade| curve(|level| level * (1.0 - shade as f64 / SHADES as f64 * gap(level)));
    (0..SHADES).map(shaded).collect()
});

#[inline]
fn bent(pixel: u32, [red, green, blue]: [&Curve; 3]) -> u32 {
    let level =
        |curve: &Curve, shift: u32| u32::from(curve[(pixel >> shift & 0xFF) as usize]) << shift;
    level(red, 16) | level(green, 8) | level(blue, 0)
}

/// Gives a row's pixels to red, green and blue stripes in turn.
pub fn put_behind_a_grille(row: &mut [u32]) {
    let (own, other) = (&PHOSPHORS[0], &PHOSPHORS[usize::from(row.len() >= NARROWEST)]);
    let stripes = [[own, other, other], [other, own, other], [other, other, own]];
    for three in row.chunks_mut(3) {
        three.iter_mut().zip(stripes).for_each(|(pixel, stripe)| *pixel = bent(*pixel, stripe));
    }
}

/// Darkens a row by how far it is from the middle of its line, in 256ths.
pub fn shade(row: &mut [u32], shade: u32) {
    let curve = &BEAM[(shade as usize).min(SHADES - 1)];
    row.iter_mut().for_each(|pixel| *pixel = bent(*pixel, [curve; 3]));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn white_is_striped_and_a_bright_line_is_wider_than_a_dim_one() {
        let mut row = [0xFF_FFFF; NARROWEST];
        put_behind_a_grille(&mut row);
        assert_eq!(row[..3], [0xFF_D6D6, 0xD6_FFD6, 0xD6_D6FF]);
        let mut between_lines = [0xFF, 0x40, 0];
        shade(&mut between_lines, 128);
        assert!(between_lines[0] > 0xB0 && between_lines[1] < 0x18 && between_lines[2] == 0);
    }
}
