//! A bounded Life board, and what can be done to it.

use std::ops::RangeInclusive;

use cavelight_core::{
    Board, Cell, Edges, Grid, GridError, NamedPattern, Pattern, Point, Rule, Topology,
};

use crate::dice::Dice;
use crate::scene::TICK;
use crate::ui::Pointer;

pub const RATES: RangeInclusive<u32> = 1..=240;
pub const FIRST_SIZE: (u32, u32) = (40, 25);
/// A board with more cells would not step within a frame.
pub const MOST_CELLS: u64 = 1 << 26;
const SOUP_DENSITY: f64 = 0.3;
/// The longest that a birth or death takes to fade, in seconds.
const FADE_TIME: f64 = 0.35;
const FITS: &str = "the board is far below a grid's limits";

const FIRST_BOARD: [(&str, (i32, i32)); 9] = [
    ("Glider", (2, 1)),
    ("Pulsar", (24, 2)),
    ("Blinker", (15, 3)),
    ("Beehive", (17, 8)),
    ("Block", (2, 11)),
    ("Beacon", (2, 18)),
    ("Toad", (10, 20)),
    ("Loaf", (34, 19)),
    ("Boat", (29, 20)),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// The library pattern that the board started from, until it is edited.
    pub pattern: Option<&'static NamedPattern>,
    /// Generations a second.
    pub rate: u32,
    pub wrap: bool,
    pub forecast: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { pattern: None, rate: 1, wrap: false, forecast: false }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    ToggleRun,
    Step,
    Rate(u32),
    Wrap(bool),
    Forecast(bool),
    Clear,
    Soup,
    FirstBoard,
    Pick(&'static NamedPattern),
    Turn,
    Flip,
    Cancel,
    Pointer(Pointer),
}

/// A pattern that is about to be placed.
pub struct Ghost {
    pub entry: &'static NamedPattern,
    pub cells: Grid,
    center: Point,
}

/// A pattern needs a board of this size, which is too large.
#[derive(Debug)]
pub struct TooLarge(pub u64, pub u64);

pub struct Model {
    pub settings: Settings,
    board: Board,
    /// The cells before the last change, which are fading out.
    pub before: Grid,
    /// The cells after the next step, as of the last [`Model::foresee`].
    pub next: Option<Grid>,
    pub generation: u64,
    pub running: bool,
    pub ghost: Option<Ghost>,
    /// Seconds since the last change.
    age: f64,
    /// The part of a generation that is due.
    due: f64,
    /// While drawing: where the pointer last was, and whether it bears cells or erases them.
    stroke: Option<(Point, bool)>,
    dice: Dice,
}

pub fn cells_of(entry: &NamedPattern) -> Grid {
    entry.pattern().to_grid().expect("library patterns are small")
}

fn first_board() -> Grid {
    let mut grid = Grid::new(FIRST_SIZE.0, FIRST_SIZE.1).expect(FITS);
    for (name, at) in FIRST_BOARD {
        grid.stamp(&cells_of(NamedPattern::find(name).expect("it is in the library")), at);
    }
    grid
}

/// `cells` in the middle of a grid of at least this size, in the first board's proportions.
fn centered(cells: &Grid, width: u64, height: u64) -> Result<Grid, TooLarge> {
    let (across, down) = (u64::from(FIRST_SIZE.0) / 5, u64::from(FIRST_SIZE.1) / 5);
    let units = width.div_ceil(across).max(height.div_ceil(down));
    let fitted = [(units * across, units * down), (width, height)]
        .into_iter()
        .find(|(w, h)| w * h <= MOST_CELLS);
    let grid = fitted.and_then(|(width, height)| Grid::new(width as u32, height as u32).ok());
    let mut grid = grid.ok_or(TooLarge(width, height))?;
    grid.blit(
        cells,
        (
            ((grid.width() - cells.width()) / 2) as i32,
            ((grid.height() - cells.height()) / 2) as i32,
        ),
    );
    Ok(grid)
}

impl Model {
    pub fn new(settings: Settings, entropy: u64) -> Self {
        let mut model = Self {
            board: Board::new(first_board(), Rule::LIFE, Edges::Dead).expect(FITS),
            before: Grid::new(FIRST_SIZE.0, FIRST_SIZE.1).expect(FITS),
            settings: settings.clone(),
            next: None,
            generation: 0,
            running: true,
            ghost: None,
            age: 0.0,
            due: 0.0,
            stroke: None,
            dice: Dice::new(entropy),
        };
        if let Some(entry) = settings.pattern {
            model.open(&entry.pattern()).expect("library patterns are small");
        }
        model.apply(Action::Wrap(settings.wrap));
        model.settings = settings;
        model
    }

    pub fn cells(&self) -> &Grid {
        self.board.grid()
    }

    pub fn rule(&self) -> Rule {
        self.board.rule()
    }

    /// How far births and deaths have faded, from 0 to 1.
    pub fn fade(&self) -> f32 {
        let period = if self.running { 1.0 / f64::from(self.settings.rate) } else { 1.0 };
        let time = FADE_TIME.min(0.7 * period);
        if time < 4.0 * TICK { 1.0 } else { (self.age / time).min(1.0) as f32 }
    }

    /// Where the ghost's top-left cell would land. It is kept wholly on the board.
    pub fn ghost_corner(&self, ghost: &Ghost) -> Cell {
        let along = |center: f64, size: u32, room: u32| {
            ((center - f64::from(size) / 2.0).round() as i32)
                .clamp(0, room.saturating_sub(size) as i32)
        };
        let (cells, board) = (&ghost.cells, self.cells());
        Cell::new(
            along(ghost.center.x, cells.width(), board.width()),
            along(ghost.center.y, cells.height(), board.height()),
        )
    }

    pub fn tick(&mut self) {
        self.age += TICK;
        // The board waits while it is being drawn on.
        if self.running && self.stroke.is_none() {
            self.due += TICK * f64::from(self.settings.rate);
            while self.due >= 1.0 - 1e-9 {
                self.due -= 1.0;
                self.step();
            }
        }
    }

    /// Brings `next` up to date. Once a frame is enough.
    pub fn foresee(&mut self) {
        self.next = self.settings.forecast.then(|| self.board.peek().clone());
    }

    /// Starts afresh from `pattern`, on its own board or on one with room around it.
    pub fn open(&mut self, pattern: &Pattern) -> Result<(), TooLarge> {
        const LEAST_MARGIN: u64 = 40;
        let area = pattern.topology().bounds().or(pattern.bounds());
        let (width, height) = area.map_or((1, 1), |area| (area.width, area.height));
        if width.saturating_mul(height) > MOST_CELLS {
            return Err(TooLarge(width, height));
        }
        let mut cells = pattern.to_grid().map_err(|_: GridError| TooLarge(width, height))?;
        if pattern.topology() == Topology::Plane {
            let margin = LEAST_MARGIN.max(width.max(height) / 8);
            cells = centered(&cells, width + 2 * margin, height + 2 * margin)
                .or_else(|_| centered(&cells, width, height))?;
        }
        self.replace(cells);
        self.board.set_rule(pattern.rule());
        self.apply(Action::Wrap(pattern.topology().edges() == Edges::Wrap));
        (self.generation, self.running, self.ghost) = (pattern.generation(), true, None);
        Ok(())
    }

    pub fn apply(&mut self, action: Action) {
        let (width, height) = self.cells().size();
        match action {
            Action::ToggleRun => self.running = !self.running,
            Action::Step => {
                self.running = false;
                self.step();
            }
            Action::Rate(rate) => self.settings.rate = rate,
            Action::Wrap(wrap) => {
                self.settings.wrap = wrap;
                self.board.set_edges(if wrap { Edges::Wrap } else { Edges::Dead });
            }
            Action::Forecast(forecast) => self.settings.forecast = forecast,
            Action::Clear => {
                self.replace(Grid::new(width, height).expect(FITS));
                self.board.set_rule(Rule::LIFE);
                self.running = false;
            }
            Action::Soup => {
                let soup = Grid::random(width, height, SOUP_DENSITY, self.dice.seed());
                self.replace(soup.expect(FITS));
            }
            Action::FirstBoard => {
                self.replace(first_board());
                self.board.set_rule(Rule::LIFE);
                self.ghost = None;
            }
            Action::Pick(entry) => {
                let center = Point::new(width.into(), height.into()) / 2.0;
                self.ghost = Some(Ghost { entry, cells: cells_of(entry), center });
                self.fit_ghost();
            }
            Action::Turn => self.reshape_ghost(Grid::turned),
            Action::Flip => self.reshape_ghost(Grid::flipped),
            Action::Cancel => self.ghost = None,
            Action::Pointer(pointer) if self.ghost.is_some() => self.steer_ghost(pointer),
            Action::Pointer(pointer) => self.draw(pointer),
        }
    }

    fn step(&mut self) {
        self.before = self.cells().clone();
        self.board.step();
        (self.generation, self.age) = (self.generation.saturating_add(1), 0.0);
    }

    fn replace(&mut self, cells: Grid) {
        let same_size = cells.size() == self.cells().size();
        self.before = if same_size { self.cells().clone() } else { cells.clone() };
        *self.board.grid_mut() = cells;
        (self.generation, self.age, self.due, self.settings.pattern) = (0, 0.0, 0.0, None);
    }

    fn reshape_ghost(&mut self, change: fn(&Grid) -> Result<Grid, GridError>) {
        if let Some(ghost) = &mut self.ghost {
            ghost.cells = change(&ghost.cells).expect(FITS);
        }
        self.fit_ghost();
    }

    /// Grows the board if the ghost does not fit it with a little room to work in.
    fn fit_ghost(&mut self) {
        const ROOM: u32 = 4;
        let Some(ghost) = &mut self.ghost else { return };
        let (old, needed) =
            (self.board.grid().size(), (ghost.cells.width() + ROOM, ghost.cells.height() + ROOM));
        if (needed.0 > old.0 || needed.1 > old.1)
            && let Ok(cells) =
                centered(self.board.grid(), needed.0.max(old.0).into(), needed.1.max(old.1).into())
        {
            ghost.center = Point::new(cells.width().into(), cells.height().into()) / 2.0;
            self.before = cells.clone();
            *self.board.grid_mut() = cells;
        }
    }

    fn steer_ghost(&mut self, pointer: Pointer) {
        let Some(mut ghost) = self.ghost.take() else { return };
        if let Pointer::Hover(at) | Pointer::Press(at) | Pointer::Drag(at) = pointer {
            ghost.center = at;
            self.ghost = Some(ghost);
        } else {
            let corner = self.ghost_corner(&ghost);
            self.board.grid_mut().stamp(&ghost.cells, corner);
            (self.settings.pattern, self.stroke) = (None, None);
        }
    }

    /// A stroke that starts on a dead cell bears cells, and one that starts on a live cell erases.
    fn draw(&mut self, pointer: Pointer) {
        let (from, to, alive) = match (pointer, self.stroke) {
            (Pointer::Press(at), _) => {
                (at, at, self.cells().get(Cell::containing(at)) != Some(true))
            }
            (Pointer::Drag(at), Some((from, alive))) => (from, at, alive),
            _ => return self.stroke = None,
        };
        let samples = (from.distance(to) * 3.0) as u32 + 1;
        for sample in 1..=samples {
            let cell = Cell::containing(from.lerp(to, f64::from(sample) / f64::from(samples)));
            self.board.grid_mut().set(cell, alive);
            self.before.set(cell, alive);
        }
        (self.stroke, self.settings.pattern) = (Some((to, alive)), None);
    }
}
