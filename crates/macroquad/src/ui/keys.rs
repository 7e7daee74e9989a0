//! Reads the keyboard outside text fields: shortcuts, steering keys and pasted text.

use cavelight_core::Point;
use egui::{Context, Event, Key, Ui};

/// Whether a text field has the keyboard.
pub fn is_typing(context: &Context) -> bool {
    let focused = context.memory(egui::Memory::focused);
    focused.is_some_and(|id| egui::TextEdit::load_state(context, id).is_some())
}

/// Text that was pasted outside any text field.
pub fn pasted(context: &Context) -> Option<String> {
    if is_typing(context) {
        return None;
    }
    let text = |event: &Event| match event {
        Event::Paste(text) => Some(text.clone()),
        _ => None,
    };
    context.input(|input| input.events.iter().find_map(text))
}

/// Whether `key` was pressed as a shortcut: with no modifiers, and while no widget has the focus.
pub fn shortcut(ui: &Ui, key: Key) -> bool {
    !ui.ctx().wants_keyboard_input()
        && ui.input(|input| input.modifiers.is_none() && input.key_pressed(key))
}

/// The same as [`shortcut`], but holding the key does not count again.
pub fn shortcut_once(ui: &Ui, key: Key) -> bool {
    let is_first_press = |event: &Event| match *event {
        Event::Key { key: pressed, pressed: true, repeat: false, .. } => pressed == key,
        _ => false,
    };
    shortcut(ui, key) && ui.input(|input| input.events.iter().any(is_first_press))
}

/// The direction in which the arrows, or W, A, S and D, are held. Each part is −1, 0 or 1.
pub fn steering(ui: &Ui) -> Point {
    if is_typing(ui.ctx()) {
        return Point::default();
    }
    let held = |arrow: Key, letter: Key| {
        f64::from(ui.input(|input| input.key_down(arrow) || input.key_down(letter)))
    };
    let x = held(Key::ArrowRight, Key::D) - held(Key::ArrowLeft, Key::A);
    let y = held(Key::ArrowDown, Key::S) - held(Key::ArrowUp, Key::W);
    Point::new(x, y)
}
