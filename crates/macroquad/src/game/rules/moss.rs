//! Glowmoss: Conway's Life on the floor, wherever it is dark.

use cavelight_core::{Board, Cell, Edges, Eye, Grid, Point, Rule, Scene, WallId};

use crate::scene::TICK;

const BEAT_TIME: f64 = 0.25;
/// Each vent breathes once in this many beats, if there is little moss round it.
const BREATH: usize = 24;
const CROWDED: u64 = 10;
/// The R-pentomino (John Conway, 1970), and a glider that goes right and down (Richard Guy, 1970).
const BREATHED: [(i32, i32); 5] = [(0, -1), (1, -1), (-1, 0), (0, 0), (0, 1)];
const GLIDER: [(i32, i32); 5] = [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)];
const SAME_SIZE: &str = "a floor's grids have one size";

pub struct Moss {
    board: Board,
    /// The cells before the last beat, and where light then held them still.
    pub before: Grid,
    pub frozen: Grid,
    pub vents: Vec<Cell>,
    beats: usize,
    /// From 0 to 1 between beats.
    pub share: f64,
    /// Its walls in the floor's scene, and whether they are out of date.
    shadows: Vec<WallId>,
    has_changed: bool,
}

impl Moss {
    pub(super) fn new(walls: &Grid, vents: Vec<Cell>) -> Self {
        let bare = Grid::new(walls.width(), walls.height()).expect(SAME_SIZE);
        let board = Board::new(bare.clone(), Rule::LIFE, Edges::Dead).expect(SAME_SIZE);
        Self {
            board,
            before: bare.clone(),
            frozen: bare,
            vents,
            beats: 0,
            share: 0.0,
            shadows: Vec::new(),
            has_changed: false,
        }
    }

    pub fn cells(&self) -> &Grid {
        self.board.grid()
    }

    pub(super) fn is_due(&mut self) -> bool {
        self.share += TICK / BEAT_TIME;
        self.share >= 1.0
    }

    pub(super) fn beat(&mut self, walls: &Grid, rock: &Scene, lights: &[Eye]) {
        (self.before, self.beats, self.share) = (self.cells().clone(), self.beats + 1, 0.0);
        self.frozen.clone_from(walls);
        lights
            .iter()
            .filter_map(|eye| rock.view(eye).ok())
            .for_each(|view| view.mark_cells(&mut self.frozen));
        self.board.step_masked(&self.frozen).expect(SAME_SIZE);
        if let Some(&vent) = self.vents.get(self.beats % BREATH)
            && self.frozen.get(vent) == Some(false)
            && self
                .cells()
                .cropped((vent.x - 5, vent.y - 5, 11, 11))
                .is_ok_and(|near| near.count() < CROWDED)
        {
            self.grow(walls, BREATHED.map(|(dx, dy)| vent.offset(dx, dy)));
        }
        self.has_changed |= self.before != *self.cells();
    }

    fn grow(&mut self, walls: &Grid, cells: [Cell; 5]) {
        for cell in cells.into_iter().filter(|&cell| walls.get(cell) == Some(false)) {
            self.board.grid_mut().set(cell, true);
        }
        self.has_changed = true;
    }

    /// Starts a glider on the diagonal that is nearest to `way`.
    pub(super) fn sow(&mut self, walls: &Grid, at: Point, way: Point) {
        let [right, down] = [way.x, way.y].map(|part| if part < 0.0 { -1 } else { 1 });
        self.grow(walls, GLIDER.map(|(dx, dy)| Cell::containing(at).offset(dx * right, dy * down)));
    }

    /// The live cells whose centres are within `reach`.
    pub(super) fn near(&self, at: Point, reach: f64) -> impl Iterator<Item = Cell> {
        let (middle, span) = (Cell::containing(at), reach as i32 + 1);
        let square =
            (-span..=span).flat_map(move |dy| (-span..=span).map(move |dx| middle.offset(dx, dy)));
        square.filter(move |&cell| {
            self.cells().get(cell) == Some(true) && cell.center().distance(at) <= reach
        })
    }

    pub(super) fn kill(&mut self, at: Point, reach: f64) {
        for cell in self.near(at, reach).collect::<Vec<_>>() {
            self.trample(cell.center());
        }
    }

    /// Nobody stands in moss, and so nobody is walled in by it.
    pub(super) fn trample(&mut self, at: Point) {
        self.has_changed |= self.board.grid_mut().set(Cell::containing(at), false) == Some(true);
    }

    /// For new walls, and a new scene that has none of its shadows.
    pub(super) fn bury(&mut self, walls: &Grid) {
        self.board.grid_mut().and_not(walls).expect(SAME_SIZE);
        (self.shadows, self.has_changed) = (Vec::new(), true);
    }

    pub(super) fn cast_shadows(&mut self, scene: &mut Scene) {
        if std::mem::take(&mut self.has_changed) {
            for id in self.shadows.drain(..) {
                scene.remove_wall(id).expect("the moss put it there");
            }
            for outline in self.board.grid().outlines().into_iter().flatten() {
                self.shadows.extend(outline.sides().filter_map(|side| scene.add_wall(side).ok()));
            }
        }
    }
}
