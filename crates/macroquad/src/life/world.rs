//! The Life scene's simulation (`Universe`) and the state that depends on it: the clock that runs it,
//! the undo history, the population graph, the forecast (a preview of the next generation) and the
//! camera. It runs on a bounded board or the infinite plane, at `settings.rate` generations a second
//! or, if `settings.leap` is above 0, at 2^leap generations a frame.

use std::collections::VecDeque;

use cavelight_core::{Bounds, Grid, LifeError, NamedPattern, Pattern, Rule, Universe};

use super::boards::{self, Surface};
use super::camera::{self, ASPECT, Camera};
use super::identify::Identification;
use super::settings::Settings;
use crate::scene::TICK;

pub const GRAPH_LENGTH: usize = 120;
/// The work budget for `advance_within` in one frame: a few milliseconds, to keep the UI responsive.
const WORK_PER_FRAME: u64 = 4_000_000;
const MEMORY_LIMIT: usize = 512 << 20;
const UNDO_DEPTH: usize = 100;
/// Fading and the forecast each copy the pattern, so a larger one has neither.
const MAX_CELLS_COPIED: u128 = 200_000;
/// Added before rounding down, so that floating-point error in `due` does not delay a generation.
const ROUNDING_SLACK: f64 = 1e-9;

/// A birth or death fades for this share of a generation, within these limits in seconds.
const FADE_SHARE: f64 = 0.7;
const MAX_FADE_TIME: f64 = 0.35;
const MIN_FADE_TIME: f64 = 4.0 * TICK;

const SOUP_DENSITY: f64 = 0.3;
/// On the plane a soup is this share of the view wide, within these limits in cells.
const SOUP_SHARE: f64 = 0.6;
const MIN_SOUP_WIDTH: u64 = 16;
const MAX_SOUP_WIDTH: u64 = 2048;

/// A fitted view is this many times the pattern's size, and at least `MIN_FIT_WIDTH` cells wide.
const FIT_SLACK: f64 = 1.3;
const MIN_FIT_WIDTH: f64 = 64.0;
/// The share of the way that a following camera goes in a frame.
const FOLLOW_SHARE: f64 = 0.15;

pub struct World {
    pub settings: Settings,
    pub universe: Universe,
    pub population: u128,
    /// The latest populations, oldest first.
    pub graph: VecDeque<u128>,
    /// The cells before the last step, while they fade out.
    pub before: Option<Pattern>,
    /// The cells after the next step, while the forecast is on.
    pub next: Option<Universe>,
    pub identification: Identification,
    pub camera: Camera,
    pub running: bool,
    /// The text in the rule's field.
    pub rule_text: String,
    /// What Reset returns to: the cells as they were last opened or edited.
    start: Pattern,
    history: VecDeque<Pattern>,
    /// Whether an edit has yet to become the new start.
    is_edited: bool,
    seconds_since_step: f64,
    /// The generations that the clock has counted, and that have not been begun.
    due: f64,
    /// The generations that have been begun, and may take several frames.
    pending: u64,
}

impl World {
    /// Starts from the settings' pattern, or else the first board, under Conway's rule.
    pub fn new(settings: Settings) -> Self {
        let start = settings.pattern.map_or_else(boards::first_board, NamedPattern::pattern);
        Self {
            settings,
            universe: Universe::new(&start).expect("it is small, and Life"),
            population: 0,
            graph: VecDeque::new(),
            before: None,
            next: None,
            identification: Identification::default(),
            camera: Camera::around(Bounds { x: 0, y: 0, width: 0, height: 0 }, 1.0),
            running: true,
            rule_text: Rule::LIFE.to_string(),
            start,
            history: VecDeque::new(),
            is_edited: true,
            seconds_since_step: 0.0,
            due: 0.0,
            pending: 0,
        }
    }

    pub fn surface(&self) -> Surface {
        Surface::of(self.universe.topology())
    }

    /// The board's cells, or `None` on the plane.
    pub fn board(&self) -> Option<Bounds> {
        self.universe.topology().bounds()
    }

    /// How far births and deaths have faded, from 0 to 1.
    pub fn fade(&self) -> f32 {
        (self.seconds_since_step / self.fade_time()).min(1.0) as f32
    }

    fn fade_time(&self) -> f64 {
        if self.running {
            MAX_FADE_TIME.min(FADE_SHARE / f64::from(self.settings.rate))
        } else {
            MAX_FADE_TIME
        }
    }

    /// Advances the clock by one tick. No generations accrue while `is_held`, as when the user is
    /// drawing.
    pub fn tick(&mut self, is_held: bool) {
        self.seconds_since_step += TICK;
        if self.running && !is_held && self.settings.leap == 0 {
            let rate = f64::from(self.settings.rate);
            self.due = (self.due + TICK * rate).min(rate);
        }
    }

    pub fn toggle_running(&mut self) {
        self.running = !self.running;
        self.pending = 0;
    }

    /// Stops, after one more generation.
    pub fn step_once(&mut self) {
        self.running = false;
        self.pending = 1;
    }

    pub fn set_speed(&mut self, rate: u32, leap: u32) {
        self.settings.rate = rate;
        self.settings.leap = leap;
        self.pending = 0;
    }

    /// Does one frame's share of the generations that are due. An error stops the run.
    pub fn advance(&mut self, is_held: bool) -> Result<(), LifeError> {
        if self.pending == 0 && self.running && !is_held {
            let whole = (self.due + ROUNDING_SLACK).floor();
            self.due -= whole;
            self.pending =
                if self.settings.leap > 0 { 1 << self.settings.leap } else { whole as u64 };
        }
        if self.pending == 0 {
            return Ok(());
        }
        let fades = self.pending == 1 && self.fade_time() > MIN_FADE_TIME;
        let before = if fades { self.copy_if_small() } else { None };
        let done = self.universe.advance_within(self.pending, WORK_PER_FRAME);
        if done != Ok(0) {
            self.cells_changed();
            self.before = before;
            self.seconds_since_step = 0.0;
        }
        match done {
            Ok(generations) => self.pending -= generations,
            Err(error) => {
                self.running = false;
                self.pending = 0;
                return Err(error);
            }
        }
        Ok(())
    }

    /// Brings the forecast and a following camera up to date.
    pub fn update_view(&mut self) {
        if self.settings.forecast && self.next.is_none() {
            self.next = self.next_generation();
        }
        if self.settings.follow {
            self.camera.approach(self.fitted_camera(), FOLLOW_SHARE);
        }
    }

    fn next_generation(&self) -> Option<Universe> {
        let mut next = Universe::new(&self.copy_if_small()?).ok()?;
        next.advance(1).ok()?;
        Some(next)
    }

    fn copy_if_small(&self) -> Option<Pattern> {
        if self.population > MAX_CELLS_COPIED {
            return None;
        }
        self.universe.to_pattern().ok()
    }

    /// Call this after the cells change. It updates the population and its graph, and drops the fade
    /// and the forecast.
    pub fn cells_changed(&mut self) {
        self.population = self.universe.population();
        self.before = None;
        self.next = None;
        self.graph.push_back(self.population);
        if self.graph.len() > GRAPH_LENGTH {
            self.graph.pop_front();
        }
    }

    /// Saves the cells for Undo. Call it before they are changed.
    pub fn begin_edit(&mut self) -> Result<(), LifeError> {
        self.history.push_back(self.universe.to_pattern()?);
        if self.history.len() > UNDO_DEPTH {
            self.history.pop_front();
        }
        self.is_edited = true;
        self.pending = 0;
        self.settings.pattern = None;
        Ok(())
    }

    /// If the cells have been edited, makes them what Reset returns to, and starts to identify them.
    pub fn finish_edit(&mut self) -> Result<(), LifeError> {
        if self.is_edited {
            self.is_edited = false;
            self.start = self.universe.to_pattern()?;
            self.identification = Identification::of(&self.start);
        }
        Ok(())
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn clear_history(&mut self) {
        self.history.clear();
    }

    pub fn undo(&mut self) -> Result<(), LifeError> {
        if let Some(pattern) = self.history.pop_back() {
            self.set_universe(Universe::new(&pattern)?);
        }
        Ok(())
    }

    /// Changes to `pattern`, in a way that can be undone. On an error nothing is changed.
    fn replace(&mut self, pattern: &Pattern) -> Result<(), LifeError> {
        let universe = Universe::new(pattern)?;
        self.begin_edit()?;
        self.set_universe(universe);
        Ok(())
    }

    fn set_universe(&mut self, universe: Universe) {
        let old_board = self.board();
        self.universe = universe;
        self.universe.set_memory(MEMORY_LIMIT);
        self.pending = 0;
        self.due = 0.0;
        self.is_edited = true;
        self.settings.rule = self.universe.rule();
        self.rule_text = self.settings.rule.to_string();
        self.settings.surface = match self.surface() {
            Surface::Dead => None,
            surface => Some(surface),
        };
        self.graph.clear();
        self.cells_changed();
        if self.board().is_some() && self.board() != old_board {
            self.fit_camera();
        }
    }

    /// Starts afresh from `pattern`, and shows all of it.
    pub fn open(&mut self, pattern: &Pattern) -> Result<(), LifeError> {
        self.replace(pattern)?;
        self.running = true;
        self.fit_camera();
        Ok(())
    }

    /// Stops, and goes back to the cells as they were last opened or edited.
    pub fn reset(&mut self) -> Result<(), LifeError> {
        let named = self.settings.pattern;
        self.running = false;
        self.replace(&self.start.clone())?;
        self.settings.pattern = named;
        self.fit_camera();
        Ok(())
    }

    pub fn fit_camera(&mut self) {
        self.camera = self.fitted_camera();
    }

    /// A camera that shows the whole board, or on the plane every live cell.
    fn fitted_camera(&self) -> Camera {
        if let Some(board) = self.board() {
            return Camera::around(board, 1.0);
        }
        let cells = self.universe.bounds();
        let mut camera = cells.map_or(self.camera, |cells| Camera::around(cells, FIT_SLACK));
        camera.width = camera.width.max(MIN_FIT_WIDTH);
        camera
    }

    /// Keeps the cells, but changes the rule and the surface. An existing board keeps its size, and a
    /// new one is sized to fit the cells.
    pub fn convert(&mut self, rule: Rule, surface: Surface) -> Result<(), LifeError> {
        let size = match self.board() {
            Some(board) => (board.width as u32, board.height as u32),
            None if surface == Surface::Plane => (0, 0), // The plane takes no size.
            None => boards::size_for(self.universe.bounds()).ok_or(LifeError::OffTheBoard)?,
        };
        self.move_onto(rule, surface, size)
    }

    /// Enlarges the board, if there is one and `area` is wider or taller.
    pub fn make_room_for(&mut self, area: Bounds) -> Result<(), LifeError> {
        let Some(board) = self.board() else { return Ok(()) };
        if area.width <= board.width && area.height <= board.height {
            return Ok(());
        }
        let width = area.width.max(board.width);
        let height = area.height.max(board.height);
        let size = boards::size_for(Some(Bounds { width, height, ..board }));
        self.move_onto(self.universe.rule(), self.surface(), size.ok_or(LifeError::OffTheBoard)?)
    }

    fn move_onto(
        &mut self,
        rule: Rule,
        surface: Surface,
        size: (u32, u32),
    ) -> Result<(), LifeError> {
        let pattern = boards::onto(&self.universe.to_pattern()?, rule, surface.topology(size))?;
        self.replace(&pattern)
    }

    /// Changes to new cells, under the same rule and on the same surface.
    pub fn replace_cells(&mut self, cells: &Pattern) -> Result<(), LifeError> {
        let pattern = boards::onto(cells, self.universe.rule(), self.universe.topology())?;
        self.replace(&pattern)
    }

    /// Changes to random cells, which fill the board or the middle of the view.
    pub fn fill_with_soup(&mut self, seed: u64) -> Result<(), LifeError> {
        let area = self.board().unwrap_or_else(|| self.middle_of_view());
        let soup = Grid::random(area.width as u32, area.height as u32, SOUP_DENSITY, seed)
            .map_err(|_| LifeError::OutOfMemory { cap: MEMORY_LIMIT })?;
        self.replace_cells(&Pattern::from_grid(&soup, area.x, area.y)?)
    }

    fn middle_of_view(&self) -> Bounds {
        let width = ((self.camera.width * SOUP_SHARE) as u64).clamp(MIN_SOUP_WIDTH, MAX_SOUP_WIDTH);
        let height = (width as f64 / ASPECT) as u64;
        let (x, y) = self.camera.cell_at(camera::MIDDLE);
        Bounds { x: x - width as i64 / 2, y: y - height as i64 / 2, width, height }
    }
}
