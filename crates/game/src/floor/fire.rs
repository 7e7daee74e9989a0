//! The Forge's fire, as an automaton of several states. Each furnace stands in a bed of tinder, which
//! it lights at intervals. The fire crosses the bed as a ring, and leaves ash that turns to tinder again.

use cavelight_core::{Cell, Grid, LampId, Point, RuleSpec, StateBoard, StateGrid};

use super::{Moss, cells_around};
use crate::{IN_RANGE, TICK};

/// Seconds between generations.
const GENERATION_TIME: f64 = 0.4;
/// Each furnace lights its bed once in this many generations.
const FURNACE_PERIOD: usize = 19;
/// Each furnace is this many generations behind the one before.
const FURNACE_STAGGER: usize = 7;

const BARE: u8 = 0;
const TINDER: u8 = 1;
const SMOULDERING: u8 = 2;
const BURNING_MOSS: u8 = 7;

const RULE: &str = "@RULE Forge
@TABLE
n_states:8
neighborhood:vonNeumann
symmetries:rotate4
var a={0,1,2,3,4,5,6,7}
var b=a
var c=a
var d=a
var spark={2,7}
1,spark,a,b,c,2 # Tinder smoulders beside tinder that does, or beside burning moss.
2,a,b,c,d,3 # It flames for two generations,
3,a,b,c,d,4
4,a,b,c,d,5 # glows,
5,a,b,c,d,6 # lies as ash,
6,a,b,c,d,1 # and is tinder again.
7,a,b,c,d,0 # Burning moss leaves nothing.";

/// What the fire has made of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flame {
    /// It can burn.
    Tinder,
    /// It will burn in the next generation.
    Smouldering,
    /// It burns whoever stays in it.
    Burning,
    /// It has burnt, and is safe.
    Embers,
    /// The same, later.
    Ash,
}

/// What lights a bed of tinder.
#[derive(Clone, Copy, Debug)]
pub struct Furnace {
    /// Its position, in cells.
    pub at: Point,
    /// How near it is to lighting its bed, from 0 to 1.
    pub charge: f64,
    /// The light of its bed, among the floor's lamps.
    pub lamp: LampId,
}

/// The fire on a floor.
pub struct Fire {
    /// Each furnace's cell, and the lamp that stands for the light of its bed.
    pub(crate) furnaces: Vec<(Cell, LampId)>,
    pub(crate) board: StateBoard,
    progress: f64,
    generation: usize,
}

impl Fire {
    /// A bed's radius, in cells.
    pub const BED_RADIUS: f64 = 6.0;

    /// `gaps` are cells that have no tinder, which make the rings ragged.
    pub(super) fn new(gaps: &Grid, furnaces: Vec<(Cell, LampId)>) -> Self {
        let mut states = StateGrid::new(gaps.width(), gaps.height()).expect(IN_RANGE);
        for (furnace, _) in &furnaces {
            for cell in cells_around(furnace.center(), Self::BED_RADIUS) {
                if gaps.get(cell) == Some(false) {
                    states.set(cell, TINDER);
                }
            }
        }
        let rule: RuleSpec = RULE.parse().expect("the rule is well formed");
        let board = StateBoard::new(states, &rule).expect(IN_RANGE);
        Self { furnaces, board, progress: 0.0, generation: 0 }
    }

    /// Returns the state of `cell`, or `None` for bare ground.
    #[must_use]
    pub fn at(&self, cell: Cell) -> Option<Flame> {
        match self.board.grid().get(cell)? {
            BARE => None,
            TINDER => Some(Flame::Tinder),
            SMOULDERING => Some(Flame::Smouldering),
            3 | 4 | BURNING_MOSS => Some(Flame::Burning),
            5 => Some(Flame::Embers),
            _ => Some(Flame::Ash),
        }
    }

    /// Returns the furnaces.
    pub fn furnaces(&self) -> impl Iterator<Item = Furnace> {
        self.furnaces.iter().enumerate().map(|(index, &(cell, lamp))| {
            let charge = (self.phase_of(index) as f64 + self.progress) / FURNACE_PERIOD as f64;
            Furnace { at: cell.center(), charge, lamp }
        })
    }

    fn phase_of(&self, furnace: usize) -> usize {
        (self.generation + furnace * FURNACE_STAGGER) % FURNACE_PERIOD
    }

    /// How many cells burn in the bed round `furnace`.
    pub(super) fn flames_around(&self, furnace: Cell) -> usize {
        let bed = cells_around(furnace.center(), Self::BED_RADIUS);
        bed.filter(|&cell| self.at(cell) == Some(Flame::Burning)).count()
    }

    /// Moves its clock on by one step. Returns whether a generation is due.
    pub(super) fn advance_clock(&mut self) -> bool {
        self.progress += TICK / GENERATION_TIME;
        self.progress >= 1.0
    }

    /// Runs one generation, in which flames also spread to moss. Returns the furnaces that have flared.
    pub(super) fn next_generation(&mut self, moss: &mut Moss) -> Vec<Cell> {
        let is_burning = |cell| self.at(cell) == Some(Flame::Burning);
        let catches = |cell: &Cell| cell.neighbors().into_iter().any(is_burning);
        let caught: Vec<_> = moss.cells().iter_set().filter(catches).collect();
        self.board.step();
        self.generation += 1;
        self.progress = 0.0;
        for &cell in &caught {
            if self.at(cell).is_none() {
                self.board.set(cell, BURNING_MOSS);
            }
        }
        moss.clear(caught);

        let due = (0..self.furnaces.len()).filter(|&index| self.phase_of(index) == 0);
        let flared: Vec<_> = due.map(|index| self.furnaces[index].0).collect();
        for cell in flared.iter().flat_map(|furnace| furnace.neighbors()) {
            if self.at(cell) == Some(Flame::Tinder) {
                self.board.set(cell, SMOULDERING);
            }
        }
        flared
    }
}
