//! Sorting what the user does: to Lorraine's commands, to the menu, or to the Amiga.

use super::commands::Command;
use super::main_loop::Window;
use super::pads::PadEvent;
use super::surface::Event;
use crate::settings::{Capture, Preference};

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
        let has_cd32_pad = self.game.as_ref().is_some_and(|game| game.run.config().cd32_pad);
        for event in self.pads.events(has_cd32_pad) {
            match (event, &mut self.menu) {
                (PadEvent::Command(command), _) => self.execute(command),
                (PadEvent::News(news), _) => self.status.say(news),
                (PadEvent::Moved(_, switches), Some(menu)) => menu.set_pad(switches),
                (PadEvent::Moved(player, switches), None) => {
                    self.controls.pads[player] = switches;
                    self.controls.follow_joysticks(self.preferences.ports());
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
            Event::KeyUp(key) => {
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
                let key = super::keymap::host_key(key, controls.keyboard.is_keypad);
                controls.keyboard.press(key, text, self.preferences.cursor_keys(), queue);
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
