//! The Cave scene: a cave built one visible stage at a time.

mod draw;
mod model;
mod panel;
#[cfg(test)]
mod tests;
mod words;

use model::{Action, Model};
pub use model::{FILLS, SPEEDS, STEPS, Settings};

use crate::art::Gpu;
use crate::scene::Scene;
use crate::ui::{self, Lens};
use crate::words::Help;

pub struct CaveScene(Model);

impl CaveScene {
    pub fn new(settings: Settings, entropy: u64) -> Self {
        Self(Model::new(settings, entropy))
    }

    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }
}

impl Scene for CaveScene {
    fn tick(&mut self) {
        self.0.tick();
    }

    fn aspect(&self) -> f32 {
        let walls = &self.0.shown().walls;
        walls.width() as f32 / walls.height() as f32
    }

    fn help(&self) -> &'static Help {
        &words::HELP
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        for action in panel::controls(ui, &self.0) {
            self.0.apply(action);
        }
    }

    fn status(&mut self, ui: &mut egui::Ui) {
        draw::status(ui, &self.0);
    }

    fn board(&mut self, ui: &mut egui::Ui, gpu: &mut Gpu) {
        let lens = Lens::across(ui.max_rect(), self.0.shown().walls.width().into());
        for pointer in ui::pointer(ui, lens) {
            self.0.apply(Action::Pointer(pointer));
        }
        draw::board(ui, gpu, lens, &self.0);
    }
}
