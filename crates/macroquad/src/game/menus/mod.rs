//! The game's menus, drawn with egui. Each returns a request for the button that was pressed, if any.

mod card;
mod map;
mod pages;
mod pause;
mod replay;
mod results;
mod title;

use card::card;
pub use card::{SHORT_SCREEN, is_beside};
use cavelight_game::Phase;
use egui::Ui;

use super::controls::Device;
use super::model::{Action, Model, Page, Screen};
use crate::scene::SceneId;
use crate::ui::{Access, Command, Shell};

/// Seconds from the end of a floor or a run until its menu appears.
const RESULT_DELAY: f64 = 1.0;

/// A change to the model, or a request for the app: another scene or language, the clipboard, or
/// Undo, Redo or Share.
pub enum Request {
    Model(Action),
    Scene(SceneId),
    Language,
    Work(Command),
    Paste,
    CopyLink,
    CopyRun,
}

impl Request {
    fn access(&self) -> Option<Access> {
        match self {
            Self::Paste => Some(Access::Paste),
            Self::CopyLink | Self::CopyRun | Self::Work(Command::Share) => Some(Access::Copy),
            _ => None,
        }
    }
}

pub fn show(ui: &mut Ui, model: &Model, shell: &Shell, device: Device) -> Option<Request> {
    let has_result = model.game.phase_time > RESULT_DELAY;
    match (model.screen, model.page) {
        (Screen::Title | Screen::Paused, Page::Best) => card(ui, |ui| pages::best(ui, model)),
        (Screen::Title | Screen::Paused, Page::Controls) => {
            card(ui, |ui| pages::controls(ui, device))
        }
        (Screen::Title, Page::OldRun(ending)) => card(ui, |ui| pages::old_run(ui, model, ending)),
        (Screen::Paused, Page::Map) => map::show(ui, &model.game),
        (Screen::Title, _) => {
            card(ui, |ui| card::undo_corners(ui, shell).or(title::show(ui, model, device)))
        }
        (Screen::Paused, _) => {
            card(ui, |ui| card::undo_corners(ui, shell).or(pause::show(ui, model, device)))
        }
        _ if model.game.is_over() && has_result => card(ui, |ui| results::ending(ui, model)),
        (Screen::Watching, _) => replay::bar(ui, model),
        (Screen::Running, _) => match model.game.phase {
            Phase::Choosing(offer) if has_result => {
                card(ui, |ui| results::descent(ui, model, offer))
            }
            _ => None,
        },
    }
}
