//! A run with a player's controls, its picture and its sound.

use std::path::Path;

use lorraine_emulator::player::Player;
use lorraine_emulator::script::{Script, quoted_text};
use lorraine_emulator::{Action, Button, Key, Run, StateFile, Switches, Synthesiser, manuals};
use lorraine_frontend::crop::{Crop, pixel_aspect};
use lorraine_frontend::{Controls, CursorKeys, HostKey, Loading, Ports};
use lorraine_media::png::Image;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

const SAMPLE_RATE: u32 = 48_000;

#[wasm_bindgen]
pub struct Game {
    run: Run,
    controls: Controls,
    is_captured: bool,
    loading: Loading,
    synthesiser: Option<Synthesiser>,
    /// The frame that was last given out.
    shown: Image,
    crop: Crop,
}

impl Game {
    pub(crate) fn new(mut run: Run) -> Self {
        run.become_interactive();
        let (controls, loading, shown, crop) = Default::default();
        Self { run, controls, is_captured: false, loading, synthesiser: None, shown, crop }
    }

    /// Starts afresh after time has jumped.
    fn forget(&mut self) -> Result<(), JsError> {
        (self.synthesiser, self.loading) = Default::default();
        Ok(self.controls.forget(&mut self.run)?)
    }
}

/// Time, the picture and the sound.
#[wasm_bindgen]
impl Game {
    /// Runs a frame, and gives its length in milliseconds.
    pub fn advance(&mut self) -> Result<f64, JsError> {
        let (before, system) =
            (self.run.seconds(), self.run.intuition().filter(|_| !self.is_captured));
        self.controls.deliver(&mut self.run, system, &self.crop.part)?;
        self.run.advance()?;
        self.loading.follow(&self.run, self.controls.is_in_use());
        Ok(1000.0 * (self.run.seconds() - before))
    }

    /// Whether there is only a floppy to wait for.
    pub fn is_loading(&self) -> bool {
        self.loading.is_going_on() && self.loading.is_quiet()
    }

    /// Whether the Amiga's writes have been saved since the last call.
    pub fn has_saved(&mut self) -> bool {
        self.run.take_saved().is_some()
    }

    /// The last frame's sound, left and right in turn.
    pub fn sound(&mut self) -> Vec<f32> {
        let synthesiser =
            self.synthesiser.get_or_insert_with(|| self.run.new_synthesiser(SAMPLE_RATE));
        let samples = synthesiser.render(self.run.sound(), self.run.last_step().end);
        samples.as_flattened().iter().map(|&level| f32::from(level) / 32768.0).collect()
    }

    /// The part of the frame that is worth showing, as RGBA, unless that is as it was.
    pub fn picture(&mut self) -> Option<Vec<u8>> {
        let frame = self.run.frame();
        let is_new = [frame.width(), frame.height()] != [self.shown.width, self.shown.height]
            || (0..frame.height()).any(|y| frame.row(y) != self.shown.row(y));
        if is_new {
            self.shown.copy(frame.rows());
        }
        let screen = self.controls.mouse.follower.intuition().map(|it| it.part_of(frame));
        (self.crop.follow(&self.shown, is_new, screen) || is_new).then_some(())?;
        let [columns, rows] = self.crop.part.clone();
        let mut pixels = Vec::with_capacity(columns.len() * rows.len());
        for y in rows {
            let row = self.shown.row(y)[columns.clone()].iter();
            pixels.extend(row.map(|pixel| (pixel << 8 | 0xFF).to_be_bytes()));
        }
        Some(pixels.into_flattened())
    }

    /// How many pixels are in a row of that.
    pub fn width(&self) -> usize {
        self.crop.part[0].len()
    }

    /// A pixel's width over its height.
    pub fn pixel_aspect(&self) -> f64 {
        pixel_aspect([self.shown.width, self.shown.height])
    }

    /// JSON: what the page shows round the picture.
    pub fn status(&mut self) -> String {
        let (run, mouse) = (&self.run, &mut self.controls.mouse);
        // A captured mouse is given back once Intuition has moved its pointer again.
        self.is_captured &= !mouse.sees_a_move(run.intuition());
        let panel = run.panel();
        json!({
            "title": run.title(),
            "machine": run.description(),
            "follows": mouse.follower.intuition().is_some(),
            "isCaptured": self.is_captured,
            "hidesPointer": mouse.is_over_the_screen(),
            "power": panel.is_power_light_on,
            "drives": Vec::from_iter(panel.drives.iter().map(|drive| drive.0)),
            "disks": Value::from_iter(run.disks().map(|(name, drive)| json!({"name": name, "drive": drive}))),
            "hasEnded": run.has_ended(),
            "crash": run.crash().map(|report| report.crash.to_string()),
        })
        .to_string()
    }

    /// The text on the screen.
    pub fn text(&self) -> String {
        self.run.text().join("\n")
    }
}

/// The player's controls. Keys and switches have the names that they have in scripts.
#[wasm_bindgen]
impl Game {
    /// Presses the host's key of a number, which may write a character.
    pub fn press(&mut self, id: u32, key: &str, switch: &str, text: Option<char>) {
        let key = HostKey { id, key: Key::named(key), switch: switches(switch) };
        self.controls.keyboard.press(key, text, CursorKeys::Both, &mut self.controls.queue);
        self.controls.follow_joysticks(Ports::Usual);
    }

    pub fn release(&mut self, id: u32) {
        self.controls.keyboard.release(id, &mut self.controls.queue);
        self.controls.follow_joysticks(Ports::Usual);
    }

    pub fn release_all(&mut self) {
        self.controls.release_all(Ports::Usual);
    }

    /// Presses some keys together, and lets them go.
    pub fn strike(&mut self, keys: Vec<String>) {
        self.controls
            .queue
            .strike(&Vec::from_iter(keys.iter().filter_map(|name| Key::named(name))));
    }

    /// Closes these switches of the first or the second player's pad.
    pub fn set_pad(&mut self, player: usize, closed: &str) {
        self.controls.pads[player % 2] = switches(closed);
        self.controls.follow_joysticks(Ports::Usual);
    }

    /// Moves the host's pointer to so much of the picture's width and height.
    pub fn point(&mut self, across: f64, down: f64) {
        let place = [(across, 0), (down, 1)].map(|(share, axis)| {
            let part = &self.crop.part[axis];
            part.start as i32 + (share.clamp(-0.1, 1.1) * part.len() as f64) as i32
        });
        self.controls.mouse.move_to(Some(place), &mut self.controls.queue);
    }

    /// The host's pointer has left the picture.
    pub fn leave(&mut self) {
        self.controls.mouse.move_to(None, &mut self.controls.queue);
    }

    pub fn set_captured(&mut self, is_captured: bool) {
        self.is_captured = is_captured;
    }

    pub fn roll(&mut self, right: f32, down: f32) {
        self.controls.mouse.roll([right, down], &mut self.controls.queue);
    }

    /// Changes a button, numbered as the browser does.
    pub fn set_button(&mut self, number: usize, is_down: bool) {
        if let Some(&button) = [Button::Left, Button::Middle, Button::Right].get(number) {
            self.controls.mouse.button(button, is_down, &mut self.controls.queue);
        }
    }

    pub fn reset(&mut self) -> Result<(), JsError> {
        Ok(self.run.act(&Action::Reset)?)
    }

    /// Empties a drive, and puts in one of the status's disks if one is given.
    pub fn put_disk(&mut self, drive: usize, disk: Option<usize>) {
        if drive < self.run.panel().drives.len() && disk < Some(self.run.disks().count()) {
            self.run.put_disk(drive, disk);
        }
    }

    pub fn insert(&mut self, drive: usize, path: &str) -> Result<(), JsError> {
        Ok(self.run.act(&Action::Insert(drive, path.into()))?)
    }

    /// JSON: the active window's menus.
    pub fn menus(&self) -> String {
        let windows = self.run.screens().into_iter().flat_map(|screen| screen.windows);
        json!(Vec::from_iter(windows.filter(|it| it.is_active).flat_map(|it| it.menus))).to_string()
    }

    /// Picks from them with the mouse, as fast as the Amiga can be run.
    pub fn pick_from_menu(&mut self, names: Vec<String>) -> Result<(), JsError> {
        self.forget()?;
        let names = Vec::from_iter(names.iter().map(|name| quoted_text(name))).join(" ");
        let script =
            Script::parse(self.run.host(), &format!("menu {names} timeout 5s"), Path::new("menu"))?;
        let outcome = Player::new(&mut self.run).play(&script);
        self.forget().and(outcome.map_err(|failure| JsError::new(&failure.cause)))
    }

    /// JSON: the documents that came with it.
    pub fn manuals(&self) -> String {
        let page = |page: lorraine_media::document::Page| {
            let spans =
                page.spans.into_iter().map(|span| json!({"text": span.text, "link": span.link}));
            json!({"title": page.title, "spans": Value::from_iter(spans)})
        };
        let manual = |it: manuals::Manual| json!({"path": it.path, "pages": Value::from_iter(it.pages.into_iter().map(page))});
        Value::from_iter(manuals::of(&self.run).into_iter().map(manual)).to_string()
    }
}

/// Saves and states.
#[wasm_bindgen]
impl Game {
    /// Saves the disks now, although their writes have not settled.
    pub fn flush(&mut self) -> Result<(), JsError> {
        Ok(self.run.flush_saves()?)
    }

    /// The folder of its states, which is made if `claims`.
    pub fn state_folder(&self, claims: bool) -> Result<String, JsError> {
        claims.then(|| self.run.slots().claim()).transpose()?;
        Ok(self.run.slots().folder()?.to_string_lossy().into())
    }

    pub fn save_state(&mut self) -> Result<Vec<u8>, JsError> {
        Ok(self.run.save_state()?)
    }

    pub fn load_state(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        self.run.load_state_with_its_rom(&StateFile { path: name.into(), bytes })?;
        self.forget()
    }

    /// The small picture in a state, as a PNG.
    pub fn thumbnail_of(bytes: Vec<u8>) -> Option<Vec<u8>> {
        let image = StateFile { path: "".into(), bytes }.cover().ok()?.thumbnail.image()?;
        let mut png = Vec::new();
        image.write(&mut png).ok().map(|()| png)
    }
}

/// Those that are named, with `+` between them.
fn switches(names: &str) -> Switches {
    let all: Switches =
        names.split('+').filter_map(|it| Switches::from_name(&it.to_uppercase())).collect();
    all - Switches::AXES.into_iter().filter(|axis| all.contains(*axis)).collect()
}
