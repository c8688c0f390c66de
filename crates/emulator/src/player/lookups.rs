//! The steps that look into the Amiga, rather than at its picture: gadgets and memory.

use lorraine_amigaos::windows::{self, Gadget};
use lorraine_media::Rectangle;

use super::failure::{Failure, FailureKind, Outcome};
use super::playback::{LOOK, Player};
use crate::script::{Address, unknown};

/// A label without what users leave out.
fn plain(label: &str) -> String {
    label.replace('_', "").trim_end_matches(['.', ':', ' ']).to_lowercase()
}

impl Player<'_> {
    /// Those that show, with the active window's first.
    fn gadgets(&mut self) -> Vec<Gadget> {
        let machine = self.run.machine();
        let screens = windows::screens(machine, self.reader.texts(machine));
        let mut windows = Vec::from_iter(screens.into_iter().flat_map(|screen| screen.windows));
        windows.sort_by_key(|window| !window.is_active);
        windows.into_iter().flat_map(|it| it.gadgets).filter(|it| it.area.is_some()).collect()
    }

    /// Waits until a gadget of this label, kind or number can be used, and gives its middle.
    pub(super) fn wait_for_gadget(&mut self, name: &str) -> Outcome<[i32; 2]> {
        let find = |gadgets: &[Gadget]| {
            let by_label =
                gadgets.iter().find(|it| it.label.as_deref().map(plain) == Some(plain(name)));
            let is_otherwise = |it: &&Gadget| it.kind == name || name.parse() == Ok(it.id);
            by_label.or_else(|| gadgets.iter().find(is_otherwise)).cloned()
        };
        let area = self.watch(LOOK, |player| {
            Ok(find(&player.gadgets()).filter(|it| it.is_enabled).and_then(|it| it.area))
        })?;
        area.map(|area| Rectangle::from(area).centre()).ok_or_else(|| {
            let gadgets = self.gadgets();
            let labels =
                Vec::from_iter(gadgets.iter().map(|it| it.label.as_deref().unwrap_or(it.kind)));
            self.timed_out(match find(&gadgets) {
                Some(_) => format!("the gadget `{name}` is disabled"),
                None => {
                    format!("{}\nthere are: {labels:?}", unknown("a gadget", name, labels.clone()))
                }
            })
        })
    }

    pub(super) fn wait_for_memory(
        &mut self,
        Address { symbol, offset }: &Address,
        wanted: &[u8],
    ) -> Outcome {
        if let Some(name) = symbol
            && !self.run.symbol_names().any(|it| it == name || it.strip_prefix('_') == Some(name))
        {
            let cause = unknown("a symbol of the program", name, self.run.symbol_names());
            return Err(Failure::of(FailureKind::BadInput, cause));
        }
        let read = |player: &Self| {
            let base = symbol.as_ref().map_or(Some(0), |name| player.run.address_of(name))?;
            let addresses = (base.checked_add(*offset)?..=u32::MAX).take(wanted.len());
            addresses.map(|address| player.run.peek(address)).collect::<Option<Vec<u8>>>()
        };
        let found = self.watch(1, |player| Ok(read(player).filter(|bytes| bytes == wanted)))?;
        let hex = |bytes: &[u8]| String::from_iter(bytes.iter().map(|byte| format!("{byte:02x}")));
        found.map(drop).ok_or_else(|| {
            self.timed_out(match read(self) {
                Some(bytes) => format!("the memory holds ${}, not ${}", hex(&bytes), hex(wanted)),
                None => "there is no memory there".into(),
            })
        })
    }
}
