//! Runs the target that `FUZZ_TARGET` names, after writing its seeds into the folder `FUZZ_SEEDS`.

#![no_main]

use std::cell::RefCell;
use std::path::Path;
use std::{env, fs};

use lorraine_emulator::fuzzing::Target;

thread_local! {
    static TARGET: RefCell<Target> = {
        let name = env::var("FUZZ_TARGET").unwrap_or_default();
        Target::named(&name).expect("FUZZ_TARGET names no target").into()
    };
}

fn write_seeds(target: &Target) {
    let Some(folder) = env::var_os("FUZZ_SEEDS") else { return };
    for (index, seed) in target.seeds.iter().enumerate() {
        fs::write(Path::new(&folder).join(format!("seed-{index}")), seed).unwrap();
    }
}

libfuzzer_sys::fuzz_target!(
    init: TARGET.with_borrow(write_seeds),
    |input: &[u8]| TARGET.with_borrow_mut(|target| (target.run)(input))
);
