//! The front end of the stealth game, which fills the window. It connects the controls, menus,
//! drawing, sound and save file to the rules in `cavelight_game`.

mod camera;
mod controls;
mod effects;
mod gamepad;
mod hud;
mod menus;
mod model;
mod run;
pub mod save;
mod stage;
mod store;
#[cfg(test)]
mod tests;
mod words;

use cavelight_game::Phase;
use controls::Controls;
use menus::Request;
pub use model::Settings;
use model::{Action, Model, Refusal, Screen};
use store::SaveStore;
#[cfg(not(target_arch = "wasm32"))]
pub use words::unreadable;

use crate::art::{Gpu, Transform};
use crate::document::Document;
use crate::platform;
use crate::scene::SceneId;
use crate::ui::{self, Shell};
use crate::words::{Language, Notice};

pub struct GameScreen {
    model: Model,
    controls: Controls,
    store: SaveStore,
    /// The digest of the run, once it has ended.
    final_digest: Option<u64>,
}

/// The game's document alone, which never touches the save.
#[cfg(any(test, feature = "fuzzing"))]
pub fn unsaved_document() -> impl Document {
    Model::new(Settings::default(), save::Save::default(), 0)
}

impl GameScreen {
    /// Loads the save. Also returns a message for the user if that could not be read.
    pub fn new(settings: Settings, entropy: u64) -> (Self, Option<Notice>) {
        let (store, notice) = SaveStore::open();
        let mut model = Model::new(settings, store.stored(), entropy);
        model.system_reduces_motion = platform::reduces_motion();
        (Self { model, controls: Controls::default(), store, final_digest: None }, notice)
    }

    pub fn settings(&self) -> &Settings {
        &self.model.settings
    }

    pub fn document(&mut self) -> &mut dyn Document {
        &mut self.model
    }

    /// The language that was last chosen in the app.
    pub fn language(&self) -> Option<Language> {
        Language::of_tag(self.model.save.language.as_deref()?)
    }

    pub fn choose_language(&mut self, chosen: Language) {
        self.model.save.language = Some(chosen.tag().into());
    }

    pub fn store_save_if_changed(&mut self) -> Option<Notice> {
        self.store.update(&mut self.model.save)
    }

    /// Opens the run in `text` as someone else's, unless a run is being played.
    pub fn open_shared(&mut self, text: &str) -> Result<(), Notice> {
        self.model.open_shared(text).map_err(|refusal| {
            let phrase = match refusal {
                Refusal::Unreadable(error) => words::unreadable(error),
                Refusal::StillPlaying => words::STILL_PLAYING,
            };
            Notice::error(|language| phrase.say(language).into())
        })
    }

    pub fn pause(&mut self) {
        self.model.apply(Action::Pause);
    }

    pub fn tick(&mut self) {
        self.model.tick();
    }

    /// Draws one frame, and takes its input.
    pub fn show(&mut self, ui: &mut egui::Ui, shell: &mut Shell, gpu: &mut Gpu) {
        /// The seconds of each frame that go to playing a run unseen, to continue it or to skip a floor.
        const REPLAY_TIME: f64 = 0.05;
        let deadline = platform::clock() + REPLAY_TIME;
        self.model.catch_up(|| platform::clock() < deadline);

        self.model.today = model::date(macroquad::miniquad::date::now());

        let screen = ui.max_rect();
        let time = ui.input(|input| input.time);
        let transform = camera::transform(screen, &self.model, time);
        self.controls.begin_frame(ui, self.model.is_in_play());
        stage::draw(screen, gpu, transform, &self.model, time);
        ui::record(ui, "board", screen, "");
        let panels = self.show_hud(ui, transform);
        self.record_state(ui);

        if ui::shortcut_once(ui, egui::Key::M) {
            self.model.apply(Action::Mute);
        }
        if let Some(request) = menus::show(ui, &self.model, shell, self.controls.device) {
            self.handle(request, shell);
        } else if self.model.is_in_play() {
            for action in self.controls.read(ui, transform, &self.model.game, &panels) {
                self.model.apply(action);
            }
        }
        for event in self.model.sounds.drain(..).filter(|_| !self.model.save.muted) {
            platform::play(event);
        }
    }

    /// Returns the parts of the screen that it covers, other than its buttons.
    fn show_hud(&self, ui: &egui::Ui, transform: Transform) -> Vec<egui::Rect> {
        let model = &self.model;
        let has_card = !model.game.is_over() && !matches!(model.game.phase, Phase::Choosing(_));
        if model.screen == Screen::Title || !has_card {
            return Vec::new();
        }
        let thief = transform.to_screen(model.game.thief.at);
        ui::record(ui, "note.thief", egui::Rect::from_pos(thief).expand(transform.scale), "");
        hud::captions(ui, model, transform);
        hud::floor_title(ui, &model.game);
        let mut panels = vec![hud::card(ui, &model.game)];
        if model.is_in_play() {
            hud::buttons(ui, &model.game, &self.controls);
            panels.extend(hud::hint(ui, model, self.controls.device, transform));
        }
        panels
    }

    /// Lists where a run that is standing still has got to, for the browser's tests to compare.
    fn record_state(&mut self, ui: &egui::Ui) {
        let game = &self.model.game;
        if self.model.screen == Screen::Paused {
            let standing = format_args!("{} {:?}", game.record.steps, game.thief.at);
            ui::record(ui, "note.run", ui.max_rect(), standing);
        }
        if game.is_over() {
            let digest = *self.final_digest.get_or_insert_with(|| game.digest());
            ui::record(ui, "note.digest", ui.max_rect(), format_args!("{digest:016x}"));
        } else {
            self.final_digest = None;
        }
    }

    fn handle(&mut self, request: Request, shell: &mut Shell) {
        match request {
            Request::Model(action) => {
                shell.open(SceneId::Game);
                self.model.apply(action);
            }
            Request::Scene(scene) => shell.open(scene),
            Request::Language => shell.switch_language(),
            Request::Work(command) => shell.request(command),
            Request::Paste => platform::request_paste(),
            Request::CopyLink => {
                platform::copy_game_link(self.model.seed());
                shell.notify(Notice::new(|language| words::LINK_COPIED.say(language).into()));
            }
            Request::CopyRun => {
                platform::copy(&self.model.game.record.to_string());
                shell.notify(Notice::new(|language| words::RUN_COPIED.say(language).into()));
            }
        }
    }
}
