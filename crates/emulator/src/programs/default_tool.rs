//! Finding the tool that a project's icon names.

use lorraine_amigaos::names::file_part;
use lorraine_amigaos::volume::{Object, Volume};
use lorraine_media::icon::Icon;
use lorraine_media::tree::{self, fold};

use super::executables::{build_for, icon_of, spelt};
use super::ranking::rank;
use super::survey::Survey;

/// Where a default tool is looked for among the system's files.
const TOOL_DRAWERS: [&str; 4] = ["C", "Utilities", "Tools", "System"];
/// The default tools that show a text, for each of which `More` may stand in.
const VIEWERS: [&str; 8] =
    ["MORE", "MUCHMORE", "PPMORE", "LESS", "MOST", "MULTIVIEW", "AMIGAGUIDE", "ED"];

/// The executable that opens a file: its default tool, if that came with it, or else itself.
pub fn executable_of(volume: &Volume, path: String, cpu: u32) -> String {
    let tool = icon_of(volume, &path).filter(Icon::is_project).and_then(|icon| icon.default_tool);
    tool.and_then(|tool| beside_project(volume, &path, &tool, cpu)).map_or(path, |(tool, _)| tool)
}

/// A default tool that came with its project. Its path is from its author's disks, so whatever
/// ending of that leads somewhere, from the project's drawer or one above, will do.
pub fn beside_project(
    volume: &Volume,
    project: &str,
    tool: &str,
    cpu: u32,
) -> Option<(String, Object)> {
    let names: Vec<&str> =
        tree::names(tool.split_once(':').map_or(tool, |(_, path)| path)).collect();
    let endings = || (0..names.len()).map(|first| names[first..].join("/"));
    let drawers = std::iter::successors(Some(project), |path| {
        (!path.is_empty()).then(|| tree::split(path).0)
    });
    let near =
        drawers.skip(1).flat_map(|drawer| endings().map(move |ending| tree::join(drawer, &ending)));
    let anywhere = std::iter::once_with(|| rank(volume, &Survey::of(volume), (&[], None), cpu));
    let anywhere = anywhere.flatten().map(|found| found.path);
    let named = anywhere.filter(|path| fold(file_part(path)) == fold(file_part(tool)));
    let mut paths =
        near.filter_map(|path| build_for(volume, &spelt(volume, &path), cpu)).chain(named);
    paths
        .find_map(|path| volume.find(&path).map(|file| (path, file)))
        .filter(|(path, _)| fold(path) != fold(project))
}

/// One of the system's, or what stands in for it.
pub fn in_system(system: &Volume, tool: &str) -> Option<(String, Object)> {
    let name = file_part(tool);
    let stand_in = VIEWERS.contains(&fold(name).as_str()).then_some("More");
    let paths = [name]
        .into_iter()
        .chain(stand_in)
        .flat_map(|name| TOOL_DRAWERS.map(|drawer| tree::join(drawer, name)));
    paths
        .filter_map(|path| system.find(&path).map(|file| (path, file)))
        .find(|(.., file)| !file.is_drawer())
}
