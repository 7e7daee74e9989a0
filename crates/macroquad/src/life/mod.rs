//! The Life scene: a small board or the whole plane, to draw on and to run.

mod boards;
mod camera;
mod draw;
mod library;
mod model;
mod open;
mod panel;
mod study;
#[cfg(test)]
mod tests;
mod tools;
mod words;

pub use boards::Surface;
use cavelight_core::{LifeError, Pattern};
use library::Library;
use model::{Action, Model};
pub use model::{LEAPS, RATES, Settings};
use panel::Request;

use crate::art::Gpu;
use crate::platform;
use crate::scene::Scene;
use crate::ui::{self, Gesture, Lens};
use crate::words::{Help, NOT_SAVED, Notice, SAVED, grouped};

/// Above this, RLE would take long to write.
const MOST_CELLS_AS_RLE: u128 = 5_000_000;

pub struct LifeScene {
    model: Model,
    library: Library,
    /// What was last copied, and the text that went to the clipboard.
    clip: Option<(Pattern, String)>,
}

/// A pattern's text, and its extension.
fn text_of(pattern: &Pattern) -> Result<(String, &'static str), LifeError> {
    Ok(if pattern.population() > MOST_CELLS_AS_RLE {
        (pattern.to_macrocell()?, "mc")
    } else {
        (pattern.to_rle()?, "rle")
    })
}

impl LifeScene {
    pub fn new(settings: Settings, entropy: u64) -> Self {
        Self { model: Model::new(settings, entropy), library: Library::new(), clip: None }
    }

    pub fn settings(&self) -> &Settings {
        &self.model.settings
    }

    /// Opens a file, or pasted text if it has no name. The notice says how that went.
    pub fn open(&mut self, name: Option<&str>, bytes: &[u8]) -> Notice {
        open::open(&mut self.model, name, bytes)
    }

    /// If the clipboard holds what was copied here, or cannot be read, makes that copy the ghost.
    pub fn paste_own(&mut self, text: &str) -> bool {
        let own = self
            .clip
            .as_ref()
            .filter(|(_, copied)| text.is_empty() || text.lines().eq(copied.lines()));
        own.map(|(pattern, _)| self.model.attempt(|model| model.hold(pattern.clone(), None)))
            .is_some()
    }

    fn serve(&mut self, request: Request) {
        let clip = &mut self.clip;
        self.model.attempt(|model| {
            match request {
                Request::Model(action) => model.apply(action),
                Request::Open => platform::request_file(),
                Request::Paste => platform::request_paste(),
                Request::Copy | Request::Cut => {
                    let pattern = model.selected()?;
                    let (text, _) = text_of(&pattern)?;
                    platform::copy(&text);
                    model.notice = Some(Notice::new(|l| {
                        words::COPIED.fill(l, &[&grouped(pattern.population())])
                    }));
                    *clip = Some((pattern, text));
                    if matches!(request, Request::Cut) {
                        model.apply(if model.selection.is_some() {
                            Action::Delete
                        } else {
                            Action::Clear
                        });
                    }
                }
                Request::Save => {
                    let (text, extension) = text_of(&model.universe.to_pattern()?)?;
                    model.notice = Some(
                        match platform::save(
                            &format!("life-{}", model.universe.generation()),
                            extension,
                            text.as_bytes(),
                        ) {
                            Ok(name) => Notice::new(|l| SAVED.fill(l, &[&name])),
                            Err(cause) => Notice::error(|l| NOT_SAVED.fill(l, &[&cause])),
                        },
                    );
                }
            }
            Ok(())
        });
    }
}

impl Scene for LifeScene {
    fn tick(&mut self) {
        self.model.tick();
    }

    fn aspect(&self) -> f32 {
        camera::ASPECT as f32
    }

    fn help(&self) -> &'static Help {
        &words::HELP
    }

    fn take_notice(&mut self) -> Option<Notice> {
        self.model.notice.take()
    }

    fn panel(&mut self, ui: &mut egui::Ui) {
        panel::controls(ui, &self.model).into_iter().for_each(|request| self.serve(request));
        if let Some(entry) =
            self.library.show(ui, self.model.ghost.as_ref().and_then(|ghost| ghost.entry))
        {
            self.model.apply(Action::Pick(entry));
        }
    }

    fn status(&mut self, ui: &mut egui::Ui) {
        let actions = panel::ghost_controls(ui, &self.model);
        draw::status(ui, &self.model);
        actions.into_iter().for_each(|action| self.model.apply(action));
    }

    fn board(&mut self, ui: &mut egui::Ui, gpu: &mut Gpu) {
        let lens = Lens::across(ui.max_rect(), 1.0);
        ui::pointer(ui, lens)
            .into_iter()
            .for_each(|pointer| self.model.apply(Action::Pointer(pointer)));
        if let Some(Gesture { factor, about, pan, is_pinch }) = ui::gesture(ui, lens) {
            self.model.apply(Action::Look { factor, about, pan, is_pinch });
        }
        self.model.work(platform::clock);
        draw::board(ui, gpu, lens, &self.model);
    }
}
