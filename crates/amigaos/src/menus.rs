//! The menus of Intuition's active window.

use lorraine_hardware::Machine;

use crate::memory::Struct;
use crate::structures::intuition::*;

/// A menu, an item or a subitem.
#[derive(Clone, Copy)]
pub struct MenuEntry<'a> {
    entry: Struct<'a>,
    is_menu: bool,
}

impl<'a> MenuEntry<'a> {
    /// The menus in the title bar, if the active window has any.
    pub fn strip(machine: &'a Machine) -> Option<Vec<Self>> {
        let window = Struct::library(machine, "intuition.library")?.pointer(ACTIVE_WINDOW)?;
        window.pointer(MENU_STRIP)?;
        Some(Self::of_window(window))
    }

    pub(crate) fn of_window(window: Struct<'a>) -> Vec<Self> {
        window.chain(MENU_STRIP).map(|entry| Self { entry, is_menu: true }).collect()
    }

    /// The labels that lead to the item that is pointed at, while the menus are open.
    pub fn highlighted(machine: &'a Machine) -> Option<Vec<String>> {
        let lit = |parent: Self| parent.children().into_iter().find(|item| item.has(HIGHITEM));
        let (menu, item) = Self::strip(machine)?.into_iter().find_map(|it| Some((it, lit(it)?)))?;
        let subitem = if item.children().is_empty() { None } else { Some(lit(item)?) };
        let path = [menu, item].into_iter().chain(subitem);
        path.map(|entry| Some(entry.label()?.trim().into())).collect()
    }

    pub fn is_checked(self) -> bool {
        !self.is_menu && self.has(CHECKED)
    }

    /// Its text, unless it is a picture.
    pub fn label(self) -> Option<String> {
        match self.is_menu {
            true => self.entry.string(MENU_NAME),
            false => self.entry.pointer(ITEM_FILL).filter(|_| self.has(ITEM_TEXT))?.string(I_TEXT),
        }
    }

    pub fn is_enabled(self) -> bool {
        self.has(if self.is_menu { MENU_ENABLED } else { ITEM_ENABLED })
    }

    /// A menu's items, or an item's subitems.
    pub fn children(self) -> Vec<Self> {
        let entries = self.entry.chain(if self.is_menu { FIRST_ITEM } else { SUB_ITEM });
        entries.map(|entry| Self { entry, is_menu: false }).collect()
    }

    fn has(self, flag: u16) -> bool {
        self.entry.word(MENU_FLAGS).is_some_and(|flags| flags & flag != 0)
    }
}
