//! The volume that the Amiga boots from when a program is started from the host drive.

use lorraine_guest::{START_COMMAND, kit};
use lorraine_media::checksums::Identity;
use lorraine_media::tree::{Attributes, Tree};

pub const NAME: &str = "System";
pub const ENV_ARCHIVE: &str = "Prefs/Env-Archive";
/// Where each extra is whole, for the assign of its name.
pub const EXTRAS: &str = "Extras";

/// Empty drawers.
pub fn drawers(paths: &[&str]) -> Tree {
    let mut tree = Tree::default();
    paths.iter().for_each(|path| _ = tree.add(path, Attributes::default(), None));
    tree
}

/// All that the Amiga sees while it boots. AmigaDOS makes its assigns to these drawers.
pub fn boot_files() -> Tree {
    let mut tree = drawers(&["C", "Devs", "Fonts", "L", "Libs", "S", ENV_ARCHIVE]);
    tree.add_file("C/Lorraine", START_COMMAND);
    tree.add_file("S/Startup-Sequence", b"C:Lorraine\n");
    tree
}

/// Its lowest layer.
pub fn kit_files(rom: Identity) -> Tree {
    let mut tree = Tree::default();
    let lacking = if rom.is_free() { &[] } else { kit::FOR_KICKSTARTS };
    for (paths, bytes) in kit::FILES.iter().chain(lacking) {
        paths.iter().for_each(|path| tree.add_file(path, bytes));
    }
    tree
}
