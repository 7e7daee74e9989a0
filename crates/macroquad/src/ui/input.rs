//! Translates miniquad's mouse, touch and key events into egui's.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

use crate::platform;

/// Function keys and arrows come as characters of this block on some systems.
const PRIVATE_USE: RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

#[derive(Default)]
pub struct Input {
    queue: VecDeque<Event>,
    pub modifiers: Modifiers,
    /// The finger that stands in for the mouse.
    finger: Option<u64>,
}

impl Input {
    /// The events for one frame.
    ///
    /// A press or a release gets a frame to itself. egui would otherwise miss a tap, or the end of
    /// a drag, that is shorter than a frame.
    pub fn take(&mut self) -> Vec<Event> {
        let is_button = |event: &Event| matches!(event, Event::PointerButton { .. });
        let count = match self.queue.iter().position(is_button) {
            Some(0) => 1,
            Some(events_before) => events_before,
            None => self.queue.len(),
        };
        self.queue.drain(..count).collect()
    }

    fn button(&mut self, pos: Pos2, pressed: bool) {
        let button = PointerButton::Primary;
        let modifiers = self.modifiers;
        self.queue.push_back(Event::PointerButton { pos, button, pressed, modifiers });
    }

    fn key(&mut self, code: KeyCode, mods: KeyMods, pressed: bool, repeat: bool) {
        // A modifier key's own event reports the modifiers as they were before it, so correct that.
        let held = |flag, keys: [KeyCode; 2]| if keys.contains(&code) { pressed } else { flag };
        let ctrl = held(mods.ctrl, [KeyCode::LeftControl, KeyCode::RightControl]);
        let logo = held(mods.logo, [KeyCode::LeftSuper, KeyCode::RightSuper]);
        let shift = held(mods.shift, [KeyCode::LeftShift, KeyCode::RightShift]);
        let alt = held(mods.alt, [KeyCode::LeftAlt, KeyCode::RightAlt]);
        let modifiers = Modifiers { alt, ctrl, shift, mac_cmd: logo, command: ctrl || logo };
        self.modifiers = modifiers;
        self.queue.extend(match code {
            KeyCode::C if pressed && modifiers.command => Some(Event::Copy),
            KeyCode::X if pressed && modifiers.command => Some(Event::Cut),
            KeyCode::V if pressed && modifiers.command => platform::clipboard().map(Event::Paste),
            // The two libraries give the keys that matter here the same names.
            _ => Key::from_name(&format!("{code:?}")).map(|key| Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat,
                modifiers,
            }),
        });
    }
}

fn position(x: f32, y: f32) -> Pos2 {
    Pos2::new(x, y) / super::pixels_per_point()
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.queue.push_back(Event::PointerMoved(position(x, y)));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        let delta = Vec2::new(x, y) * platform::POINTS_PER_WHEEL_UNIT;
        let unit = egui::MouseWheelUnit::Point;
        self.queue.push_back(Event::MouseWheel { unit, delta, modifiers: self.modifiers });
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.button(position(x, y), true);
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.button(position(x, y), false);
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let pos = position(x, y);
        self.queue.push_back(Event::Touch {
            device_id: egui::TouchDeviceId(0),
            id: id.into(),
            phase: match phase {
                TouchPhase::Started => egui::TouchPhase::Start,
                TouchPhase::Moved => egui::TouchPhase::Move,
                TouchPhase::Ended | TouchPhase::Cancelled => egui::TouchPhase::End,
            },
            pos,
            force: None,
        });
        match phase {
            TouchPhase::Started if self.finger.is_none() => {
                self.finger = Some(id);
                self.queue.push_back(Event::PointerMoved(pos));
                self.button(pos, true);
            }
            _ if self.finger != Some(id) => {}
            TouchPhase::Started | TouchPhase::Moved => {
                self.queue.push_back(Event::PointerMoved(pos));
            }
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.finger = None;
                self.button(pos, false);
                self.queue.push_back(Event::PointerGone);
            }
        }
    }

    /// miniquad's name for losing the focus.
    fn window_minimized_event(&mut self) {
        self.queue.push_back(Event::WindowFocused(false));
    }

    fn window_restored_event(&mut self) {
        self.queue.push_back(Event::WindowFocused(true));
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _repeat: bool) {
        // Ctrl with Alt is how Windows reports AltGr.
        let is_shortcut = (mods.ctrl && !mods.alt) || mods.logo;
        let is_function_key = PRIVATE_USE.contains(&character);
        if !character.is_control() && !is_shortcut && !is_function_key {
            self.queue.push_back(Event::Text(character.into()));
        }
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        self.key(code, mods, true, repeat);
    }

    fn key_up_event(&mut self, code: KeyCode, mods: KeyMods) {
        self.key(code, mods, false, false);
    }
}
