//! The Life scene: a board to draw on, and a library of patterns.

mod draw;
mod library;
mod model;
mod open;
mod panel;
#[cfg(test)]
mod tests;
mod words;

use library::Library;
use model::{Action, Model};
pub use model::{RATES, Settings};

use crate::art::Gpu;
use crate::scene::Scene;
use crate::ui::{self, Lens};
use crate::words::{Help, Notice};

pub struct LifeScene {
    model: Model,
    library: Library,
}

impl LifeScene {
    pub fn new(settings: Settings, entropy: u64) -> Self {
        Self { model: Model::new(settings, entropy), library: Library::new() }
    }

    pub fn settings(&self) -> &Settings {
        &self.model.settings
    }

    /// Opens a file, or pasted text if it has no name. The notice says how that went.
    pub fn open(&mut self, name: Option<&str>, bytes: &[u8]) -> Notice {
        open::open(&mut self.model, name, bytes)
    }

    fn apply(&mut self, actions: impl IntoIterator<Item = Action>) {
        actions.into_iter().for_each(|action| self.model.apply(action));
    }
}

impl Scene for LifeScene {
    fn tick(&mut self) {
        self.model.tick();
    }

    fn aspect(&self) -> f32 {
        model::FIRST_SIZE.0 as f32 / model::FIRST_SIZE.1 as f32
    }

    fn help(&self) -> &'static Help {
        &words::HELP
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        let actions = panel::controls(ui, &self.model);
        let picked = self.library.show(ui, self.model.ghost.as_ref().map(|ghost| ghost.entry));
        self.apply(actions.into_iter().chain(picked.map(Action::Pick)));
    }

    fn status(&mut self, ui: &mut egui::Ui) {
        let actions = panel::ghost_controls(ui, &self.model);
        draw::status(ui, &self.model);
        self.apply(actions);
    }

    fn board(&mut self, ui: &mut egui::Ui, gpu: &mut Gpu) {
        let lens = Lens::across(draw::frame(ui, &self.model), self.model.cells().width().into());
        self.apply(ui::pointer(ui, lens).into_iter().map(Action::Pointer));
        self.model.foresee();
        draw::board(ui, gpu, &self.model);
    }
}
