//! Dragon's Cave: a stealth game in which caves, light and Life are the rules. It has the whole screen.

pub mod bot;
mod controls;
mod draw;
mod effects;
mod hud;
mod keeper;
mod menus;
mod model;
pub mod rules;
pub mod save;
#[cfg(test)]
mod tests;
mod words;

use controls::Controls;
use keeper::Keeper;
use menus::Request;
pub use model::Settings;
use model::{Action, Model, Screen};
use rules::Record;

use crate::art::{Gpu, sound};
use crate::platform;
use crate::scene::SceneId;
use crate::ui::{self, Shell};
use crate::words::{Language, Notice};

pub struct GameScreen {
    model: Model,
    controls: Controls,
    keeper: Keeper,
    /// Of the run while it stands still.
    digest: Option<String>,
}

impl GameScreen {
    /// Also returns what there is to say about the save.
    pub fn new(settings: Settings, entropy: u64) -> (Self, Option<Notice>) {
        let (keeper, save, notice) = Keeper::open();
        let model = Model::new(settings, save, entropy);
        (Self { model, controls: Controls::default(), keeper, digest: None }, notice)
    }

    pub fn settings(&self) -> &Settings {
        &self.model.settings
    }

    /// The language that was last chosen in the app.
    pub fn language(&self) -> Option<Language> {
        Language::of_tag(self.model.save.language.as_deref()?)
    }

    pub fn choose_language(&mut self, chosen: Language) {
        self.model.save.language = Some(chosen.tag().into());
    }

    /// Stores the save if it has changed.
    pub fn store(&mut self) -> Option<Notice> {
        self.keeper.store(&mut self.model.save)
    }

    /// Shows the run that `text` records, unless one is being played. Returns whether it is a record.
    pub fn replay(&mut self, text: &str, shell: &mut Shell) -> bool {
        let Some(record) = Record::parse(text) else { return false };
        shell.open(SceneId::Game);
        self.digest = None;
        if !self.model.replay(&record) {
            shell.notify(Notice::error(|l| words::STILL_PLAYING.say(l).into()));
        }
        true
    }

    pub fn pause(&mut self) {
        self.model.apply(Action::Pause);
    }

    pub fn tick(&mut self) {
        self.model.tick();
    }

    pub fn show(&mut self, ui: &mut egui::Ui, shell: &mut Shell, gpu: &mut Gpu) {
        let lens = draw::lens(ui.max_rect(), &self.model, ui.input(|input| input.time));
        let is_running = self.model.screen == Screen::Running && !self.model.game.is_over();
        self.controls.sense(ui);
        draw::world(ui, gpu, lens, &self.model);
        ui::record(ui, "board", ui.max_rect(), "");
        if self.model.screen != Screen::Title && !self.model.game.is_over() {
            hud::standing(ui, &self.model.game);
        }
        if is_running {
            hud::show(ui, &self.model, &self.controls);
        } else {
            self.controls.stick = None;
        }
        if is_running || self.model.screen == Screen::Title {
            self.digest = None;
        } else {
            let digest = self.digest.get_or_insert_with(|| self.model.game.digest());
            ui::record(ui, "note.digest", ui.max_rect(), digest);
        }
        if menus::is_struck(ui, egui::Key::M) {
            self.model.apply(Action::Mute);
        }
        if let Some(request) = menus::show(ui, &self.model) {
            self.grant(request, shell);
        } else if is_running {
            let actions = self.controls.read(ui, lens, self.model.game.thief.at);
            let has_left =
                ui.input(|input| input.events.contains(&egui::Event::WindowFocused(false)));
            actions
                .into_iter()
                .chain(has_left.then_some(Action::Pause))
                .for_each(|action| self.model.apply(action));
        }
        for event in
            std::mem::take(&mut self.model.sounds).into_iter().filter(|_| !self.model.save.muted)
        {
            platform::play(event as u32, || sound::wave(event));
        }
    }

    fn grant(&mut self, request: Request, shell: &mut Shell) {
        match request {
            Request::Model(action) => {
                shell.open(SceneId::Game);
                self.model.apply(action);
            }
            Request::Scene(scene) => shell.open(scene),
            Request::Language => shell.switch_language(),
            Request::CopyLink => {
                platform::copy_game_link(self.model.seed());
                shell.notify(Notice::new(|l| words::LINK_COPIED.say(l).into()));
            }
            Request::CopyRun => {
                platform::copy(&self.model.game.record.to_string());
                shell.notify(Notice::new(|l| words::RUN_COPIED.say(l).into()));
            }
        }
    }
}
