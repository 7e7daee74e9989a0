//! The app's tabs, and the trait through which it runs and draws a scene: one of the interactive demos
//! Cave, Sight and Life. A scene has a control panel, a status strip and a board (its main picture).

use crate::art::Gpu;
use crate::words::{self, Help, Notice, Phrase};

/// The length of one step of every model, in seconds.
pub const TICK: f64 = cavelight_game::TICK;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SceneId {
    #[default]
    Game,
    Cave,
    Sight,
    Life,
}

impl SceneId {
    /// Each tab's id, its label and its scene.
    pub const TABS: [(&str, Phrase, Self); 4] = [
        ("tab.game", words::GAME, Self::Game),
        ("tab.cave", words::CAVE, Self::Cave),
        ("tab.sight", words::SIGHT, Self::Sight),
        ("tab.life", words::LIFE, Self::Life),
    ];
}

/// A scene joins a model to the panel that sends it actions and the code that draws it.
pub trait Scene {
    /// Moves on by [`TICK`].
    fn tick(&mut self);
    /// The board's width over its height.
    fn aspect(&self) -> f32;
    fn help(&self) -> &'static Help;
    /// The caption shown under the board, if there is room.
    fn caption(&self) -> Phrase {
        self.help().look_for
    }
    /// Something that the scene has to tell the user, once.
    fn take_notice(&mut self) -> Option<Notice> {
        None
    }
    /// The controls.
    fn panel(&mut self, ui: &mut egui::Ui);
    /// The strip above the board.
    fn status(&mut self, ui: &mut egui::Ui);
    /// Takes the pointer's input on the board, and draws it.
    fn board(&mut self, ui: &mut egui::Ui, gpu: &mut Gpu);
}
