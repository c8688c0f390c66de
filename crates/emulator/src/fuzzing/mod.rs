//! Ways into each parser and into the doorbell, for `tools/fuzz` and for the quick test below.
//!
//! A target takes any bytes and must neither panic, hang nor run out of memory. Where a checksum
//! would turn away nearly everything, the target supplies it.

#[path = "../../../../tests/builders/mod.rs"]
mod builders;
mod doorbell;
mod files;
mod state;
mod target;

pub use self::target::Target;

impl Target {
    /// The target of a name, if there is one.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "archives" => files::archives(),
            "images" => files::images(),
            "small-files" => files::small_files(),
            "doorbell" => doorbell::target(),
            "state" => state::target(),
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Target;

    /// Tries each seed, and then so many seeds with a few bytes changed, moved or cut off.
    fn survives(name: &str, rounds: usize) {
        let Target { seeds, mut run } = Target::named(name).unwrap();
        let mut random = fastrand::Rng::with_seed(9);
        seeds.iter().for_each(|seed| run(seed));
        for seed in seeds.iter().cycle().take(rounds) {
            let mut input = seed.clone();
            for _ in 0..random.usize(1..6) {
                // Most of an image is blank, and what matters is near something that is not.
                let mut places = std::iter::repeat_with(|| random.usize(..input.len())).take(99);
                let near = places.find(|&at| input[at] != 0).unwrap_or(0);
                let at = near.saturating_sub(random.usize(..4));
                match random.u8(..16) {
                    0 => input.truncate(at + 1),
                    1 => input.insert(at, random.u8(..)),
                    2..8 => input[at] = [0, 1, 0x7F, 0x80, 0xFF][random.usize(..5)],
                    _ => input[at] = random.u8(..),
                }
            }
            run(&input);
        }
    }

    #[test]
    fn no_damage_to_an_archive_panics() {
        survives("archives", 2000);
    }

    #[test]
    fn no_damage_to_an_image_panics() {
        survives("images", 500);
    }

    #[test]
    fn no_damage_to_a_small_file_panics() {
        survives("small-files", 5000);
    }

    #[test]
    fn no_request_at_the_doorbell_panics_or_changes_the_original() {
        survives("doorbell", 300);
    }

    #[test]
    fn no_damage_to_a_state_panics() {
        survives("state", 400);
    }
}
