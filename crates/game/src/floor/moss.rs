//! The moss: Conway's Life on a floor's open cells. It evolves only where no flame is carried near it,
//! and stops sight and light as rock does. New moss comes from vents, and from the thief's spores.

use cavelight_core::{Board, Cell, Edges, Grid, Point, Rule};

use super::cells_around;
use crate::{IN_RANGE, TICK};

/// Seconds between generations.
const GENERATION_TIME: f64 = 0.5;
/// Each vent adds moss once in this many generations, unless it is lit or crowded.
const VENT_PERIOD: usize = 20;
/// A vent is crowded if at least this many cells live within `CROWDED_RADIUS` of it.
const CROWDED_COUNT: usize = 8;
const CROWDED_RADIUS: f64 = 4.5;

/// What a vent adds (John Conway, 1970).
const R_PENTOMINO: [(i32, i32); 5] = [(0, -1), (1, -1), (-1, 0), (0, 0), (0, 1)];
/// What a spore adds. It goes right and down (Richard Guy, 1970).
const GLIDER: [(i32, i32); 5] = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The moss on a floor.
pub struct Moss {
    /// The live cells of the generation before.
    pub previous: Grid,
    /// The cells at which new moss appears.
    pub vents: Vec<Cell>,
    /// How much of the time to the next generation has passed, from 0 to 1.
    pub progress: f64,
    board: Board,
    generation: usize,
}

impl Moss {
    pub(super) fn new(walls: &Grid, vents: Vec<Cell>) -> Self {
        let empty = Grid::new(walls.width(), walls.height()).expect(IN_RANGE);
        let board = Board::new(empty.clone(), Rule::LIFE, Edges::Dead).expect(IN_RANGE);
        let mut moss = Self { board, previous: empty, vents, progress: 0.0, generation: 0 };
        for _ in 0..VENT_PERIOD + VENT_PERIOD / 2 {
            moss.next_generation(walls, walls);
        }
        moss
    }

    /// Returns the live cells.
    #[must_use]
    pub fn cells(&self) -> &Grid {
        self.board.grid()
    }

    /// Moves its clock on by one step. Returns whether a generation is due.
    pub(super) fn advance_clock(&mut self) -> bool {
        self.progress += TICK / GENERATION_TIME;
        self.progress >= 1.0
    }

    /// Runs one generation on the cells that are not `frozen`, which include the `walls`.
    pub(super) fn next_generation(&mut self, walls: &Grid, frozen: &Grid) {
        self.previous = self.cells().clone();
        self.progress = 0.0;
        self.board.step_masked(frozen).expect(IN_RANGE);
        if let Some(vent) = self.due_vent()
            && frozen.get(vent) == Some(false)
            && self.live_around(vent.center(), CROWDED_RADIUS).count() < CROWDED_COUNT
        {
            self.add(walls, R_PENTOMINO.map(|(dx, dy)| vent.offset(dx, dy)));
        }
        self.generation += 1;
    }

    /// Whether the next generation could change a cell within `radius` of `at`.
    pub(super) fn may_change_around(&self, at: Point, radius: f64) -> bool {
        const NEIGHBORHOOD: f64 = 1.5;
        let mut sources = self.cells().iter_set().chain(self.due_vent());
        sources.any(|cell| cell.center().distance(at) <= radius + NEIGHBORHOOD)
    }

    fn due_vent(&self) -> Option<Cell> {
        self.vents.get(self.generation % VENT_PERIOD).copied()
    }

    /// Makes `cells` alive, except where they are rock.
    fn add(&mut self, walls: &Grid, cells: [Cell; 5]) {
        for cell in cells {
            if walls.get(cell) == Some(false) {
                self.board.grid_mut().set(cell, true);
            }
        }
    }

    /// Starts a glider on the diagonal that is nearest to `direction`.
    pub(crate) fn add_glider(&mut self, walls: &Grid, at: Point, direction: Point) {
        let sign_x = if direction.x < 0.0 { -1 } else { 1 };
        let sign_y = if direction.y < 0.0 { -1 } else { 1 };
        let center = Cell::containing(at);
        self.add(walls, GLIDER.map(|(dx, dy)| center.offset(dx * sign_x, dy * sign_y)));
    }

    /// The live cells whose centres are within `radius` of `at`, in row order.
    pub(crate) fn live_around(&self, at: Point, radius: f64) -> impl Iterator<Item = Cell> {
        cells_around(at, radius).filter(|&cell| self.cells().get(cell) == Some(true))
    }

    pub(crate) fn clear(&mut self, cells: impl IntoIterator<Item = Cell>) {
        for cell in cells {
            self.board.grid_mut().set(cell, false);
        }
    }
}
