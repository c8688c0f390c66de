//! Sorting what the user does: to Lorraine's commands, to the menu, or to the Amiga.

use lorraine_emulator::{Button, Switches};
use lorraine_frontend::{CursorKeys, HostKey};

use super::commands::Command;
use super::keymap;
use super::main_loop::Window;
use super::opening::Opening;
use super::pads::PadEvent;
use super::surface::Event;
use crate::settings::{Capture, Preference};

/// The keys that gamepads press are numbered from here, beyond the keyboard's.
const PAD_KEYS: u32 = 1000;

impl Window {
    /// Deals with all that has happened since the last call.
    pub(super) fn gather(&mut self) {
        for event in self.screen.surface.events() {
            match (self.shortcut(event), &mut self.menu) {
                (Some(commands), _) => {
                    commands.into_iter().for_each(|command| self.execute(command))
                }
                (None, Some(menu)) => {
                    let command = menu.handle(event);
                    self.after_menu(command);
                }
                (None, None) => self.pass_on(event),
            }
        }
        let files = self.screen.surface.take_dropped();
        if !files.is_empty() {
            self.execute(Command::Open(Opening { files, ..Opening::default() }));
        }
        // The menu has its own use for the buttons.
        let roles = if self.menu.is_some() { Default::default() } else { self.preferences };
        let has_cd32_pad = self.game.as_ref().is_some_and(|game| game.run.config().cd32_pad);
        for event in self.pads.events(has_cd32_pad, roles) {
            let controls = &mut self.controls;
            match (event, &mut self.menu) {
                (PadEvent::Command(command), _) => self.execute(command),
                (PadEvent::News(news), _) => self.status.say(news),
                (PadEvent::Moved(_, switches), Some(menu)) => menu.set_pad(switches),
                (_, Some(_)) => {}
                (PadEvent::Click(button, is_down), None) => {
                    controls.mouse.button(button, is_down, &mut controls.queue)
                }
                (PadEvent::Key(key, is_down), None) => {
                    let (id, switch) = (PAD_KEYS + u32::from(key.0), Switches::empty());
                    let (key, queue) =
                        (HostKey { id, key: Some(key), switch }, &mut controls.queue);
                    match is_down {
                        true => controls.keyboard.press(key, None, CursorKeys::Keys, queue),
                        false => controls.keyboard.release(id, queue),
                    }
                }
                (PadEvent::Moved(player, switches), None) => {
                    controls.pads[player] = switches;
                    controls.follow_joysticks(self.preferences.ports());
                }
            }
            self.follow_pad();
        }
        self.follow_pad();
    }

    fn follow_pad(&mut self) {
        if let Some(command) = self.menu.as_mut().and_then(|menu| menu.follow_pad()) {
            self.after_menu(command);
        }
    }

    fn after_menu(&mut self, command: Option<Command>) {
        if let (Some(game), Some(menu)) = (&mut self.game, &self.menu) {
            game.bookmark = menu.bookmark().unwrap_or(game.bookmark);
        }
        command.into_iter().for_each(|command| self.execute(command));
        self.screen.is_stale |= self.menu.as_mut().is_some_and(|menu| menu.take_changed());
    }

    /// While a script plays, the window can only be closed or made to fill the screen.
    pub(super) fn gather_while_watching(&mut self) {
        for event in self.screen.surface.events() {
            for command in self.shortcut(event).unwrap_or_default() {
                if matches!(command, Command::Quit | Command::Adjust(Preference::FullScreen, _)) {
                    self.execute(command);
                }
            }
        }
    }

    /// The commands in an event, or `None` if it is for the menu or the Amiga.
    fn shortcut(&mut self, event: Event) -> Option<Vec<Command>> {
        match event {
            Event::KeyDown(key, _) => self.shortcuts.press(key),
            Event::Pointer(place) => {
                self.pointer = place;
                None
            }
            Event::Button(Button::Left, true)
                if !self.screen.surface.is_captured()
                    && self.pointer.is_some_and(|it| self.screen.is_on_the_status_line(it)) =>
            {
                Some(vec![Command::Menu])
            }
            Event::KeyUp(key) => {
                self.controls.second_keys -= keymap::switch_of(key, 1, self.preferences);
                self.controls.keyboard.release(key as u32, &mut self.controls.queue);
                self.controls.follow_joysticks(self.preferences.ports());
                Some(self.shortcuts.release(key).into_iter().collect())
            }
            // Keys that come up in another window are never reported to this one.
            Event::FocusLost => {
                self.let_go();
                Some(self.shortcuts.release_all())
            }
            Event::Uncovered => {
                self.screen.is_stale = true;
                Some(Vec::new())
            }
            _ => None,
        }
    }

    /// Lets go of the Amiga's keys and buttons, and of the host's mouse.
    pub(super) fn let_go(&mut self) {
        self.controls.release_all(self.preferences.ports());
        self.screen.surface.capture(false);
        self.screen.surface.show_pointer(true);
        self.holds_mouse = false;
    }

    fn pass_on(&mut self, event: Event) {
        // What is done to an Amiga that stands still would all reach it at once.
        let is_paused = self.game.as_ref().is_none_or(|game| game.is_paused) || self.is_rewinding;
        let (controls, scaler) = (&mut self.controls, &self.screen.scaler);
        let queue = &mut controls.queue;
        match event {
            Event::KeyDown(key, text) => {
                let second = keymap::switch_of(key, 1, self.preferences);
                let axis = Switches::AXES.into_iter().find(|axis| axis.intersects(second));
                controls.second_keys = (controls.second_keys - axis.unwrap_or_default()) | second;
                if second.is_empty() {
                    let key = keymap::host_key(key, controls.keyboard.is_keypad, self.preferences);
                    controls.keyboard.press(key, text, self.preferences.cursor_keys(), queue);
                }
                controls.follow_joysticks(self.preferences.ports());
            }
            Event::Text(sign) => controls.keyboard.write(sign, queue),
            Event::Rolled(_) | Event::Pointer(_) | Event::Button(_, true) if is_paused => {}
            Event::Pointer(place) => {
                controls.mouse.move_to(place.map(|it| scaler.locate(it)), queue)
            }
            Event::Rolled(by) => {
                let counts = [0, 1].map(|axis| by[axis] as f32 * scaler.shrinkage(axis).min(1.0));
                controls.mouse.roll(counts, queue);
            }
            Event::Button(button, is_down) => {
                controls.mouse.button(button, is_down, queue);
                let is_needed = match self.preferences.capture() {
                    Capture::Automatic => controls.mouse.follower.intuition().is_none(),
                    capture => capture == Capture::Always,
                };
                if is_down && is_needed {
                    self.capture_mouse();
                }
            }
            _ => {}
        }
    }

    pub(super) fn capture_mouse(&mut self) {
        let surface = &mut self.screen.surface;
        if !surface.is_captured() {
            surface.capture(true);
            if surface.is_captured() {
                self.status.say("the Amiga has the mouse; F12 frees it");
            }
        }
    }
}
