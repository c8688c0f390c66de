//! The built-in ROM boots the welcome disk. Every expected value is worked out from the disk's source, in the
//! file of `test-programs/welcome/` that the comment names.

mod common;

use std::f64::consts::TAU;

use common::{Picture, Sandbox, program};

/// What differs between the video standards.
struct Standard {
    option: &'static str,
    screenshot_size: (usize, usize),
    /// The line of the beam that a screenshot starts with.
    first_line: i32,
    /// The line of the beam that the program's picture starts with (`welcome.s`).
    top_line: i32,
    colour_clock_hz: f64,
    /// How often the player steps (`music.i`): in every PAL frame, and in five of six NTSC frames.
    ticks_per_second: f64,
}

const PAL: Standard = Standard {
    option: "pal",
    screenshot_size: (752, 574),
    first_line: 26,
    top_line: 56,
    colour_clock_hz: 3_546_895.0,
    ticks_per_second: 3_546_895.0 / (227.0 * 313.0),
};

const NTSC: Standard = Standard {
    option: "ntsc",
    screenshot_size: (752, 484),
    first_line: 21,
    top_line: 30,
    colour_clock_hz: 3_579_545.0,
    ticks_per_second: 3_579_545.0 / (227.5 * 263.0) * 5.0 / 6.0,
};

#[test]
fn the_welcome_disk_shows_its_picture_and_plays_its_tune_on_pal() {
    boot_and_check(&PAL);
}

#[test]
fn the_welcome_disk_shows_its_picture_and_plays_its_tune_on_ntsc() {
    boot_and_check(&NTSC);
}

fn boot_and_check(standard: &'static Standard) {
    let sandbox = Sandbox::new();
    sandbox.write("welcome.adz", std::fs::read(program("welcome/welcome.adz")).unwrap());
    let outputs = "--screenshot picture.png --audio sound.wav --serial -";
    let line = format!("welcome.adz --headless --video {} --seconds 25 {outputs}", standard.option);
    let serial = sandbox.run(&line).succeeds().text();
    assert!(serial.ends_with("\nready\n"), "{serial}");

    let picture = Picture::from_png(&sandbox.read("picture.png"));
    assert_eq!((picture.width, picture.height), standard.screenshot_size);
    let screen = Screen { picture, standard };
    check_sky(&screen);
    check_logo_and_marbles(&screen);
    check_text(&screen);
    check_board(&screen);
    check_sprites(&screen);

    let sound = Sound::from_wav(&sandbox.read("sound.wav"), standard);
    check_tune(&sound);
}

const WIDTH: i32 = 320;
const WHITE: u16 = 0xFFF;
const SHADOW: u16 = 0x213;

/// A screenshot in the program's coordinates and the Amiga's 12-bit colours.
struct Screen {
    picture: Picture,
    standard: &'static Standard,
}

impl Screen {
    /// The program's window opens at `$81` and a screenshot at `$5C`. A pixel is two by two there.
    fn at(&self, x: i32, y: i32) -> u16 {
        let left = 2 * (0x81 + x - 0x5C) as usize;
        let top = 2 * (self.standard.top_line + y - self.standard.first_line) as usize;
        let rgb = self.picture.at(left, top);
        for (right, down) in [(1, 0), (0, 1), (1, 1)] {
            assert_eq!(self.picture.at(left + right, top + down), rgb, "within pixel {x}, {y}");
        }
        assert_eq!(rgb & 0x0F_0F0F, rgb >> 4 & 0x0F_0F0F, "not a 12-bit colour at {x}, {y}");
        (rgb >> 12 & 0xF00 | rgb >> 8 & 0x0F0 | rgb >> 4 & 0x00F) as u16
    }

    #[track_caller]
    fn expect(&self, x: i32, y: i32, colour: u16) {
        let actual = self.at(x, y);
        assert!(actual == colour, "{x}, {y} is ${actual:03X}, not ${colour:03X}");
    }

    /// Checks a drawing whose symbols stand for colours. Other symbols match anything.
    #[track_caller]
    fn expect_drawing(&self, (left, top): (i32, i32), rows: &[&str], colours: &[(char, u16)]) {
        for (y, row) in (top..).zip(rows) {
            for (x, symbol) in (left..).zip(row.chars()) {
                if let Some(&(_, colour)) = colours.iter().find(|(key, _)| *key == symbol) {
                    self.expect(x, y, colour);
                }
            }
        }
    }

    fn count(&self, xs: std::ops::Range<i32>, ys: std::ops::Range<i32>, colour: u16) -> usize {
        let places = ys.flat_map(|y| xs.clone().map(move |x| (x, y)));
        places.filter(|&(x, y)| self.at(x, y) == colour).count()
    }
}

/// The colour of a row between two stops: even rows round up from 3/4, odd ones from 1/4 (`copper.i`).
fn gradient(stops: &[(i32, u16)], y: i32) -> u16 {
    let next = stops.iter().position(|&(row, _)| row > y).unwrap();
    let ((y0, from), (y1, to)) = (stops[next - 1], stops[next]);
    let component = |shift: i32| {
        let (from, to) = (i32::from(from >> shift & 15), i32::from(to >> shift & 15));
        let quarters = 4 * (from * (y1 - y) + to * (y - y0)) / (y1 - y0);
        ((quarters + 1 + 2 * (y & 1)) / 4) << shift
    };
    (component(8) | component(4) | component(0)) as u16
}

#[rustfmt::skip]
fn sky(y: i32) -> u16 {
    gradient(&[
        (-64, 0x001), (-16, 0x013), (20, 0x226), (52, 0x538), (76, 0xA47), (94, 0xE75), (107, 0xFC6),
        (108, 0x958), (122, 0x437), (160, 0x225), (206, 0x113), (240, 0x001), (320, 0x000),
    ], y)
}

#[rustfmt::skip]
fn ink(y: i32) -> u16 {
    gradient(&[
        (-64, 0xFFD), (4, 0xFFD), (36, 0xFE6), (52, 0xFA2), (72, 0xE43), (90, 0xFFD), (107, 0xFE8),
        (108, 0xFC7), (113, 0xE97), (208, 0xFFF), (215, 0xFD5), (223, 0xE45), (320, 0xE45),
    ], y)
}

/// The Copper colours both borders of every line, and the sun and the hills stand on the horizon.
fn check_sky(screen: &Screen) {
    let first = screen.standard.first_line - screen.standard.top_line;
    for y in first..first + screen.picture.height as i32 / 2 {
        for x in [-30, -1, WIDTH, WIDTH + 10] {
            screen.expect(x, y, sky(y));
        }
    }
    for y in 94..108 {
        screen.expect(160, y, ink(y));
    }
    screen.expect(160, 93, sky(93));
    screen.expect(62, 107, SHADOW);
}

/// The blitter's work (`logo.i`, `motion.i`).
fn check_logo_and_marbles(screen: &Screen) {
    const MARBLE_COLOURS: [u16; 3] = [0x26B, 0x4BF, 0xEFF];
    // The nib's top left corner reaches each corner of a stroke, from the first to the last. One dab
    // inks its pixel (4, 3), since the second plane gets the nib's pixel (3, 1) there.
    let corners =
        [(2, 36), (88, -7), (82, 28), (97, 23), (128, 23), (163, 24), (197, 0), (180, 35)];
    for (upright_x, height) in corners {
        let (x, y) = ((4 * (24 + upright_x) + height) / 4 + 4, 62 - height + 3);
        let colour = screen.at(x, y);
        assert!(colour == ink(y) || MARBLE_COLOURS.contains(&colour), "no ink at {x}, {y}");
    }

    // Fourteen marbles have 37, 69 or 97 pixels each; the logo hides parts of the far ones.
    let marbles: usize =
        MARBLE_COLOURS.iter().map(|&colour| screen.count(0..WIDTH, 0..82, colour)).sum();
    assert!((4 * 97 + 2 * 69..=5 * 97 + 6 * 69 + 5 * 37).contains(&marbles), "{marbles}");
}

/// The score in the font of `art.i`, and the scroller, whose pixels are doubled.
fn check_text(screen: &Screen) {
    let two = [
        "XXXXXX  ", //
        " ....XX ", //
        "     XX.", //
        " XXXXX..", //
        "XX..... ", //
        "XX.     ", //
        "XXXXXXX ", //
        " .......",
    ];
    for column in [7, 39] {
        screen.expect_drawing((8 * column, 114), &two, &[('X', WHITE), ('.', SHADOW)]);
    }

    for y in (209..223).step_by(2) {
        let mut inked = 0;
        for x in (0..WIDTH).step_by(2) {
            let colour = if screen.at(x, y) == ink(y) { ink } else { sky };
            inked += usize::from(colour(y) == ink(y));
            for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                screen.expect(x + right, y + down, colour(y + down));
            }
        }
        assert!(inked > 15, "row {y} of the scroller is nearly empty");
    }
}

/// The opening position (`reversi.i`), with a hint on each of white's four moves.
fn check_board(screen: &Screen) {
    const ROW_EDGES: [i32; 9] = [116, 124, 133, 142, 152, 163, 174, 186, 198];
    let x_at = |eighths: i32, y: i32| ((eighths - 32) * (y - 6) + 160 * 48 + 24) / 48;
    for (row, column) in (0..8).flat_map(|row| (0..8).map(move |column| (row, column))) {
        let (top, bottom) = (ROW_EDGES[row as usize], ROW_EDGES[row as usize + 1]);
        let square = if (row + column) % 2 == 0 { 0x297 } else { 0x176 };
        screen.expect(x_at(8 * column, top), top, square);
        screen.expect(x_at(8 * column + 8, top) - 1, top, square);
        let content = match (row, column) {
            (3, 3) | (4, 4) => 0xD23,
            (3, 4) | (4, 3) => 0xEDC,
            (2, 3) | (3, 2) | (4, 5) | (5, 4) => 0xFE6,
            _ => square,
        };
        let middle = (top + bottom) / 2;
        screen.expect(x_at(8 * column + 4, middle), middle, content);
    }
    screen.expect(160, 200, 0xC84);
    screen.expect(160, 204, 0x742);
}

/// The pointer where `input.i` puts it, and each balloon within reach of its home (`motion.i`).
fn check_sprites(screen: &Screen) {
    let tip = ["1", "11", "131", "1331", "13231", "132231", "1322231"];
    screen.expect_drawing((232, 160), &tip, &[('1', 0x102), ('2', 0x6CF), ('3', 0xFFF)]);
    screen.expect(231, 160, 0x297); // the light square in row 4, column 6

    for (x, y, cloth) in [(8, 86, 0xE34), (40, 76, 0xE34), (268, 82, 0x2A9), (296, 74, 0x85D)] {
        let shown = screen.count(x - 5..x + 21, y - 16..y + 19, cloth);
        assert!(shown > 30, "the balloon at {x}, {y} shows {shown} pixels");
    }
}

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// The sound from the first note on.
struct Sound {
    samples: Vec<[f64; 2]>,
    rate: f64,
    standard: &'static Standard,
}

impl Sound {
    fn from_wav(bytes: &[u8], standard: &'static Standard) -> Self {
        let mut wav = hound::WavReader::new(bytes).unwrap();
        assert_eq!(wav.spec().channels, 2);
        let values: Vec<f64> = wav.samples::<i16>().map(|value| value.unwrap().into()).collect();
        let pairs = values.as_chunks().0.iter().copied();
        let samples = pairs.skip_while(|[left, _]| left.abs() < 200.0).collect();
        Self { samples, rate: wav.spec().sample_rate.into(), standard }
    }

    /// What Paula makes of a note: its period is rounded for PAL (`tune.i`).
    fn frequency(&self, semitones_above_a4: i32, wave_samples: f64) -> f64 {
        let wanted = 440.0 * (f64::from(semitones_above_a4) / 12.0).exp2();
        let period = (PAL.colour_clock_hz / (wave_samples * wanted)).round();
        self.standard.colour_clock_hz / (wave_samples * period)
    }

    /// The amplitude of one frequency between two ticks of the player, through a Hann window.
    fn amplitude(&self, side: usize, ticks: (i32, i32), frequency: f64) -> f64 {
        let index = |tick| (f64::from(tick) / self.standard.ticks_per_second * self.rate) as usize;
        let span = &self.samples[index(ticks.0)..index(ticks.1)];
        let (mut real, mut imaginary) = (0.0, 0.0);
        for (n, sample) in span.iter().enumerate() {
            let weighted = sample[side] * (1.0 - (TAU * n as f64 / span.len() as f64).cos());
            let phase = TAU * frequency * n as f64 / self.rate;
            real += weighted * phase.cos();
            imaginary += weighted * phase.sin();
        }
        2.0 * real.hypot(imaginary) / span.len() as f64
    }

    /// Checks that a part's notes sound in turn: each the strongest within a semitone of it, loud,
    /// and in tune within `tolerance`. A sixteenth is six ticks.
    fn expect_part(&self, side: usize, wave_samples: f64, tolerance: f64, notes: &[(i32, i32)]) {
        let mut start = 0;
        for &(note, sixteenths) in notes {
            // The melody's vibrato sets in at the fourteenth tick.
            let ticks = (start + 1, start + (6 * sixteenths).min(14) - 1);
            let expected = self.frequency(note, wave_samples);
            let (peak, amplitude) = (-60..=60)
                .map(|permille| expected * (1.0 + f64::from(permille) / 1000.0))
                .map(|frequency| (frequency, self.amplitude(side, ticks, frequency)))
                .max_by(|a, b| a.1.total_cmp(&b.1))
                .unwrap();
            assert!(
                (peak / expected - 1.0).abs() <= tolerance && amplitude > 500.0,
                "at tick {start}, {expected:.1} Hz should sound, but {peak:.1} Hz has {amplitude:.0}"
            );
            start += 6 * sixteenths;
        }
    }
}

/// The first bars of `tune.i`, as semitones above A4 and lengths in sixteenths.
fn check_tune(sound: &Sound) {
    let melody = [
        [(9, 6), (7, 2), (5, 4), (0, 4)],
        [(4, 4), (5, 2), (7, 6), (0, 4)],
        [(5, 6), (4, 2), (2, 4), (9, 4)],
    ];
    sound.expect_part(RIGHT, 32.0, 0.002, melody.as_flattened());

    let bass = [(-31, -24), (-32, -24), (-34, -27)]
        .map(|(root, other)| [(root, 6), (root, 2), (other, 4), (root, 2), (other, 2)]);
    sound.expect_part(LEFT, 64.0, 0.005, bass.as_flattened());

    // The bass has overtones near the harp's notes, which pull on the measurement.
    let harp = [-7, -3, 0, 5, 0, -3].map(|note| (note, 1));
    sound.expect_part(LEFT, 32.0, 0.02, &harp);

    // Each side is deaf to the other: E5 in the melody, and D2 in the bass below it.
    let ticks = (37, 47);
    for (side, note, wave_samples) in [(RIGHT, 7, 32.0), (LEFT, -31, 64.0)] {
        let heard = |side| sound.amplitude(side, ticks, sound.frequency(note, wave_samples));
        assert!(heard(side) > 20.0 * heard(1 - side), "{} and {}", heard(side), heard(1 - side));
    }
}
