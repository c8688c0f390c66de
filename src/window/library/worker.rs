//! The thread that reads the files and takes the pictures, so that the window never waits for it.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::entry::Entry;
use super::index::Index;
use super::pictures;
use super::scan::Scan;

/// How often the window is shown what has been found, and the index is written.
const NEWS_INTERVAL: Duration = Duration::from_secs(1);
const WRITING_INTERVAL: Duration = Duration::from_secs(15);
const NAP: Duration = Duration::from_millis(200);
const STACK_BYTES: usize = 8 << 20;

/// What the window and the thread leave for each other.
#[derive(Default)]
pub struct Board {
    /// All titles so far, by name, if there are new ones.
    pub entries: Option<Vec<Entry>>,
    /// What is going on, if that has changed.
    pub progress: Option<String>,
    /// The titles that are on the screen, whose pictures come first.
    pub shown: Vec<u64>,
    /// A game has the computer to itself.
    pub is_paused: bool,
}

/// The thread ends when this is dropped.
pub struct Worker(Arc<Mutex<Board>>);

impl Worker {
    pub fn start(folders: Vec<PathBuf>) -> Self {
        let board = Arc::<Mutex<Board>>::default();
        let other_end = Self(board.clone());
        let thread = thread::Builder::new().stack_size(STACK_BYTES);
        let _ = thread.spawn(move || {
            other_end.find_titles(&folders).inspect(|entries| other_end.take_pictures(entries));
        });
        Self(board)
    }

    pub fn board(&self) -> MutexGuard<'_, Board> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether the other end is still there.
    pub fn is_at_work(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    /// Waits out a pause.
    fn goes_on(&self) -> bool {
        while self.board().is_paused && self.is_at_work() {
            thread::sleep(NAP);
        }
        self.is_at_work()
    }

    fn show(&self, entries: &mut [Entry], progress: String) {
        entries.sort_by(|a, b| natord::compare_ignore_case(&a.name, &b.name));
        let (entries, mut board) = (entries.to_vec(), self.board());
        (board.entries, board.progress) = (Some(entries), Some(progress));
    }

    fn find_titles(&self, folders: &[PathBuf]) -> Option<Vec<Entry>> {
        let (mut index, mut scan, mut entries) = (Index::read(), Scan::default(), Vec::new());
        folders.iter().for_each(|folder| scan.walk(folder, 0, &mut index, &|| self.goes_on()));
        scan.holders.sort_by_key(|(key, _)| !index.knows(*key));
        let (mut shown, mut written) = (None::<Instant>, Instant::now());
        for (done, (key, file)) in scan.holders.iter().enumerate().take_while(|_| self.goes_on()) {
            if !index.knows(*key) && shown.is_none_or(|time| time.elapsed() > NEWS_INTERVAL) {
                self.show(&mut entries, format!("{} files to read", scan.holders.len() - done));
                shown = Some(Instant::now());
            }
            entries.extend(index.titles(*key, file));
            if written.elapsed() > WRITING_INTERVAL {
                index.write();
                written = Instant::now();
            }
        }
        // What is on a drive that is unplugged is kept for its return.
        if self.goes_on() && folders.iter().all(|folder| folder.is_dir()) {
            index.retain(|key| scan.seen.contains(&key));
            pictures::retain(&HashSet::from_iter(entries.iter().map(|entry| entry.key)));
        }
        index.write();
        self.show(&mut entries, String::new());
        log::debug!("the library has {} titles", entries.len());
        self.goes_on().then_some(entries)
    }

    fn take_pictures(&self, entries: &[Entry]) {
        let wanting =
            entries.iter().filter(|it| !it.is_damaged && !pictures::has_been_taken(it.key));
        let mut left: HashMap<u64, &Entry> = wanting.map(|entry| (entry.key, entry)).collect();
        let mut in_order = entries.iter().map(|entry| entry.key);
        while self.goes_on() {
            let shown = self.board().shown.clone();
            let next = shown.into_iter().chain(&mut in_order).find_map(|key| left.remove(&key));
            let progress = next.map(|_| format!("{} pictures to take", left.len() + 1));
            self.board().progress = Some(progress.unwrap_or_default());
            let Some(entry) = next else { break };
            pictures::take(entry, &|| self.goes_on());
        }
    }
}
