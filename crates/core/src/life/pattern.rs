use alloc::string::String;
use alloc::vec::Vec;
use core::str::FromStr;

use super::{PatternError, Topology, read};
use crate::automaton::Rule;
use crate::grid::{Grid, GridError};

/// A rectangle of cells on the Life plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Bounds {
    /// Whether every cell of `other` is inside.
    #[must_use]
    pub fn contains(self, other: Self) -> bool {
        let end = |start: i64, length: u64| i128::from(start) + i128::from(length);
        self.x <= other.x
            && self.y <= other.y
            && end(other.x, other.width) <= end(self.x, self.width)
            && end(other.y, other.height) <= end(self.y, self.height)
    }
}

/// The live cells `start..end` of row `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Run {
    pub(super) y: i64,
    pub(super) start: i64,
    pub(super) end: i64,
}

/// Live cells at their places on the plane, with the rule and notes that came with them.
///
/// The format of a file is told from its content: RLE, plaintext, or Life 1.05 or 1.06.
///
/// ```
/// use cavelight_core::Pattern;
///
/// let glider: Pattern = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!".parse()?;
/// assert_eq!(glider.name(), Some("Glider"));
/// assert_eq!(glider.to_grid()?.to_string(), ".#.\n..#\n###\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub(super) name: Option<String>,
    pub(super) comments: Vec<String>,
    pub(super) rule: Rule,
    pub(super) topology: Topology,
    pub(super) generation: u64,
    /// In row order, with a gap between any two of a row.
    pub(super) runs: Vec<Run>,
}

impl Pattern {
    /// How far from the origin a cell may be, along either axis: 2^62 − 1.
    pub const MAX_COORDINATE: i64 = (1 << 62) - 1;

    /// Reads a file's bytes: UTF-8, UTF-16 or Latin-1, with any line ends.
    ///
    /// # Errors
    /// If it is not a pattern, or its rule is not supported. Nothing is ever guessed or clipped.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PatternError> {
        read::decode(bytes).parse()
    }

    /// The name that the file gives.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The file's comments, a line each.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.comments.iter().map(String::as_str)
    }

    /// The rule: Life unless the file names another.
    #[must_use]
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The surface: the plane unless the file's rule names a board.
    #[must_use]
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The generation at which the file was saved, or 0.
    #[must_use]
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The number of live cells.
    #[must_use]
    pub fn population(&self) -> u128 {
        self.runs.iter().map(|run| u128::from(run.end.abs_diff(run.start))).sum()
    }

    /// The smallest rectangle that holds the live cells, or `None` if there are none.
    #[must_use]
    pub fn bounds(&self) -> Option<Bounds> {
        let (y, bottom) = (self.runs.first()?.y, self.runs.last()?.y);
        let x = self.runs.iter().map(|run| run.start).min()?;
        let end = self.runs.iter().map(|run| run.end).max()?;
        Some(Bounds { x, y, width: end.abs_diff(x), height: bottom.abs_diff(y) + 1 })
    }

    /// The live cells as (x, y), in row order.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.runs.iter().flat_map(|run| (run.start..run.end).map(|x| (x, run.y)))
    }

    /// The pattern's whole board if it has one, or else the box round its live cells.
    /// An empty pattern on the plane gives one clear cell.
    ///
    /// # Errors
    /// If that is larger than a grid can be.
    pub fn to_grid(&self) -> Result<Grid, GridError> {
        let Some(area) = self.topology.bounds().or_else(|| self.bounds()) else {
            return Grid::new(1, 1);
        };
        let mut grid = Grid::sized(area.width, area.height)?;
        for run in &self.runs {
            let columns = (run.start - area.x) as u32..(run.end - area.x) as u32;
            grid.set_run((run.y - area.y) as u32, columns, true);
        }
        Ok(grid)
    }
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        read::pattern(text)
    }
}
