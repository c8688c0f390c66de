//! The target for save states. A state has megabytes under a checksum, so an input is a list of
//! changes to the values in a real one, which is then loaded and run.

use std::path::Path;

use rmpv::Value;

use super::target::{Choices, Target};
use crate::run::Run;
use crate::state::{Cover, StateFile, format};
use crate::testing;

/// Of a long list, only so many values at each end are changed.
const ENDS: usize = 4;

/// A run that has got under way, and its state.
struct Base {
    run: Run,
    cover: Cover,
    moment: Value,
    /// The way to each value, as its places in the lists and maps around it.
    places: Vec<Vec<usize>>,
}

/// An A500 that reads a floppy, and an accelerated A1200 that blits and has a host drive.
fn bases() -> [Base; 2] {
    let host = testing::host_with(&["chips/floppy.rom", "chips/blitter_speed.rom"]);
    host.replace_file("data/disk".as_ref(), &vec![1; 901_120]).unwrap();
    [
        Base::new(testing::start(&host, "--rom floppy.rom data/disk"), 0.45),
        Base::new(
            testing::start(
                &host,
                "--rom blitter_speed.rom --model a1200 --fpu --fast 16M --mount Data=data",
            ),
            0.03,
        ),
    ]
}

pub fn target() -> Target {
    let mut bases = bases();
    let change = |index: u8| [index, index.wrapping_mul(37), index % 8, 0, 0, 0, index];
    let seeds = (0..16).map(|index| [&[index][..], &change(index), &change(!index)].concat());
    let run = move |input: &[u8]| {
        let mut input = Choices(input);
        bases[usize::from(input.byte() % 2)].load_changed(input);
    };
    Target { seeds: seeds.collect(), run: Box::new(run) }
}

impl Base {
    fn new(mut run: Run, seconds: f64) -> Self {
        run.keep_transcript(true).unwrap();
        while run.seconds() < seconds {
            run.advance().unwrap();
        }
        let bytes = run.save_state().unwrap();
        let mut blocks = format::Blocks::of(&bytes).unwrap();
        let (cover, mut moment) = (blocks.cover().unwrap(), blocks.moment().unwrap());
        let mut places = Vec::new();
        find_places(&mut moment, &mut Vec::new(), &mut places);
        Self { run, cover, moment, places }
    }

    fn load_changed(&mut self, mut input: Choices) {
        let mut moment = self.moment.clone();
        while !input.0.is_empty() {
            let place = &self.places[input.number(2) as usize % self.places.len()];
            let value = place.iter().try_fold(&mut moment, |value, &at| inside(value).nth(at));
            change(value.unwrap_or(&mut Value::Nil), &mut input);
        }
        self.load(&moment);
    }

    fn load(&mut self, moment: &Value) {
        let bytes = format::UnpackedState::of(&self.cover, moment).unwrap().pack();
        if self.run.load_state(&StateFile { path: Path::new("input").into(), bytes }).is_ok() {
            drop(self.run.advance().and_then(|()| self.run.save_state()));
        }
    }
}

fn inside(value: &mut Value) -> Box<dyn Iterator<Item = &mut Value> + '_> {
    match value {
        Value::Array(values) => Box::new(values.iter_mut()),
        Value::Map(pairs) => Box::new(pairs.iter_mut().map(|(_, value)| value)),
        _ => Box::new(std::iter::empty()),
    }
}

fn find_places(value: &mut Value, way: &mut Vec<usize>, places: &mut Vec<Vec<usize>>) {
    let middle = value.as_array().map_or(0..0, |values| ENDS..values.len().saturating_sub(ENDS));
    for (at, value) in inside(value).enumerate().filter(|(at, _)| !middle.contains(at)) {
        way.push(at);
        places.push(way.clone());
        find_places(value, way, places);
        way.pop();
    }
}

/// Changes a value, mostly into another of its kind.
fn change(value: &mut Value, input: &mut Choices) {
    let (how, number) = (input.byte() % 8, input.number(4));
    let new = match how {
        0 => number & 0xFF,
        1 => number & 0xFFFF,
        2 => number,
        3 => number << 32,
        4 => u64::MAX >> (number % 64),
        _ => value.as_u64().unwrap_or(0).wrapping_add_signed((number as i16).into()),
    };
    let length = |old: usize| number as usize % (old + 2);
    match value {
        _ if how == 7 => *value = Value::Nil,
        Value::Nil | Value::Integer(_) => *value = new.into(),
        Value::Boolean(flag) => *flag ^= true,
        Value::F32(_) | Value::F64(_) => *value = f64::from(f32::from_bits(number as u32)).into(),
        Value::Binary(bytes) => bytes.resize(length(bytes.len()), 0xFF),
        Value::Array(values) => {
            values.resize(length(values.len()), values.first().cloned().unwrap_or(new.into()));
        }
        _ => *value = String::from_utf8_lossy(input.bytes(number as usize % 16)).as_ref().into(),
    }
}

#[test]
fn no_value_panics_at_its_extremes() {
    let sweep = |mut base: Base| {
        let mut tried = 0;
        for place in std::mem::take(&mut base.places).iter() {
            let mut moment = base.moment.clone();
            for extreme in [0, 0xFF, 0x7FFF, 0xFFFF, 0x7FFF_FFFF, 0xFFFF_FFFF, u64::MAX] {
                let value = place.iter().try_fold(&mut moment, |value, &at| inside(value).nth(at));
                let Some(value @ Value::Integer(_)) = value else { break };
                *value = extreme.into();
                base.load(&moment);
                tried += 1;
            }
        }
        assert!(tried > 2000, "{tried}");
    };
    std::thread::scope(|scope| {
        for number in 0..2 {
            scope.spawn(move || bases().into_iter().nth(number).map(sweep));
        }
    });
}
