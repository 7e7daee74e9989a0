//! The interface that all scenes share, on egui.

mod board;
mod bridge;
mod input;
mod shell;
pub mod widgets;

pub use board::{Gesture, Lens, Pointer, gesture, pointer};
pub use bridge::Bridge;
use egui::{Context, Id, Rect, Ui};
pub use shell::Shell;

use crate::words::{Language, Phrase};

/// Something on the screen that can be worked or read. The web page gets a list of them.
#[derive(Clone, Debug)]
#[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only the page reads it"))]
pub struct Control {
    pub id: String,
    pub rect: Rect,
    /// The part of the screen in which it can show.
    pub clip: Rect,
    pub value: String,
    /// For a text field, its label.
    pub field: Option<&'static str>,
}

#[derive(Clone, Default)]
struct Frame {
    language: Language,
    controls: Vec<Control>,
}

fn with_frame<T>(context: &Context, action: impl FnOnce(&mut Frame) -> T) -> T {
    context.data_mut(|data| action(data.get_temp_mut_or_default(Id::NULL)))
}

pub fn begin_frame(context: &Context, language: Language) {
    with_frame(context, |frame| *frame = Frame { language, controls: Vec::new() });
}

/// The controls of the frame that has just been laid out.
pub fn controls(context: &Context) -> Vec<Control> {
    with_frame(context, |frame| std::mem::take(&mut frame.controls))
}

/// Text that was pasted outside any text field.
pub fn pasted(context: &Context) -> Option<String> {
    let text = |event: &egui::Event| match event {
        egui::Event::Paste(text) => Some(text.clone()),
        _ => None,
    };
    context.input(|input| input.events.iter().find_map(text)).filter(|_| !is_typing(context))
}

pub fn is_typing(context: &Context) -> bool {
    let focused = context.memory(egui::Memory::focused);
    focused.is_some_and(|id| egui::TextEdit::load_state(context, id).is_some())
}

/// Whether `key` went down as a shortcut: alone, and with no control holding the keyboard.
pub fn shortcut(ui: &Ui, key: egui::Key) -> bool {
    !ui.ctx().wants_keyboard_input()
        && ui.input(|input| input.modifiers.is_none() && input.key_pressed(key))
}

/// The way that the arrows, or W, A, S and D, are held.
pub fn steering(ui: &Ui) -> cavelight_core::Point {
    use egui::Key::{A, ArrowDown, ArrowLeft, ArrowRight, ArrowUp, D, S, W};
    let is_free = !is_typing(ui.ctx());
    let held = |keys: [egui::Key; 2]| {
        f64::from(is_free && ui.input(|input| keys.iter().any(|&key| input.key_down(key))))
    };
    (held([ArrowRight, D]) - held([ArrowLeft, A]), held([ArrowDown, S]) - held([ArrowUp, W])).into()
}

/// How much the interface is shrunk, so that even a tiny window has room for the layout.
pub fn zoom() -> f32 {
    const LEAST_WIDE: egui::Vec2 = egui::vec2(560.0, 320.0);
    const LEAST_TALL: egui::Vec2 = egui::vec2(320.0, 480.0);
    let size = egui::Vec2::from(macroquad::miniquad::window::screen_size())
        / crate::platform::pixel_ratio();
    (size / if size.x > size.y { LEAST_WIDE } else { LEAST_TALL }).min_elem().clamp(0.25, 1.0)
}

pub fn pixels_per_point() -> f32 {
    crate::platform::pixel_ratio() * zoom()
}

pub fn language(ui: &Ui) -> Language {
    with_frame(ui.ctx(), |frame| frame.language)
}

pub fn say(ui: &Ui, phrase: Phrase) -> &'static str {
    phrase.say(language(ui))
}

/// Adds to this frame's list of controls.
pub fn record(ui: &Ui, id: &str, rect: Rect, value: impl ToString) {
    record_as(ui, id, rect, value.to_string(), None);
}

fn record_as(ui: &Ui, id: &str, rect: Rect, value: String, field: Option<&'static str>) {
    let control = Control { id: id.into(), rect, clip: ui.clip_rect(), value, field };
    with_frame(ui.ctx(), |frame| frame.controls.push(control));
}
