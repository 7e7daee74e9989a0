//! Turns a gamepad into steering and key presses, so that play and the menus need not know of it.

use cavelight_core::Point;
use egui::{Event, FocusDirection, Key, Modifiers, Ui};

use crate::platform;

/// A stick that is pushed less than this share of the way is at rest.
const DEAD_ZONE: f64 = 0.3;

// The buttons' numbers in the W3C's standard layout, under their names on an Xbox pad.
const A: u32 = 0;
const B: u32 = 1;
const X: u32 = 2;
const Y: u32 = 3;
const START: u32 = 9;
const UP: u32 = 12;
const DOWN: u32 = 13;
const LEFT: u32 = 14;
const RIGHT: u32 = 15;

const KEYS_IN_PLAY: [(u32, Key); 5] =
    [(A, Key::Space), (X, Key::E), (B, Key::F), (Y, Key::Tab), (START, Key::Escape)];
const KEYS_IN_MENUS: [(u32, Key); 4] =
    [(A, Key::Enter), (B, Key::Escape), (Y, Key::Escape), (START, Key::Escape)];

#[derive(Default)]
pub struct Gamepad {
    /// The buttons that are down, a bit for each.
    held: u32,
    /// Where the stick or the D-pad points, or zero.
    pub steering: Point,
}

impl Gamepad {
    /// Adds this frame's presses to egui's input. Returns whether the pad is being used.
    pub fn poll(&mut self, ui: &Ui, is_in_play: bool) -> bool {
        let (stick, held) = platform::gamepad();
        let is_down = |buttons: u32, button: u32| buttons & (1 << button) != 0;
        let pressed = held & !self.held;
        self.held = held;

        let axis = |less, more| f64::from(is_down(held, more)) - f64::from(is_down(held, less));
        let was_at_rest = self.steering == Point::ZERO;
        let cross = Point::new(axis(LEFT, RIGHT), axis(UP, DOWN));
        self.steering = if stick.length() > DEAD_ZONE { stick } else { cross };
        if !is_in_play && was_at_rest && self.steering != Point::ZERO {
            let is_onward = self.steering.x + self.steering.y > 0.0;
            let direction = if is_onward { FocusDirection::Next } else { FocusDirection::Previous };
            ui.memory_mut(|memory| memory.move_focus(direction));
        }

        let keys: &[_] = if is_in_play { &KEYS_IN_PLAY } else { &KEYS_IN_MENUS };
        for &(_, key) in keys.iter().filter(|(button, _)| is_down(pressed, *button)) {
            let modifiers = Modifiers::NONE;
            let press =
                Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
            ui.input_mut(|input| input.events.push(press));
        }
        held != 0 || self.steering != Point::ZERO
    }
}
