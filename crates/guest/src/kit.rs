//! The kit's files, which are the lowest layer of the system volume.

/// A built file under its own name, and under any further ones.
macro_rules! files {
    ($($path:literal $(| $alias:literal)*),* $(,)?) => {
        &[$((&[$path $(, $alias)*], include_bytes!(concat!("../kit/System/", $path)))),*]
    };
}

/// The paths of each file, and its contents.
#[rustfmt::skip]
pub static FILES: &[(&[&str], &[u8])] = files![
    "C/Assign",
    "C/Copy",
    "C/Delete",
    "C/Filenote",
    "C/IconX",
    "C/List" | "C/Dir",
    "C/MakeDir",
    "C/MultiView" | "C/More" | "C/AmigaGuide" | "Utilities/MultiView" | "Utilities/More",
    "C/Protect",
    "C/Rename",
    "C/SetPatch" | "C/AddBuffers" | "C/BindDrivers" | "C/FastMemFirst" | "C/FF" | "C/IPrefs"
        | "C/LoadWB" | "C/Mount" | "C/NoFastMem" | "C/SetClock" | "C/SetMap",
    "C/Type" | "C/Join",
    "C/Wait",
    "Devs/clipboard.device",
    "Devs/narrator.device",
    "Devs/parallel.device",
    "Devs/printer.device",
    "Devs/serial.device",
    "L/Port-Handler",
    "Libs/amigaguide.library",
    "Libs/arp.library",
    "Libs/asl.library",
    "Libs/commodities.library",
    "Libs/datatypes.library",
    "Libs/diskfont.library",
    "Libs/iff.library",
    "Libs/iffparse.library",
    "Libs/locale.library",
    "Libs/lowlevel.library",
    "Libs/mathieeedoubbas.library",
    "Libs/mathieeedoubtrans.library",
    "Libs/mathieeesingtrans.library",
    "Libs/mathtrans.library",
    "Libs/medplayer.library",
    "Libs/nonvolatile.library",
    "Libs/powerpacker.library",
    "Libs/req.library",
    "Libs/reqtools.library",
    "Libs/rexxsyslib.library",
    "Libs/translator.library",
];

/// Those that the built-in ROM and AROS have in themselves, and some Kickstarts do not.
pub static FOR_KICKSTARTS: &[(&[&str], &[u8])] =
    files!["C/Execute", "C/Run", "Libs/icon.library", "Libs/workbench.library"];
