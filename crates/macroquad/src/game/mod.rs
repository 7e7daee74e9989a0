//! Dragon's Cave: a stealth game in which caves, light and Life are the rules. It has the whole screen.

pub mod bot;
mod controls;
mod draw;
mod effects;
mod hud;
mod menus;
mod model;
pub mod rules;
mod save;
#[cfg(test)]
mod tests;
mod words;

use controls::Controls;
use menus::Request;
pub use model::Settings;
use model::{Action, Model, Screen};
use rules::Record;
use save::{Save, Unreadable};

use crate::art::{Gpu, sound};
use crate::platform;
use crate::scene::SceneId;
use crate::ui::{self, Shell};
use crate::words::{Language, NOT_SAVED, Notice};

const LANGUAGES: [(&str, Language); 2] = [("en", Language::English), ("ko", Language::Korean)];

pub struct GameScreen {
    model: Model,
    controls: Controls,
    /// The save as it is in storage, or `None` if what is there must not be written over.
    stored: Option<Save>,
}

impl GameScreen {
    /// Also returns what there is to say about the save.
    pub fn new(settings: Settings, entropy: u64) -> (Self, Option<Notice>) {
        let kept = || (None, Some(Notice::error(|l| words::SAVE_KEPT.say(l).into())));
        let (stored, notice) =
            match platform::load().map(|bytes| bytes.map(|bytes| Save::read(&bytes))) {
                Ok(None) => (Some(Save::default()), None),
                Ok(Some(Ok(save))) => (Some(save), None),
                Ok(Some(Err(Unreadable::Damaged))) => platform::set_aside().map_or_else(
                    |_| kept(),
                    |name| {
                        (
                            Some(Save::default()),
                            Some(Notice::error(|l| words::SAVE_DAMAGED.fill(l, &[&name]))),
                        )
                    },
                ),
                Ok(Some(Err(Unreadable::Newer))) | Err(_) => kept(),
            };
        let model = Model::new(settings, stored.clone().unwrap_or_default(), entropy);
        (Self { model, controls: Controls::default(), stored }, notice)
    }

    pub fn settings(&self) -> &Settings {
        &self.model.settings
    }

    /// The language that was last chosen in the app.
    pub fn language(&self) -> Option<Language> {
        LANGUAGES
            .iter()
            .find(|(tag, _)| Some(*tag) == self.model.save.language.as_deref())
            .map(|&(_, language)| language)
    }

    pub fn choose_language(&mut self, chosen: Language) {
        self.model.save.language =
            LANGUAGES.iter().find(|(_, language)| *language == chosen).map(|&(tag, _)| tag.into());
    }

    /// Stores the save if it has changed.
    pub fn store(&mut self) -> Option<Notice> {
        let stored = self.stored.as_mut().filter(|stored| **stored != self.model.save)?;
        match platform::load().ok().flatten().map(|bytes| Save::read(&bytes)) {
            Some(Ok(other)) => self.model.save.merge(other),
            Some(Err(Unreadable::Newer)) => {
                self.stored = None;
                return Some(Notice::error(|l| words::SAVE_KEPT.say(l).into()));
            }
            _ => {}
        }
        stored.clone_from(&self.model.save);
        platform::store(&stored.to_json())
            .err()
            .map(|cause| Notice::error(|l| NOT_SAVED.fill(l, &[&cause])))
    }

    /// Shows the run that `text` records, unless one is being played. Returns whether it is a record.
    pub fn replay(&mut self, text: &str, shell: &mut Shell) -> bool {
        let Some(record) = Record::parse(text) else { return false };
        shell.open(SceneId::Game);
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
        if !is_running && self.model.screen != Screen::Title {
            ui::record(ui, "note.digest", ui.max_rect(), self.model.game.digest());
        }
        if menus::shortcut(ui, egui::Key::M) {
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
