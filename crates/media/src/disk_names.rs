//! What the names of disks say: which belong to one title, their order, and which dump is the best.
//!
//! TOSEC writes `Quest (1992)(Soft)(Disk 1 of 2)[cr X].adf`, and others `Quest_diskA.dms`. What is in
//! square brackets tells one dump of a disk from another.

use super::tree::{self, fold};

/// More files of one title than this are a series, such as a library's disks.
pub const MOST_DUMPS: usize = 200;
/// TOSEC's flags for a bad, an infected, an overlong and a short dump.
const BAD_FLAGS: [&str; 4] = ["B", "V", "O", "U"];

/// A disk's name in its parts, folded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DiskName {
    /// What all the disks of the title have in common, with their drawer and extension.
    pub title: String,
    /// Its place among them; a letter counts from 1.
    pub number: Option<u32>,
    /// What follows the number, such as the disk's purpose.
    label: String,
    flags: Vec<String>,
}

impl DiskName {
    pub fn of(path: &str) -> Self {
        let (path, mut flags) = (fold(path), Vec::new());
        let (drawer, name) = tree::split(&path);
        let mut parts = name.split('[');
        let mut plain = parts.next().unwrap_or_default().trim_end().to_owned();
        for (flag, rest) in parts.map(|part| part.split_once(']').unwrap_or(("", part))) {
            flags.push(flag.into());
            plain.push_str(rest.trim_end());
        }
        let (stem, extension) = plain.rsplit_once('.').unwrap_or((&plain, ""));
        let (title, number, label) = numbered(stem).unwrap_or((stem, None, ""));
        let title: String = title.chars().filter(|sign| sign.is_alphanumeric()).collect();
        Self { title: format!("{drawer}/{title}.{extension}"), number, label: label.into(), flags }
    }

    fn is_another_dump_of(&self, other: &Self) -> bool {
        (&self.title, self.number, &self.label) == (&other.title, other.number, &other.label)
            && self.flags != other.flags
    }

    /// The lower the better. A cracked first disk may need the others of the same crack.
    fn rank(&self, first: Option<&Self>) -> impl Ord + use<> {
        let word =
            |flag: &str| flag.chars().take_while(char::is_ascii_alphabetic).collect::<String>();
        let is_bad = self.flags.iter().any(|flag| BAD_FLAGS.contains(&word(flag).as_str()));
        let shared =
            first.map_or(0, |it| it.flags.iter().filter(|it| self.flags.contains(it)).count());
        (is_bad, std::cmp::Reverse(shared), self.flags != ["!"], self.flags.len())
    }
}

/// What comes before `Disk 2`, `disk_B`, `Disc2` or `(2 of 3)`, the number, and the rest.
fn numbered(stem: &str) -> Option<(&str, Option<u32>, &str)> {
    let marks = ["DISK", "DISC", "("].into_iter().flat_map(|mark| stem.rmatch_indices(mark));
    marks.into_iter().find_map(|(at, mark)| {
        let rest = stem[at + mark.len()..].trim_start_matches([' ', '_', '-', '#']);
        let label = rest.trim_start_matches(|sign: char| sign.is_ascii_digit());
        let (number, label) = match rest.as_bytes() {
            _ if mark == "(" && !label.trim_start().starts_with("OF") => return None,
            [b'0'..=b'9', ..] => (rest[..rest.len() - label.len()].parse().ok()?, label),
            [b'O', ..] if mark == "DISC" => return None,
            [letter @ b'A'..=b'Z', after @ ..]
                if !after.first().is_some_and(u8::is_ascii_alphanumeric) =>
            {
                (u32::from(letter - b'A' + 1), &rest[1..])
            }
            _ => return None,
        };
        Some((&stem[..at], Some(number), label))
    })
}

/// The places of the disks that are to be played, in their order. There is one dump of each, and
/// the one that was `named` comes first.
pub fn order(names: &[DiskName], named: Option<usize>) -> Vec<usize> {
    let mut places: Vec<usize> = (0..names.len()).collect();
    let first_of_title = |at: usize| names.iter().position(|it| it.title == names[at].title);
    places.sort_by_cached_key(|&at| (Some(at) != named, first_of_title(at), names[at].number));
    let mut chosen: Vec<usize> = Vec::from_iter(named);
    for &at in &places {
        if chosen.iter().any(|&own| own == at || names[own].is_another_dump_of(&names[at])) {
            continue;
        }
        let dumps =
            places.iter().filter(|&&it| it == at || names[it].is_another_dump_of(&names[at]));
        let first = chosen.first().map(|&first| &names[first]);
        chosen.extend(dumps.min_by_key(|&&dump| names[dump].rank(first)));
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ordered<'a>(paths: &[&'a str], named: Option<usize>) -> Vec<&'a str> {
        let names: Vec<DiskName> = paths.iter().map(|path| DiskName::of(path)).collect();
        order(&names, named).into_iter().map(|at| paths[at]).collect()
    }

    #[test]
    fn a_number_is_found_wherever_the_flags_are() {
        for name in [
            "Q (Disk 2 of 3)[cr X].adf",
            "Q [a] (Disk 2 of 3)(Data).adf",
            "q_diskB.adf",
            "Q (2 of 3).adf",
        ] {
            let DiskName { title, number, .. } = DiskName::of(name);
            assert_eq!((&*title, number), ("/Q.ADF", Some(2)), "{name}");
        }
        for name in ["Diskmaster.adf", "Lemmings 2.adf", "Disco (1992).adf"] {
            assert_eq!(DiskName::of(name).number, None, "{name}");
        }
    }

    #[test]
    fn the_first_disk_comes_first_and_a_good_dump_beats_a_bad_one() {
        let set = [
            "Q (Disk 2).adf",
            "Q (Disk 2)[cr X].adf",
            "Q [b2](Disk 1).adf",
            "Q [cr X](Disk 1).adf",
        ];
        assert_eq!(ordered(&set, None), [set[3], set[1]]);
        assert_eq!(ordered(&set, Some(2)), [set[2], set[0]]);
        assert_eq!(ordered(&["game.adf", "game.adf"], None).len(), 2);
    }
}
