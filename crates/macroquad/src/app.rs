//! The frame loop: input, fixed steps, layout and drawing.

use crate::art::Gpu;
use crate::dice::Dice;
use crate::platform::{self, Incoming, Start};
use crate::scene::{Scene, SceneId, TICK};
use crate::settings::Settings;
use crate::ui::{self, Bridge, Shell};
use crate::words::{self, Language, Notice};
use crate::{cave, game, life, sight};

/// After a stall, the models make up no more than this many seconds. The clock can also be put back.
const LONGEST_FRAME: f64 = 0.25;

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
    /// For when the link names none: the one last chosen, or else the system's.
    usual_language: Language,
    /// Time that has passed and is not yet a whole tick.
    lag: f64,
    /// The settings that the address shows.
    published: Settings,
}

impl App {
    pub fn new(start: Start) -> Self {
        let (settings, mut notices) = Settings::from_query(&start.query);
        let mut dice = Dice::new((macroquad::miniquad::date::now() * 1000.0) as u64);
        let scenes = Scenes {
            cave: cave::CaveScene::new(settings.cave.clone(), dice.seed()),
            sight: sight::SightScene::new(settings.sight.clone(), dice.seed()),
            life: life::LifeScene::new(settings.life.clone(), dice.seed()),
        };
        let (game, about_save) = game::GameScreen::new(settings.game.clone(), dice.seed());
        notices.extend(about_save);
        let mut app = Self {
            gpu: Gpu::new(),
            bridge: Bridge::new(),
            shell: Shell::new(settings.scene, settings.language, notices),
            scenes,
            usual_language: game.language().unwrap_or(Language::of_locale(&start.locale)),
            game,
            lag: 0.0,
            published: settings,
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
        let language = self.shell.language.unwrap_or(self.usual_language);
        let input = self.bridge.input();
        self.gpu.begin(input.screen_rect.unwrap_or(egui::Rect::NOTHING), ui::pixels_per_point());

        let mut scene = self.scenes.get(self.shell.scene);
        self.lag += f64::from(macroquad::time::get_frame_time()).clamp(0.0, LONGEST_FRAME);
        while self.lag >= TICK {
            self.lag -= TICK;
            scene.as_mut().map_or_else(|| self.game.tick(), |scene| scene.tick());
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
        if let Some(notice) = scene.and_then(Scene::take_notice).or(self.game.store()) {
            self.shell.notify(notice);
        }
        self.bridge.finish(output, &mut self.gpu);
        platform::end_frame(&ui::controls(&context), language);
        if let Some(text) = pasted {
            self.receive(Incoming::Pasted(text));
        }
        self.publish();
    }

    fn receive(&mut self, incoming: Incoming) {
        let notice = match incoming {
            Incoming::Pasted(text)
                if self.shell.scene == SceneId::Life && self.scenes.life.paste_own(&text) =>
            {
                return;
            }
            Incoming::Pasted(text) if self.game.replay(&text, &mut self.shell) => return,
            Incoming::NotStored(cause) => Notice::error(|l| words::NOT_SAVED.fill(l, &[&cause])),
            Incoming::NotCopied => Notice::error(|l| words::NOT_COPIED.say(l).into()),
            Incoming::File { name, bytes } => self.open(Some(&name), &bytes),
            Incoming::Pasted(text) if text.is_empty() => {
                Notice::error(|l| words::NO_CLIPBOARD.say(l).into())
            }
            Incoming::Pasted(text) => self.open(None, text.as_bytes()),
            Incoming::Unreadable { name, cause } => {
                Notice::error(|l| words::UNREADABLE.fill(l, &[&name, &cause]))
            }
        };
        self.shell.notify(notice);
    }

    fn open(&mut self, name: Option<&str>, bytes: &[u8]) -> Notice {
        let notice = self.scenes.life.open(name, bytes);
        if !notice.is_error {
            self.game.pause();
            self.shell.scene = SceneId::Life;
        }
        notice
    }

    fn publish(&mut self) {
        let settings = Settings {
            scene: self.shell.scene,
            language: self.shell.language,
            game: self.game.settings().clone(),
            cave: self.scenes.cave.settings().clone(),
            sight: self.scenes.sight.settings().clone(),
            life: self.scenes.life.settings().clone(),
        };
        if settings != self.published {
            platform::set_query(&settings.to_query());
            self.published = settings;
        }
    }
}
