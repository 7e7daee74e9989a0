use alloc::format;
use alloc::string::{String, ToString};

use core::str::FromStr;

use super::tree::{Blend, DEFAULT_MEMORY, Halt, MAX_LISTED_BLOCKS, Root, Run, Tree};
use super::{Bounds, LifeError, PatternError, PatternErrorKind, Topology, read};
use crate::automaton::Rule;
use crate::grid::{Grid, GridError};

/// Live cells at their places on the plane, with the rule and notes that came with them.
///
/// The format of a file is told from its content: RLE, plaintext, Life 1.05 or 1.06, macrocell,
/// or an apgcode.
///
/// ```
/// use cavelight_core::Pattern;
///
/// let glider: Pattern = "#N Glider\nx = 3, y = 3\nbo$2bo$3o!".parse()?;
/// assert_eq!(glider.name(), Some("Glider"));
/// assert_eq!(glider.to_grid()?.to_string(), ".#.\n..#\n###\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Pattern {
    pub(super) name: Option<String>,
    /// Each ends in a line feed.
    pub(super) comments: String,
    pub(super) rule: Rule,
    pub(super) topology: Topology,
    pub(super) generation: u64,
    pub(super) tree: Tree,
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.comments, self.rule, self.topology, self.generation)
            == (&other.name, &other.comments, other.rule, other.topology, other.generation)
            && self.tree.has_same_cells(&other.tree)
    }
}

impl Eq for Pattern {}

impl Pattern {
    /// How far from the origin a cell may be, along either axis: 2^62 − 1.
    pub const MAX_COORDINATE: i64 = (1 << 62) - 1;

    /// The most bytes in a file that is read or written: 256 MiB.
    pub const MAX_FILE_BYTES: usize = 256 << 20;

    /// Reads a file's bytes: UTF-8, UTF-16 or Latin-1, with any line ends.
    ///
    /// # Errors
    /// If it is not a pattern, its rule is not supported, or it passes a limit. Nothing is ever
    /// guessed or clipped.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PatternError> {
        check_file(bytes).and_then(|()| read::pattern(&read::decode(bytes)))
    }

    /// The name that the file gives.
    #[must_use]
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The file's comments, a line each.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.comments.split_terminator('\n')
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

    /// The rule with its board, as a file has it: `B3/S23:T64,48`.
    #[must_use]
    pub fn full_rule(&self) -> String {
        format!("{}{}", self.rule, self.topology)
    }

    /// The number of live cells.
    #[must_use]
    pub fn population(&self) -> u128 {
        self.tree.population()
    }

    /// The smallest rectangle that holds the live cells, or `None` if there are none.
    #[must_use]
    pub fn bounds(&self) -> Option<Bounds> {
        self.tree.bounds()
    }

    /// The live cells as (x, y), in row order.
    ///
    /// # Errors
    /// If they are spread over more than 2^22 squares of 64×64.
    pub fn cells(&self) -> Result<impl Iterator<Item = (i64, i64)>, LifeError> {
        Ok(self.runs()?.flat_map(|run| (run.start..run.end).map(move |x| (x, run.y))))
    }

    pub(super) fn runs(&self) -> Result<impl Iterator<Item = Run>, LifeError> {
        (self.tree.block_count() <= MAX_LISTED_BLOCKS as u128)
            .then(|| self.tree.runs())
            .ok_or(LifeError::TooLarge)
    }

    /// Draws part of the plane at any zoom, in time that depends on the grid and not on the pattern.
    ///
    /// Each cell of `grid` stands for a square of 2^`zoom` cells a side, and is set if any of those
    /// lives. Its top-left one starts at (`x` × 2^`zoom`, `y` × 2^`zoom`). Zooms past 64 are as 64.
    pub fn window(&self, x: i64, y: i64, zoom: u32, grid: &mut Grid) {
        self.tree.draw(x, y, zoom, grid);
    }

    /// The pattern's whole board if it has one, or else the box round its live cells.
    /// An empty pattern on the plane gives one clear cell.
    ///
    /// # Errors
    /// If that is larger than a grid can be.
    pub fn to_grid(&self) -> Result<Grid, GridError> {
        let area = self.topology.bounds().or_else(|| self.bounds()).unwrap_or(Bounds {
            x: 0,
            y: 0,
            width: 1,
            height: 1,
        });
        let mut grid = Grid::sized(area.width, area.height)?;
        self.window(area.x, area.y, 0, &mut grid);
        Ok(grid)
    }

    /// The set cells of `grid` under Conway's rule, with its top-left cell at (`x`, `y`).
    ///
    /// # Errors
    /// If a cell would be out of range, or memory runs out.
    pub fn from_grid(grid: &Grid, x: i64, y: i64) -> Result<Self, LifeError> {
        Self::default().remade(|tree| tree.add_grid(grid, x, y))
    }

    /// The same cells under another rule, which may name a board: `HighLife`, or `B3/S23:T64,48`.
    ///
    /// The cells stay where they are, unless they fit a new board only when centred on it.
    ///
    /// # Errors
    /// If the rule is not supported, or the cells do not fit its board.
    pub fn with_rule(&self, rule: &str) -> Result<Self, PatternError> {
        read::with_rule(self.clone(), rule)
    }

    /// The pattern with this name, or with none if it is blank. Line breaks become spaces.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self {
            name: Some(name.replace(['\n', '\r'], " ").trim().to_string())
                .filter(|name| !name.is_empty()),
            ..self
        }
    }

    /// Only the cells that are in `area`, where they are.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn cropped(&self, area: Bounds) -> Result<Self, LifeError> {
        self.remade(|tree| {
            tree.rectangle(area).and_then(|mask| tree.blend(tree.root, mask, Blend::Keep))
        })
    }

    /// The cells moved right by `dx` and down by `dy`, whatever the board.
    pub(super) fn moved(&self, dx: i64, dy: i64) -> Result<Self, LifeError> {
        self.remade(|tree| tree.shift(tree.root, dx, dy))
    }

    fn remade(
        &self,
        make: impl FnOnce(&mut Tree) -> Result<Root, Halt>,
    ) -> Result<Self, LifeError> {
        let tree = self
            .tree
            .compacted()
            .and_then(|mut tree| make(&mut tree).map(|root| Tree::rooted(tree, root)));
        Ok(self.with_tree(tree.map_err(|halt| halt.error(DEFAULT_MEMORY))?))
    }

    pub(super) fn with_tree(&self, tree: Tree) -> Self {
        Self { name: self.name.clone(), comments: self.comments.clone(), tree, ..*self }
    }
}

impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        check_file(text.as_bytes()).and_then(|()| read::pattern(text))
    }
}

fn check_file(bytes: &[u8]) -> Result<(), PatternError> {
    if bytes.len() > Pattern::MAX_FILE_BYTES {
        Err(PatternErrorKind::TooLarge.into())
    } else {
        Ok(())
    }
}
