//! What has changed in Lorraine's folder since the browser's storage was last told.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use lorraine_emulator::Host;
use lorraine_storage::Kind;
use serde_json::{Value, json};

pub const HOME: &str = "/lorraine";
/// What the user would miss.
pub const KEPT_FOLDERS: [&str; 5] = ["saves", "states", "backups", "roms", "extras"];

/// When each file was last changed, by its path from Lorraine's folder. A folder's ends in a slash.
#[derive(Default)]
pub struct Mirror(BTreeMap<String, (Option<SystemTime>, Option<SystemTime>)>);

impl Mirror {
    /// Each path that is new or different with its time in milliseconds, and each that has gone.
    pub fn changes(&mut self, host: &Host) -> Vec<Value> {
        let mut pending = Vec::from_iter(
            KEPT_FOLDERS.iter().flat_map(|it| host.paths_in(&Path::new(HOME).join(it))),
        );
        let mut now = BTreeMap::new();
        while let Some(path) = pending.pop() {
            let Ok(metadata) = host.metadata(&path) else { continue };
            let name = path.strip_prefix(HOME).unwrap_or(&path).to_string_lossy();
            if metadata.kind == Kind::Folder {
                now.insert(format!("{name}/"), (None, None));
                pending.extend(host.paths_in(&path));
            } else if !is_half_written(&path) {
                now.insert(name.into(), (metadata.changed, metadata.modified));
            }
        }
        let gone = self.0.keys().filter(|path| !now.contains_key(*path));
        let changed = now.iter().filter(|(path, times)| self.0.get(*path) != Some(times));
        let changed = changed.map(|(path, (_, modified))| {
            let time =
                modified.and_then(|at| at.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
            json!({"path": path, "modified": time.as_millis() as f64})
        });
        let changes = gone.map(|path| json!({"path": path})).chain(changed).collect();
        self.0 = now;
        changes
    }
}

fn is_half_written(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b".tmp"))
        && path.extension().is_some_and(|extension| extension == "lorraine")
}
