//! The game's heads-up display: the card with the goal, the buttons, hints, and words over the world.
//! Sizes are in UI points. `ui::record` draws nothing: it lists an element for the browser tests.

mod buttons;
mod card;
mod messages;

pub use buttons::show as buttons;
pub use card::show as card;
use egui::{Align2, Color32, FontId, Pos2, Rect, Ui};
pub use messages::{captions, floor_title, hint};

/// `75` as `1:15`.
pub fn minutes_and_seconds(seconds: u32) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// Writes one line, with the point of it that `anchor` names at `at`.
pub fn write(ui: &Ui, at: Pos2, anchor: Align2, text: &str, size: f32, ink: Color32) -> Rect {
    ui.painter().text(at, anchor, text, FontId::proportional(size), ink)
}
