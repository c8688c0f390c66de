//! Packages for WHDLoad, which is an extra. A slave is started as a project whose tool is WHDLoad.

use lorraine_amigaos::volume::Volume;
use lorraine_media::checksums::Identity;
use lorraine_media::icon::{self, Icon};
use lorraine_media::tree::{self, Tree, fold};
use lorraine_media::{SIZE_LIMIT, slave};

use super::executables::icon_of;
use crate::extras;
use crate::host::Host;
use crate::roms::{self, LoadedRom};

pub const TOOL: &str = "WHDLoad";
const KICKSTARTS: &str = "Devs/Kickstarts";

/// The names under which slaves look for Kickstarts, and the version in Lorraine's name for each.
const IMAGES: [(&str, &str); 7] = [
    ("kick33180.A500", "(33.180, A500)"),
    ("kick34005.A500", "(34.5, A500)"),
    ("kick37175.A500", "(37.175, A500+)"),
    ("kick39106.A1200", "(39.106, A1200)"),
    ("kick40063.A600", "(40.63, A500)"),
    ("kick40068.A1200", "(40.68, A1200)"),
    ("kick40068.A4000", "(40.68, A4000)"),
];

/// The slave that a file is, or that its icon starts.
pub fn slave_of(volume: &Volume, path: &str) -> Option<String> {
    let is_slave = |path: &String| {
        let head = volume.find(path).and_then(|file| file.read(0, 2048).ok());
        head.is_some_and(|head| {
            lorraine_media::hunk::has_header(&head) && slave::header(&head).is_some()
        })
    };
    let (drawer, name) = tree::split(path);
    let named = || {
        let icon = icon_of(volume, path).filter(|icon| {
            icon.default_tool.as_ref().is_some_and(|tool| fold(tool).ends_with(&fold(TOOL)))
        })?;
        let value =
            |text: &String| Some(fold(text).strip_prefix("SLAVE=")?.trim_matches('"').to_owned());
        let name = icon.tool_types.iter().find_map(value).unwrap_or(format!("{name}.slave"));
        Some(tree::join(drawer, &name))
    };
    Some(path.to_owned()).filter(is_slave).or_else(|| named().filter(is_slave))
}

/// The icon to start a slave with: that of the project which was named or which starts it, if any.
pub fn icon_for(volume: &Volume, path: &str, slave: &str) -> Icon {
    let (drawer, name) = tree::split(slave);
    let projects = volume.list(drawer).filter_map(|file| {
        Some(tree::join(drawer, fold(&file.name).strip_suffix(&fold(icon::SUFFIX))?))
    });
    let starts_it =
        |project: &String| slave_of(volume, project).is_some_and(|it| fold(&it) == fold(slave));
    let own = [path.into()]
        .into_iter()
        .chain(projects)
        .filter(starts_it)
        .find_map(|it| icon_of(volume, &it));
    let mut icon = Icon::for_tool(TOOL);
    icon.tool_types = own.map_or(vec!["PRELOAD".into()], |own| own.tool_types);
    icon.set_tool_type(&format!("SLAVE={name}"));
    // WHDLoad would hold saves back until its quit key, and closing the window would lose them.
    icon.set_tool_type("NOWRITECACHE");
    icon
}

/// The Kickstarts that a slave wants, from the user's ROMs.
pub fn kickstarts(host: &Host, wanted: &[String]) -> Tree {
    let mut tree = Tree::default();
    for found in if wanted.is_empty() { Vec::new() } else { roms::search(host) } {
        let Identity::Kickstart(known) = found.identity else { continue };
        let image = IMAGES.iter().find(|(_, version)| known.name.ends_with(version));
        if let (Some((name, _)), Ok(rom)) = (image, LoadedRom::of_files(host, found.files)) {
            tree.add_file(&tree::join(KICKSTARTS, name), &rom.images.main);
        }
    }
    tree
}

/// The Kickstarts of which a slave wants one.
pub fn kickstarts_wanted(volume: &Volume, slave: &str) -> Vec<String> {
    let file = volume.find(slave).and_then(|file| file.read(0, SIZE_LIMIT as u64).ok());
    slave::kickstarts(&file.unwrap_or_default())
}

/// What the system lacks for a slave that wants one of these, and the remedy.
pub fn missing_part(host: &Host, system: &Volume, wanted: &[String]) -> Option<(String, String)> {
    let has = |name: &String| system.find(&tree::join(KICKSTARTS, name)).is_some();
    let Some(image) = wanted.iter().find(|name| has(name)) else {
        let cause = format!("its slave needs the Kickstart image {}", wanted.first()?);
        return Some((
            cause,
            "Put that Kickstart into the folder that `lorraine rom list` names.".into(),
        ));
    };
    let table = format!("{image}.RTB");
    let remedy = extras::advice(host, "kick34005.A500.RTB")?.to_string();
    (!has(&table)).then(|| (format!("its slave needs the relocation table {table}"), remedy))
}
