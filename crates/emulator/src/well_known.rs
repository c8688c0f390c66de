//! The extras that many programs need, and where their authors offer them.

use lorraine_media::tree::{self, fold};

/// An extra that many programs need.
#[derive(Debug, PartialEq, Eq)]
pub struct WellKnown {
    pub name: &'static str,
    /// Its place on the system volume.
    pub file: &'static str,
    /// The archive, and where its authors offer it.
    source: &'static str,
}

#[rustfmt::skip]
pub const WELL_KNOWN: [WellKnown; 12] = [
    known("MUI", "Libs/muimaster.library", "mui38usr.lha from Aminet's util/libs"),
    known("WHDLoad", "C/WHDLoad", "WHDLoad_usr.lha from whdload.de"),
    known("SKick", "Devs/Kickstarts/kick34005.A500.RTB", "skick346.lha from Aminet's util/boot"),
    known("AMOS", "Libs/AMOS.library", "AMOS Professional, which its author offers at github.com/AOZ-Studio"),
    known("ClassAct", "Libs/window.class", "ClassAct2Demo.lha from Aminet's dev/gui"),
    known("XPK", "Libs/xpkmaster.library", "xpk_User.lha from Aminet's util/pack"),
    known("XFD", "Libs/xfdmaster.library", "xfdmaster.lha from Aminet's util/pack"),
    known("Imploder", "Libs/explode.library", "imploder-4.0.lzh from Aminet's util/pack"),
    known("PTReplay", "Libs/ptreplay.library", "ptreplay66.lha from Aminet's mus/play"),
    known("BGUI", "Libs/bgui.library", "bgui.lha from Aminet's dev/gui"),
    known("Triton", "Libs/triton.library", "Triton from Aminet's dev/gui"),
    known("ixemul", "Libs/ixemul.library", "ixemul-48.0.lha from Aminet's util/libs"),
];

const fn known(name: &'static str, file: &'static str, source: &'static str) -> WellKnown {
    WellKnown { name, file, source }
}

impl WellKnown {
    /// The one that has a file of this name.
    pub fn with(name: &str) -> Option<&'static Self> {
        WELL_KNOWN.iter().find(|known| fold(tree::split(known.file).1) == fold(name))
    }
}

/// What to do about a well-known extra that a program lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExtraAdvice {
    pub(crate) extra: &'static WellKnown,
    /// Whether the user has added it, although this run does not use it.
    pub(crate) is_added: bool,
}

impl std::fmt::Display for ExtraAdvice {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let WellKnown { name, source, .. } = self.extra;
        match self.is_added {
            true => write!(f, "The extra {name} has one; a script names it with --extra {name}."),
            false => write!(f, "Get {source}, and add it with `lorraine extras add FILE`."),
        }
    }
}
