//! The state of the Life scene, an interactive Game of Life. It passes each user action to the `World`
//! (the simulation and camera) or the `Editor` (the pointer tools), and turns their errors into
//! messages for the user. The ghost is a pattern that is being placed. It needs no window.

use cavelight_core::{Grid, LifeError, NamedPattern, Pattern};

use super::boards::{self, Surface};
use super::editor::{Editor, Tool};
use super::settings::Settings;
use super::words;
use super::world::World;
use crate::random::Random;
use crate::ui::{Gesture, Pointer};
use crate::words::Notice;

#[derive(Clone, Debug)]
pub enum Action {
    ToggleRun,
    Step,
    /// Sets the speed in generations a second.
    Rate(u32),
    /// Sets the speed to 2^n generations a frame.
    Leap(u32),
    Surface(Surface),
    /// Changes the text in the rule's field, without applying it.
    TypeRule(String),
    Rule(String),
    /// Turns the preview of the next generation on or off.
    Forecast(bool),
    Follow(bool),
    Fit,
    /// Zooms and pans the view.
    Gesture(Gesture),
    Clear,
    Soup,
    /// Restores the board shown at start-up.
    FirstBoard,
    Undo,
    Reset,
    Tool(Tool),
    Pick(&'static NamedPattern),
    /// Makes copied cells the ghost.
    Paste(Pattern),
    Delete,
    Turn,
    Flip,
    Cancel,
    Pointer(Pointer),
}

pub struct Model {
    pub world: World,
    pub editor: Editor,
    /// Something to tell the user.
    pub notice: Option<Notice>,
    random: Random,
}

impl Model {
    pub fn new(settings: Settings, entropy: u64) -> Self {
        let mut model = Self {
            world: World::new(settings.clone()),
            editor: Editor::default(),
            notice: None,
            random: Random::new(entropy),
        };
        model.apply(Action::Surface(settings.surface.unwrap_or(model.world.surface())));
        model.apply(Action::Rule(settings.rule.to_string()));
        model.apply(Action::Fit);
        // The set-up actions above must not be undoable.
        model.world.clear_history();
        model.world.settings = Settings { rule: model.world.universe.rule(), ..settings };
        model
    }

    pub fn tick(&mut self) {
        self.world.tick(self.editor.is_drawing());
    }

    /// Does one frame's share of the work that is due. The universe waits while it is being drawn on.
    pub fn work(&mut self, clock: fn() -> f64) {
        if !self.editor.is_dragging() {
            let finished = self.world.finish_edit();
            self.report(finished);
        }
        let advanced = self.world.advance(self.editor.is_drawing());
        self.report(advanced);
        self.world.update_view();
        self.world.identification.work(clock);
    }

    /// Tells the user of an error.
    pub fn report(&mut self, result: Result<(), LifeError>) {
        if let Err(error) = result {
            self.notice = Some(Notice::error(|language| words::life_error(error, language)));
        }
    }

    /// Starts afresh from `pattern`, and shows all of it. On an error nothing is changed.
    pub fn open(&mut self, pattern: &Pattern) -> Result<(), LifeError> {
        self.world.open(pattern)?;
        self.editor.deselect();
        Ok(())
    }

    pub fn apply(&mut self, action: Action) {
        let result = self.try_apply(action);
        self.report(result);
    }

    fn try_apply(&mut self, action: Action) -> Result<(), LifeError> {
        let Self { world, editor, .. } = self;
        match action {
            Action::ToggleRun => world.toggle_running(),
            Action::Step => world.step_once(),
            Action::Rate(rate) => world.set_speed(rate, 0),
            Action::Leap(leap) => world.set_speed(world.settings.rate, leap),
            Action::Surface(surface) => world.convert(world.universe.rule(), surface)?,
            Action::TypeRule(text) => world.rule_text = text,
            Action::Rule(text) => match text.parse() {
                Ok(rule) => world.convert(rule, world.surface())?,
                Err(error) => {
                    self.notice =
                        Some(Notice::error(|language| words::rule_error(&error, language)));
                }
            },
            Action::Forecast(forecast) => {
                world.settings.forecast = forecast;
                world.next = None;
            }
            Action::Follow(follow) => world.settings.follow = follow,
            Action::Fit => world.fit_camera(),
            Action::Gesture(Gesture { factor, about, pan, is_pinch }) => {
                if is_pinch {
                    // The pinch's first finger was taken for the start of a drag.
                    editor.cancel_drag(world)?;
                }
                world.camera.zoom(factor, about);
                world.camera.pan(pan);
                world.settings.follow = false;
            }
            Action::Clear => {
                world.running = false;
                world.replace_cells(&Pattern::default())?;
            }
            Action::Soup => world.fill_with_soup(self.random.next_u64())?,
            Action::FirstBoard => self.open(&boards::first_board())?,
            Action::Undo => {
                world.running = false;
                editor.undo(world)?;
            }
            Action::Reset => world.reset()?,
            Action::Tool(tool) => {
                editor.tool = tool;
                editor.deselect();
            }
            Action::Pick(entry) => editor.pick_up(world, entry.pattern(), Some(entry))?,
            Action::Paste(pattern) => editor.pick_up(world, pattern, None)?,
            Action::Delete => editor.delete_selection(world)?,
            Action::Turn => editor.transform_ghost(world, Grid::turned)?,
            Action::Flip => editor.transform_ghost(world, Grid::flipped)?,
            Action::Cancel => {
                editor.deselect();
                editor.cancel_drag(world)?;
            }
            Action::Pointer(pointer) => editor.handle_pointer(world, pointer)?,
        }
        Ok(())
    }
}
