//! The app's frame loop: input, fixed-timestep updates, layout, drawing, and the keeping of work. The
//! app shows either the game or one of three demo scenes (Cave, Sight, Life).

mod address;
mod content;
mod opening;
mod scenes;
mod work;

use std::fmt::Display;
use std::rc::Rc;

use address::Address;
use scenes::{Keepers, Scenes};

use crate::art::Gpu;
use crate::document::{self, Keeper, Snapshot};
use crate::platform::{self, Incoming, Start};
use crate::random::Random;
use crate::scene::{Scene, SceneId, TICK};
use crate::settings::Settings;
use crate::ui::{self, Bridge, Shell};
use crate::words::{self, Language, Notice, Phrase};

/// The most seconds simulated in one frame, after a stall. The frame time is also clamped at 0, since
/// the system clock can go backwards.
const MAX_FRAME_TIME: f64 = 0.25;

pub struct App {
    gpu: Gpu,
    bridge: Bridge,
    shell: Shell,
    scenes: Scenes,
    keepers: Keepers,
    /// The language if the URL names none: the one last chosen, or else the system's.
    default_language: Language,
    /// Time that has passed and is not yet a whole tick.
    lag: f64,
    address: Address,
    /// The work whose link was copied by the last press, in case the clipboard refuses it.
    just_shared: Option<Snapshot>,
    /// Whether this frame may be the last, as the page is hidden or closing.
    is_leaving: bool,
}

impl App {
    pub fn new(Start { arrival, locale, file, replay }: Start) -> Self {
        let (settings, mut notices) = Settings::from_query(&arrival.query);
        let milliseconds = macroquad::miniquad::date::now() * 1000.0;
        let (scenes, save_notice) = Scenes::new(&settings, &mut Random::new(milliseconds as u64));
        notices.extend(save_notice);
        // A `#` link gives the work itself, whatever settings stand before it.
        let is_link = !arrival.is_return
            && settings.describes_work(&arrival.query)
            && !document::link::is_link(&arrival.fragment);
        let mut app = Self {
            gpu: Gpu::new(),
            bridge: Bridge::new(),
            shell: Shell::new(settings.scene, settings.language, notices),
            default_language: scenes.game.language().unwrap_or(Language::of_locale(&locale)),
            scenes,
            keepers: Keepers::new(
                Rc::new(platform::WorkStorage),
                is_link.then_some(settings.scene),
            ),
            lag: 0.0,
            address: Address::new(settings),
            just_shared: None,
            is_leaving: false,
        };
        app.open_fragment(arrival);
        if let Some(file) = file {
            app.receive(file);
        }
        if let Some(text) = replay {
            app.replay(&text);
        }
        app
    }

    fn language(&self) -> Language {
        self.shell.language.unwrap_or(self.default_language)
    }

    pub fn frame(&mut self) {
        for incoming in platform::poll() {
            self.receive(incoming);
        }
        let shown = self.shell.scene;
        let language = self.language();
        let seconds = f64::from(macroquad::time::get_frame_time()).clamp(0.0, MAX_FRAME_TIME);
        let input = self.bridge.take_input();
        self.gpu.begin(input.screen_rect.unwrap_or(egui::Rect::NOTHING), ui::pixels_per_point());

        let (keeper, document) = self.keepers.of(&mut self.scenes, shown);
        if work::starts_step(&input) {
            keeper.end_step(document);
            self.just_shared = None;
        }
        self.shell.can_undo = keeper.can_undo(document);
        self.shell.can_redo = keeper.can_redo();
        self.tick(seconds);

        let mut pasted = None;
        let mut command = None;
        let context = self.bridge.context();
        let output = context.run(input, |context| {
            ui::begin_frame(context, language);
            pasted = ui::pasted(context);
            command = work::command_key(context);
            match self.scenes.get(shown) {
                Some(scene) => self.shell.show(context, scene, &mut self.gpu),
                None => self.shell.show_alone(context, |ui, shell| {
                    self.scenes.game.show(ui, shell, &mut self.gpu);
                }),
            }
        });
        if let Some(chosen) = self.shell.take_choice(language) {
            self.scenes.game.choose_language(chosen);
        }
        self.bridge.finish(output, &mut self.gpu);
        platform::end_frame(&ui::take_controls(&context), language);
        if let Some(command) = self.shell.take_command().or(command) {
            self.obey(command);
        }
        if ui::asks_to_open(&context) {
            platform::request_file();
        }
        if let Some(text) = pasted {
            self.paste(&text);
        }

        let (keeper, document) = self.keepers.of(&mut self.scenes, shown);
        keeper.update(document, seconds, work::is_held(&context));
        if std::mem::take(&mut self.is_leaving) || shown != self.shell.scene {
            self.store_work();
        }
        self.update_address();
        self.gather_notices(shown);
    }

    /// Stores at once all that has changed.
    pub fn store_work(&mut self) {
        self.keepers.store_all(&mut self.scenes);
    }

    fn tick(&mut self, seconds: f64) {
        self.lag += seconds;
        while self.lag >= TICK {
            self.lag -= TICK;
            match self.scenes.get(self.shell.scene) {
                Some(scene) => scene.tick(),
                None => self.scenes.game.tick(),
            }
        }
    }

    fn gather_notices(&mut self, shown: SceneId) {
        let of_keepers = self.keepers.iter_mut().flat_map(Keeper::take_notices);
        let of_scene = self.scenes.get(shown).and_then(Scene::take_notice);
        let of_save = self.scenes.game.store_save_if_changed();
        for notice in of_keepers.chain(of_scene).chain(of_save) {
            self.shell.notify(notice);
        }
    }

    /// Shows another scene, for a reason other than a press on its tab.
    fn go_to(&mut self, id: SceneId) {
        if id != self.shell.scene {
            self.scenes.game.pause();
            self.store_work();
            self.shell.open(id);
        }
    }

    fn receive(&mut self, incoming: Incoming) {
        match incoming {
            Incoming::File { name, bytes, companions } => self.open_file(&name, &bytes, companions),
            Incoming::Pasted(text) => self.paste(&text),
            Incoming::Moved(arrival) => self.follow_address(arrival),
            Incoming::Leaving => self.is_leaving = true,
            Incoming::WorkNotStored(error) => {
                self.keepers.iter_mut().for_each(Keeper::note_late_failure);
                self.shell.notify(document::words::not_stored(&error));
            }
            Incoming::NotStored(cause) => self.shell.notify(Notice::error(|language| {
                words::NOT_SAVED.fill(language, &[&words::explain(&cause, language)])
            })),
            Incoming::NoPicker => self.show_error(words::NO_PICKER, &[]),
            Incoming::NotCopied => self.make_up_for_clipboard(),
            Incoming::Unreadable { name, cause } => {
                self.shell.notify(Notice::error(|language| {
                    words::UNREADABLE.fill(language, &[&name, &words::explain(&cause, language)])
                }));
            }
        }
    }

    /// The clipboard has refused a copy, so this hands it over in another way if there is one.
    fn make_up_for_clipboard(&mut self) {
        if let Some(snapshot) = self.just_shared.take() {
            self.save_work(&snapshot, document::words::SAVED_UNCOPIED);
        } else if let Some(text) = self.scenes.get(self.shell.scene).and_then(Scene::uncopied_text)
        {
            self.show_error(words::COPY_BY_HAND, &[&text]);
        } else {
            self.show_error(words::NOT_COPIED, &[]);
        }
    }

    fn show_error(&mut self, phrase: Phrase, values: &[&dyn Display]) {
        self.shell.notify(Notice::error(|language| phrase.fill(language, values)));
    }
}
