//! A screenshot test inside `cargo test`. In a crate of your own it would be a file in `tests/`,
//! with `lorraine = { version = "0.1", default-features = false }` among the dev-dependencies.
//!
//! `cargo test --example screenshot-test` runs it, and `cargo run --example screenshot-test`
//! writes its reference anew.

use lorraine::{Amiga, Error, Picture};

const REFERENCE: &str = "examples/screenshot-test.png";

/// The program is a bare ROM, so this needs no Kickstart. A disk, an archive or an executable is
/// given with `file`, and can be worked with steps such as `amiga.play("click text OK")`.
fn picture() -> Result<Picture, Error> {
    let mut amiga = Amiga::builder()
        .option("rom", "test-programs/chips/collisions.rom")
        .option("model", "a500")
        .build()?;
    amiga.play("wait still 1s")?;
    Ok(amiga.screenshot())
}

#[test]
fn the_picture_has_not_changed() -> Result<(), Error> {
    assert_eq!(picture()?, Picture::load(REFERENCE)?);
    Ok(())
}

fn main() -> Result<(), Error> {
    picture()?.save(REFERENCE)
}
