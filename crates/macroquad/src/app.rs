//! The app's frame loop: input, fixed-timestep updates, layout and drawing. The app shows either the
//! game or one of three demo scenes (Cave, Sight, Life), and mirrors its settings in the page's URL.

use std::fmt::Display;

use cavelight_game::Record;

use crate::art::Gpu;
use crate::platform::{self, Incoming, Start};
use crate::random::Random;
use crate::scene::{Scene, SceneId, TICK};
use crate::settings::Settings;
use crate::ui::{self, Bridge, Shell};
use crate::words::{self, Language, Notice, Phrase};
use crate::{cave, game, life, sight};

/// The most seconds simulated in one frame, after a stall. The frame time is also clamped at 0, since
/// the system clock can go backwards.
const MAX_FRAME_TIME: f64 = 0.25;

struct Scenes {
    cave: cave::CaveScene,
    sight: sight::SightScene,
    life: life::LifeScene,
}

impl Scenes {
    fn get(&mut self, id: SceneId) -> Option<&mut dyn Scene> {
        match id {
            SceneId::Game => None,
            SceneId::Cave => Some(&mut self.cave),
            SceneId::Sight => Some(&mut self.sight),
            SceneId::Life => Some(&mut self.life),
        }
    }
}

pub struct App {
    gpu: Gpu,
    bridge: Bridge,
    shell: Shell,
    scenes: Scenes,
    game: game::GameScreen,
    /// The language if the URL names none: the one last chosen, or else the system's.
    default_language: Language,
    /// Time that has passed and is not yet a whole tick.
    lag: f64,
    /// The settings last written to the page's URL.
    in_address: Settings,
}

impl App {
    pub fn new(start: Start) -> Self {
        let (settings, mut notices) = Settings::from_query(&start.query);
        let milliseconds = macroquad::miniquad::date::now() * 1000.0;
        let mut random = Random::new(milliseconds as u64);
        let scenes = Scenes {
            cave: cave::CaveScene::new(settings.cave.clone(), random.next_u64()),
            sight: sight::SightScene::new(settings.sight.clone(), random.next_u64()),
            life: life::LifeScene::new(settings.life.clone(), random.next_u64()),
        };
        let (game, save_notice) = game::GameScreen::new(settings.game.clone(), random.next_u64());
        notices.extend(save_notice);
        let mut app = Self {
            gpu: Gpu::new(),
            bridge: Bridge::new(),
            shell: Shell::new(settings.scene, settings.language, notices),
            scenes,
            default_language: game.language().unwrap_or(Language::of_locale(&start.locale)),
            game,
            lag: 0.0,
            in_address: settings,
        };
        if let Some(file) = start.file {
            app.receive(file);
        }
        app
    }

    pub fn frame(&mut self) {
        for incoming in platform::poll() {
            self.receive(incoming);
        }
        let language = self.shell.language.unwrap_or(self.default_language);
        let input = self.bridge.take_input();
        self.gpu.begin(input.screen_rect.unwrap_or(egui::Rect::NOTHING), ui::pixels_per_point());

        let mut scene = self.scenes.get(self.shell.scene);
        self.lag += f64::from(macroquad::time::get_frame_time()).clamp(0.0, MAX_FRAME_TIME);
        while self.lag >= TICK {
            self.lag -= TICK;
            match &mut scene {
                Some(scene) => scene.tick(),
                None => self.game.tick(),
            }
        }

        let mut pasted = None;
        let context = self.bridge.context();
        let output = context.run(input, |context| {
            ui::begin_frame(context, language);
            pasted = ui::pasted(context);
            match &mut scene {
                Some(scene) => self.shell.show(context, *scene, &mut self.gpu),
                None => self
                    .shell
                    .show_alone(context, |ui, shell| self.game.show(ui, shell, &mut self.gpu)),
            }
        });
        if let Some(chosen) = self.shell.take_choice(language) {
            self.game.choose_language(chosen);
        }
        let scene_notice = scene.and_then(Scene::take_notice);
        let save_notice = self.game.store_save_if_changed();
        if let Some(notice) = scene_notice.or(save_notice) {
            self.shell.notify(notice);
        }
        self.bridge.finish(output, &mut self.gpu);
        platform::end_frame(&ui::take_controls(&context), language);
        if let Some(text) = pasted {
            self.paste(&text);
        }
        self.update_address();
    }

    fn receive(&mut self, incoming: Incoming) {
        match incoming {
            Incoming::File { name, bytes } => self.open_pattern(Some(&name), &bytes),
            Incoming::Pasted(text) => self.paste(&text),
            Incoming::NotStored(cause) => self.show_error(words::NOT_SAVED, &[&cause]),
            Incoming::NotCopied => self.show_error(words::NOT_COPIED, &[]),
            Incoming::Unreadable { name, cause } => {
                self.show_error(words::UNREADABLE, &[&name, &cause]);
            }
        }
    }

    /// Handles pasted text: Life cells copied in this app, a recorded game, or any Life pattern.
    fn paste(&mut self, text: &str) {
        if self.shell.scene == SceneId::Life && self.scenes.life.is_own_copy(text) {
            self.scenes.life.paste_own_copy();
        } else if let Some(record) = Record::parse(text) {
            self.game.replay(&record, &mut self.shell);
        } else if text.is_empty() {
            self.show_error(words::NO_CLIPBOARD, &[]);
        } else {
            self.open_pattern(None, text.as_bytes());
        }
    }

    fn open_pattern(&mut self, name: Option<&str>, bytes: &[u8]) {
        let notice = self.scenes.life.open(name, bytes);
        if !notice.is_error {
            self.game.pause();
            self.shell.scene = SceneId::Life;
        }
        self.shell.notify(notice);
    }

    fn show_error(&mut self, phrase: Phrase, values: &[&dyn Display]) {
        self.shell.notify(Notice::error(|language| phrase.fill(language, values)));
    }

    /// Puts the settings in the page's address, if they have changed.
    fn update_address(&mut self) {
        let settings = Settings {
            scene: self.shell.scene,
            language: self.shell.language,
            game: self.game.settings().clone(),
            cave: self.scenes.cave.settings().clone(),
            sight: self.scenes.sight.settings().clone(),
            life: self.scenes.life.settings().clone(),
        };
        if settings != self.in_address {
            platform::set_query(&settings.to_query());
            self.in_address = settings;
        }
    }
}
