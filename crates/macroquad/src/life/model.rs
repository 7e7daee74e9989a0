//! A universe, the clock that runs it, and what can be undone.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use cavelight_core::{Bounds, Grid, LifeError, NamedPattern, Pattern, Point, Rule, Universe};

use super::boards::{self, Surface};
use super::camera::{ASPECT, Camera};
use super::study::Study;
use super::tools::{Ghost, Stroke, Tool};
use super::words;
use crate::dice::Dice;
use crate::scene::TICK;
use crate::ui::Pointer;
use crate::words::Notice;

pub const RATES: RangeInclusive<u32> = 1..=240;
pub const LEAPS: RangeInclusive<u32> = 0..=48;
pub const GRAPH_LENGTH: usize = 120;
/// A few milliseconds, so that the controls never wait.
const WORK_A_FRAME: u64 = 4_000_000;
const MEMORY: usize = 512 << 20;
const UNDO_DEPTH: usize = 100;
const SOUP_DENSITY: f64 = 0.3;
const LARGEST_SOUP: u64 = 2048;
/// The longest that a birth or death takes to fade, in seconds.
const FADE_TIME: f64 = 0.35;
/// Fading and the forecast each copy the pattern, so a larger one has neither.
const MOST_CELLS_COPIED: u128 = 200_000;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The library pattern that the universe started from, until it is edited.
    pub pattern: Option<&'static NamedPattern>,
    /// Generations a second, unless `leap` is above 0.
    pub rate: u32,
    /// 2^this generations a frame.
    pub leap: u32,
    /// `None` leaves the first board with dead edges, and a pattern on the plane.
    pub surface: Option<Surface>,
    pub rule: Rule,
    pub forecast: bool,
    pub follow: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            pattern: None,
            rate: 1,
            leap: 0,
            surface: None,
            rule: Rule::LIFE,
            forecast: false,
            follow: false,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Action {
    ToggleRun,
    Step,
    Rate(u32),
    Leap(u32),
    Surface(Surface),
    /// The rule's field, as it is typed.
    TypeRule(String),
    Rule(String),
    Forecast(bool),
    Follow(bool),
    Fit,
    /// Magnifies about a point of the view, and drags by a part of it.
    Look {
        factor: f64,
        about: Point,
        pan: Point,
        is_pinch: bool,
    },
    Clear,
    Soup,
    FirstBoard,
    Undo,
    Reset,
    Tool(Tool),
    Pick(&'static NamedPattern),
    Delete,
    Turn,
    Flip,
    Cancel,
    Pointer(Pointer),
}

pub struct Model {
    pub settings: Settings,
    pub universe: Universe,
    pub population: u128,
    /// The latest populations, oldest first.
    pub graph: VecDeque<u128>,
    /// The cells before the last step, while they fade out.
    pub before: Option<Pattern>,
    /// The cells after the next step, while the forecast is on.
    pub next: Option<Universe>,
    pub study: Study,
    pub camera: Camera,
    pub running: bool,
    pub tool: Tool,
    pub ghost: Option<Ghost>,
    pub selection: Option<Bounds>,
    pub rule_text: String,
    /// Something to tell the user.
    pub notice: Option<Notice>,
    pub(super) stroke: Option<Stroke>,
    /// What Reset returns to: the cells as they were last opened or edited.
    start: Pattern,
    history: VecDeque<Pattern>,
    /// Whether an edit has yet to become the new start.
    edited: bool,
    /// Seconds since the last step.
    age: f64,
    /// The part of a generation that is due, and the whole ones that are being worked on.
    due: f64,
    pending: u64,
    dice: Dice,
}

impl Model {
    pub fn new(settings: Settings, entropy: u64) -> Self {
        let start = settings
            .pattern
            .map_or_else(|| boards::first_board(Surface::Dead), NamedPattern::pattern);
        let mut model = Self {
            settings: settings.clone(),
            universe: Universe::new(&start).expect("it is small, and Life"),
            population: 0,
            graph: VecDeque::new(),
            before: None,
            next: None,
            study: Study::default(),
            camera: Camera::around(Bounds { x: 0, y: 0, width: 0, height: 0 }, 1.0),
            running: true,
            tool: Tool::default(),
            ghost: None,
            selection: None,
            rule_text: Rule::LIFE.to_string(),
            notice: None,
            stroke: None,
            start,
            history: VecDeque::new(),
            edited: true,
            age: 0.0,
            due: 0.0,
            pending: 0,
            dice: Dice::new(entropy),
        };
        model.apply(Action::Surface(settings.surface.unwrap_or(model.surface())));
        model.apply(Action::Rule(settings.rule.to_string()));
        model.apply(Action::Fit);
        model.history.clear();
        model.settings = Settings { rule: model.universe.rule(), ..settings };
        model
    }

    pub fn surface(&self) -> Surface {
        Surface::of(self.universe.topology())
    }

    /// How far births and deaths have faded, from 0 to 1.
    pub fn fade(&self) -> f32 {
        (self.age / self.fade_time()).min(1.0) as f32
    }

    fn fade_time(&self) -> f64 {
        FADE_TIME.min(if self.running { 0.7 / f64::from(self.settings.rate) } else { FADE_TIME })
    }

    pub fn tick(&mut self) {
        self.age += TICK;
        if self.is_advancing() && self.settings.leap == 0 {
            self.due =
                (self.due + TICK * f64::from(self.settings.rate)).min(self.settings.rate.into());
        }
    }

    /// The universe waits while it is being drawn on.
    fn is_advancing(&self) -> bool {
        self.running && !matches!(self.stroke, Some(Stroke::Drawing { .. }))
    }

    /// Does one frame's share of the work that is due.
    pub fn work(&mut self, clock: fn() -> f64) {
        if self.edited && self.stroke.is_none() {
            self.attempt(|model| model.universe.to_pattern().map(|pattern| model.start = pattern));
            (self.study, self.edited) = (Study::of(&self.start), false);
        }
        if self.pending == 0 && self.is_advancing() {
            let whole = (self.due + 1e-9).floor();
            self.due -= whole;
            self.pending =
                if self.settings.leap > 0 { 1 << self.settings.leap } else { whole as u64 };
        }
        if self.pending > 0 {
            self.attempt(Self::advance);
        }
        if self.settings.forecast && self.next.is_none() {
            let next = self.copy().and_then(|pattern| Universe::new(&pattern).ok());
            self.next = next.and_then(|mut next| next.advance(1).ok().map(|()| next));
        }
        if self.settings.follow {
            self.camera.approach(self.fitted(), 0.15);
        }
        self.study.work(clock);
    }

    fn copy(&self) -> Option<Pattern> {
        (self.population <= MOST_CELLS_COPIED).then(|| self.universe.to_pattern().ok()).flatten()
    }

    fn advance(&mut self) -> Result<(), LifeError> {
        let before =
            (self.pending == 1 && self.fade_time() > 4.0 * TICK).then(|| self.copy()).flatten();
        let done = self.universe.advance_within(self.pending, WORK_A_FRAME);
        if done != Ok(0) {
            self.refresh();
            (self.before, self.age) = (before, 0.0);
        }
        self.pending -= done.inspect_err(|_| (self.running, self.pending) = (false, 0))?;
        Ok(())
    }

    /// Brings up to date what follows from the cells.
    pub(super) fn refresh(&mut self) {
        (self.population, self.before, self.next) = (self.universe.population(), None, None);
        self.graph.push_back(self.population);
        self.graph.drain(..self.graph.len().saturating_sub(GRAPH_LENGTH));
    }

    pub(super) fn attempt(&mut self, job: impl FnOnce(&mut Self) -> Result<(), LifeError>) {
        if let Err(error) = job(self) {
            self.notice = Some(Notice::error(|language| words::life_error(error, language)));
        }
    }

    /// Notes the cells for Undo, before they are changed.
    pub(super) fn remember(&mut self) -> Result<(), LifeError> {
        self.history.push_back(self.universe.to_pattern()?);
        self.history.drain(..self.history.len().saturating_sub(UNDO_DEPTH));
        (self.edited, self.pending, self.settings.pattern) = (true, 0, None);
        Ok(())
    }

    /// Changes to `pattern`, in a way that can be undone. On an error nothing is changed.
    fn replace(&mut self, pattern: &Pattern) -> Result<(), LifeError> {
        let universe = Universe::new(pattern)?;
        self.remember()?;
        self.install(universe);
        Ok(())
    }

    fn install(&mut self, mut universe: Universe) {
        universe.set_memory(MEMORY);
        let board = universe.topology().bounds();
        let is_new_board = board.is_some() && board != self.universe.topology().bounds();
        (self.universe, self.pending, self.due, self.edited) = (universe, 0, 0.0, true);
        (self.settings.rule, self.rule_text) =
            (self.universe.rule(), self.universe.rule().to_string());
        self.settings.surface = Some(self.surface()).filter(|&surface| surface != Surface::Dead);
        self.graph.clear();
        self.refresh();
        if is_new_board {
            self.camera = self.fitted();
        }
    }

    pub(super) fn undo(&mut self) -> Result<(), LifeError> {
        let Some(pattern) = self.history.pop_back() else { return Ok(()) };
        (self.ghost, self.selection, self.stroke) = (None, None, None);
        Universe::new(&pattern).map(|universe| self.install(universe))
    }

    /// Starts afresh from `pattern`, and shows all of it.
    pub fn open(&mut self, pattern: &Pattern) -> Result<(), LifeError> {
        self.replace(pattern)?;
        (self.running, self.ghost, self.selection, self.camera) = (true, None, None, self.fitted());
        Ok(())
    }

    fn fitted(&self) -> Camera {
        const LEAST_WIDTH: f64 = 64.0;
        if let Some(board) = self.universe.topology().bounds() {
            return Camera::around(board, 1.0);
        }
        let mut camera =
            self.universe.bounds().map_or(self.camera, |cells| Camera::around(cells, 1.3));
        camera.width = camera.width.max(LEAST_WIDTH);
        camera
    }

    /// Puts the cells under a rule and on a surface. A board keeps its size unless `room` needs more.
    pub(super) fn convert(
        &mut self,
        rule: Rule,
        surface: Surface,
        room: Option<Bounds>,
    ) -> Result<(), LifeError> {
        let old = self
            .universe
            .topology()
            .bounds()
            .map(|board| (board.width as u32, board.height as u32));
        let kept = old.filter(|_| room.is_none()).or((surface == Surface::Plane).then_some((1, 1)));
        let size = kept
            .or_else(|| boards::size_for(room.or(self.universe.bounds())))
            .ok_or(LifeError::OffTheBoard)?;
        let pattern = boards::onto(&self.universe.to_pattern()?, rule, surface, size);
        self.replace(&pattern.map_err(|_| LifeError::OffTheBoard)?)
    }

    /// Changes to new cells on the same surface.
    fn refill(&mut self, cells: &Pattern, rule: Rule) -> Result<(), LifeError> {
        let pattern = cells.with_rule(&format!("{rule}{}", self.universe.topology()));
        self.replace(&pattern.map_err(|_| LifeError::OffTheBoard)?)
    }

    /// Fills the board, or the middle of the view.
    fn soup(&mut self) -> Result<(), LifeError> {
        let width = ((self.camera.width * 0.6) as u64).clamp(16, LARGEST_SOUP);
        let (height, (x, y)) =
            ((width as f64 / ASPECT) as u64, self.camera.cell_at(Point::new(0.5, 0.5 / ASPECT)));
        let in_view = Bounds { x: x - width as i64 / 2, y: y - height as i64 / 2, width, height };
        let area = self.universe.topology().bounds().unwrap_or(in_view);
        let soup =
            Grid::random(area.width as u32, area.height as u32, SOUP_DENSITY, self.dice.seed());
        let soup = soup.map_err(|_| LifeError::OutOfMemory { cap: MEMORY })?;
        self.refill(&Pattern::from_grid(&soup, area.x, area.y)?, self.universe.rule())
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::ToggleRun => (self.running, self.pending) = (!self.running, 0),
            Action::Step => (self.running, self.pending) = (false, 1),
            Action::Rate(rate) => {
                (self.settings.rate, self.settings.leap, self.pending) = (rate, 0, 0);
            }
            Action::Leap(leap) => (self.settings.leap, self.pending) = (leap, 0),
            Action::Surface(surface) => {
                self.attempt(|model| model.convert(model.universe.rule(), surface, None));
            }
            Action::TypeRule(text) => self.rule_text = text,
            Action::Rule(text) => match text.parse() {
                Ok(rule) => self.attempt(|model| model.convert(rule, model.surface(), None)),
                Err(error) => {
                    self.notice =
                        Some(Notice::error(|language| words::rule_error(&error, language)));
                }
            },
            Action::Forecast(forecast) => (self.settings.forecast, self.next) = (forecast, None),
            Action::Follow(follow) => self.settings.follow = follow,
            Action::Fit => self.camera = self.fitted(),
            Action::Look { factor, about, pan, is_pinch } => {
                if is_pinch {
                    self.attempt(Self::abandon_stroke);
                }
                self.camera.zoom(factor, about);
                self.camera.pan(pan);
                self.settings.follow = false;
            }
            Action::Clear => {
                self.attempt(|model| model.refill(&Pattern::default(), model.universe.rule()));
                self.running = false;
            }
            Action::Soup => self.attempt(Self::soup),
            Action::FirstBoard => {
                self.attempt(|model| model.open(&boards::first_board(Surface::Dead)));
            }
            Action::Undo => {
                self.attempt(Self::undo);
                self.running = false;
            }
            Action::Reset => {
                let (start, named) = (self.start.clone(), self.settings.pattern);
                self.attempt(|model| model.replace(&start));
                (self.running, self.settings.pattern, self.camera) = (false, named, self.fitted());
            }
            Action::Tool(tool) => (self.tool, self.selection, self.ghost) = (tool, None, None),
            Action::Pick(entry) => self.attempt(|model| model.hold(entry.pattern(), Some(entry))),
            Action::Delete => self.attempt(Self::delete),
            Action::Turn => self.attempt(|model| model.reshape_ghost(Grid::turned)),
            Action::Flip => self.attempt(|model| model.reshape_ghost(Grid::flipped)),
            Action::Cancel => {
                self.attempt(Self::abandon_stroke);
                (self.ghost, self.selection) = (None, None);
            }
            Action::Pointer(pointer) => self.attempt(|model| model.point(pointer)),
        }
    }
}
