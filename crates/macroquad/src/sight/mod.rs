//! The Sight scene: a guard's light in a dark courtyard, or in a cave of lamps.

mod draw;
mod guard;
mod lamp;
mod model;
mod panel;
mod stopwatch;
#[cfg(test)]
mod tests;
mod tools;
mod words;
mod yard;

use model::{Action, Model};
pub use model::{FIELDS, RANGES, Settings};

use crate::art::{Gpu, theme};
use crate::scene::Scene;
use crate::ui::{self, Lens};
use crate::words::{Help, Phrase};

pub struct SightScene(Model);

impl SightScene {
    pub fn new(settings: Settings, entropy: u64) -> Self {
        Self(Model::new(settings, entropy))
    }

    pub fn settings(&self) -> &Settings {
        &self.0.settings
    }
}

impl Scene for SightScene {
    fn tick(&mut self) {
        self.0.tick();
    }

    fn aspect(&self) -> f32 {
        (yard::WORLD.x / yard::WORLD.y) as f32
    }

    fn help(&self) -> &'static Help {
        &words::HELP
    }

    fn caption(&self) -> Phrase {
        match (self.0.settings.shadows, self.0.settings.exact) {
            (false, _) => words::ABOUT_NO_SHADOWS,
            (true, true) => words::ABOUT_EXACT,
            (true, false) => words::HELP.look_for,
        }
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
        let lens = Lens::across(ui.max_rect(), self.0.yard.size.x);
        let reach = f64::from(theme::TOUCH / 2.0 / lens.scale);
        for pointer in ui::pointer(ui, lens) {
            self.0.apply(Action::Pointer { pointer, reach });
        }
        self.0.measure(crate::platform::clock);
        self.0.look();
        draw::board(ui, gpu, lens, &self.0);
    }
}
