//! The game's moss: Conway's Life on a level's open cells. It evolves only in the dark, and blocks
//! sight. New moss comes from vents (fixed spawn points) and from spores that the player throws. A
//! `Scene` is the set of wall segments used for visibility, to which the moss adds its outlines.

use cavelight_core::{Board, Cell, Edges, Eye, Grid, Point, Rule, Scene, WallId};

use super::TICK;

/// Seconds between generations.
const GENERATION_TIME: f64 = 0.25;
/// Each vent adds moss once in this many generations, unless it is lit or crowded.
const VENT_PERIOD: usize = 24;
/// A vent is crowded if the square of `CROWDED_RADIUS` round it has at least this many live cells.
const CROWDED_COUNT: u64 = 10;
const CROWDED_RADIUS: i32 = 5;

/// What a vent adds (John Conway, 1970).
const R_PENTOMINO: [(i32, i32); 5] = [(0, -1), (1, -1), (-1, 0), (0, 0), (0, 1)];
/// What a spore adds. It goes right and down (Richard Guy, 1970).
const GLIDER: [(i32, i32); 5] = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)];

const SAME_SIZE: &str = "a floor's grids have one size";

/// The moss on a floor.
pub struct Moss {
    /// The live cells of the generation before.
    pub previous: Grid,
    /// The cells that did not evolve in the last generation, because they were rock or lit.
    pub frozen: Grid,
    /// The cells at which new moss appears.
    pub vents: Vec<Cell>,
    /// How much of the time to the next generation has passed, from 0 to 1.
    pub progress: f64,
    pub board: Board,
    pub generation: usize,
    /// The walls that it has added to the floor's scene.
    pub scene_walls: Vec<WallId>,
    pub is_scene_stale: bool,
}

impl Moss {
    pub fn new(walls: &Grid, vents: Vec<Cell>) -> Self {
        let empty = Grid::new(walls.width(), walls.height()).expect(SAME_SIZE);
        Self {
            board: Board::new(empty.clone(), Rule::LIFE, Edges::Dead).expect(SAME_SIZE),
            previous: empty.clone(),
            frozen: empty,
            vents,
            progress: 0.0,
            generation: 0,
            scene_walls: Vec::new(),
            is_scene_stale: false,
        }
    }

    /// Returns the live cells.
    pub fn cells(&self) -> &Grid {
        self.board.grid()
    }

    pub fn advance_clock(&mut self) {
        self.progress += TICK / GENERATION_TIME;
    }

    pub fn is_generation_due(&self) -> bool {
        self.progress >= 1.0
    }

    /// Runs one generation on the open cells that `lights` leave dark.
    pub fn next_generation(&mut self, walls: &Grid, rock: &Scene, lights: &[Eye]) {
        self.previous = self.cells().clone();
        self.generation += 1;
        self.progress = 0.0;

        self.frozen.clone_from(walls);
        for light in lights {
            if let Ok(view) = rock.view(light) {
                view.mark_cells(&mut self.frozen);
            }
        }
        self.board.step_masked(&self.frozen).expect(SAME_SIZE);

        if let Some(&vent) = self.vents.get(self.generation % VENT_PERIOD)
            && self.frozen.get(vent) == Some(false)
            && self.has_room_at(vent)
        {
            self.add(walls, R_PENTOMINO.map(|(dx, dy)| vent.offset(dx, dy)));
        }
        self.is_scene_stale |= self.previous != *self.cells();
    }

    fn has_room_at(&self, vent: Cell) -> bool {
        let side = 2 * CROWDED_RADIUS as u32 + 1;
        let square = (vent.x - CROWDED_RADIUS, vent.y - CROWDED_RADIUS, side, side);
        self.cells().cropped(square).is_ok_and(|near| near.count() < CROWDED_COUNT)
    }

    /// Makes `cells` alive, except where they are rock.
    fn add(&mut self, walls: &Grid, cells: [Cell; 5]) {
        for cell in cells {
            if walls.get(cell) == Some(false) {
                self.board.grid_mut().set(cell, true);
            }
        }
        self.is_scene_stale = true;
    }

    /// Starts a glider on the diagonal that is nearest to `direction`.
    pub fn add_glider(&mut self, walls: &Grid, at: Point, direction: Point) {
        let sign_x = if direction.x < 0.0 { -1 } else { 1 };
        let sign_y = if direction.y < 0.0 { -1 } else { 1 };
        let center = Cell::containing(at);
        self.add(walls, GLIDER.map(|(dx, dy)| center.offset(dx * sign_x, dy * sign_y)));
    }

    /// The live cells whose centres are within `radius` of `at`, in row order.
    pub fn cells_around(&self, at: Point, radius: f64) -> impl Iterator<Item = Cell> {
        let center = Cell::containing(at);
        let span = radius as i32 + 1;
        let square =
            (-span..=span).flat_map(move |dy| (-span..=span).map(move |dx| center.offset(dx, dy)));
        square.filter(move |&cell| {
            self.cells().get(cell) == Some(true) && cell.center().distance(at) <= radius
        })
    }

    pub fn clear_around(&mut self, at: Point, radius: f64) {
        let cells: Vec<_> = self.cells_around(at, radius).collect();
        for cell in cells {
            self.clear(cell);
        }
    }

    pub fn clear(&mut self, cell: Cell) {
        let was_alive = self.board.grid_mut().set(cell, false) == Some(true);
        self.is_scene_stale |= was_alive;
    }

    /// Call this after the level's walls and scene are rebuilt. It clears the moss that is now under
    /// rock, and drops the wall ids that belonged to the old scene.
    pub fn fit_to_new_walls(&mut self, walls: &Grid) {
        self.board.grid_mut().and_not(walls).expect(SAME_SIZE);
        self.scene_walls.clear();
        self.is_scene_stale = true;
    }

    /// Replaces its walls in `scene` with its present outlines, if it has changed.
    pub fn update_scene(&mut self, scene: &mut Scene) {
        if !self.is_scene_stale {
            return;
        }
        self.is_scene_stale = false;
        for id in self.scene_walls.drain(..) {
            scene.remove_wall(id).expect("the moss put it there");
        }
        let Ok(outlines) = self.board.grid().outlines() else { return };
        for outline in outlines {
            for side in outline.sides() {
                if let Ok(id) = scene.add_wall(side) {
                    self.scene_walls.push(id);
                }
            }
        }
    }
}
