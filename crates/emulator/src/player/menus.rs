//! Picking from Intuition's menus.
//!
//! The names are looked up in the active window's menu strip, which tells a slip from an item that
//! is slow to appear. Where an item is drawn differs from ROM to ROM, so that is found in the
//! picture: it is the place where its text turns up once its parent is pointed at.

use lorraine_amigaos::{Intuition, MenuEntry};
use lorraine_hardware::{Button, Machine};
use lorraine_media::Rectangle;

use super::failure::Outcome;
use super::playback::{LOOK, Player};
use crate::script::{Label, Span, unknown};

/// From the screen's corner to a place in its title bar that covers no title.
const BAR: [i32; 2] = [560, 2];
/// No title reaches further below the pointer there.
const BAR_HEIGHT: i32 = 32;
/// How long Intuition may take to notice which item is pointed at.
const HIGHLIGHT: Span = Span::Frames(10);

/// A name without what users leave out.
fn plain(name: &str) -> String {
    name.trim().trim_end_matches(['.', '»', ' ']).to_lowercase()
}

/// The names as the menus spell them, or why they cannot be picked now. Each comes with the number
/// of readable entries beside it that hold it, as `Save As` holds `Save`, itself included.
fn look_up(machine: &Machine, names: &[String]) -> Result<Vec<(String, usize)>, String> {
    let mut entries = MenuEntry::strip(machine).ok_or("no active window has menus")?;
    let mut spelled: Vec<(String, usize)> = Vec::new();
    for name in names {
        let labelled = entries.iter().filter_map(|entry| Some((*entry, entry.label()?)));
        let labelled = Vec::from_iter(labelled);
        let labels = || labelled.iter().map(|(_, label)| label.trim());
        let found = labelled.iter().find(|(_, label)| label.trim() == name);
        let found =
            found.or_else(|| labelled.iter().find(|(_, label)| plain(label) == plain(name)));
        let (entry, label) = found.ok_or_else(|| {
            let what =
                spelled.last().map_or("a menu".into(), |(parent, _)| format!("in `{parent}`"));
            format!("{}\nthere are: {:?}", unknown(&what, name, labels()), Vec::from_iter(labels()))
        })?;
        if !entry.is_enabled() {
            return Err(format!("`{name}` is disabled"));
        }
        let holders = labelled.iter().filter(|it| it.0.is_enabled() && it.1.contains(label.trim()));
        spelled.push((label.trim().into(), holders.count()));
        entries = entry.children();
    }
    match &spelled[..] {
        [_, (item, _)] if !entries.is_empty() => {
            Err(format!("`{item}` has a submenu; name one of its items too"))
        }
        _ => Ok(spelled),
    }
}

impl Player<'_> {
    pub(super) fn pick_from_menu(&mut self, names: &[String]) -> Outcome {
        self.watch(LOOK, |player| Ok(look_up(player.machine(), names).ok()))?;
        let names = look_up(self.machine(), names).map_err(|cause| self.timed_out(cause))?;
        let corner = Intuition::of(self.machine()).unwrap_or_default().corner;
        let (bar, _) = self.steer([0, 1].map(|axis| Some(corner[axis] + BAR[axis])))?;

        let (mut parent, last) = (None::<Rectangle>, names.len() - 1);
        for (level, (text, count)) in names.into_iter().enumerate() {
            let label = Label { text, pattern: None, is_part: true, within: None };
            // The title bar may have shown a title's word in the same place before.
            let known = if level == 0 { Vec::new() } else { self.find(&label) };
            let label = match parent {
                Some(place) => self.point_at(place, level - 1).map(|()| label)?,
                None => {
                    self.set_button(Button::Right, true)?;
                    self.wait(HIGHLIGHT)?;
                    Label { within: Some([0, 0, 10_000, bar.y + BAR_HEIGHT].into()), ..label }
                }
            };
            // The entries are drawn one by one, and the right one may come last.
            let place = self.watch(2, |player| {
                let mut places = player.find(&label);
                places.retain(|place| !known.contains(place));
                Ok(places.first().copied().filter(|_| places.len() >= count))
            })?;
            let missing = || self.timed_out(format_args!("the menus do not show {:?}", label.text));
            parent = Some(place.ok_or_else(missing)?);
        }
        parent.map_or(Ok(()), |place| self.point_at(place, last))?;
        self.set_button(Button::Right, false)
    }

    /// Goes to the start of a text, one axis at a time, so as not to stray into another menu.
    fn point_at(&mut self, place: Rectangle, level: usize) -> Outcome {
        let (across, down) = ([Some(place.x + 4), None], [None, Some(place.centre()[1])]);
        let title = [across[0], Some(place.y)];
        for target in [&[title][..], &[down, across], &[across, down]][level] {
            self.steer(*target)?;
        }
        self.wait(HIGHLIGHT)
    }
}
