mod run;

use super::engine::{HashLife, Judge, Kernel, Tiles};
use super::tree::{Blend, DEFAULT_MEMORY, Halt, Root, Tree};
use super::{Bounds, Engine, LifeError, Pattern, Topology};
use crate::automaton::{Board, Rule};
use crate::grid::Grid;

/// A pattern that runs: on the unbounded plane, or on the board that its rule names.
///
/// ```
/// use cavelight_core::Universe;
///
/// let mut life = Universe::new(&"b2o$2o$bo!".parse()?)?;
/// life.advance(1103)?;
/// assert_eq!(life.population(), 116);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Universe {
    /// Between calls, its tree and generation are the truth. Tiles and a board are working copies.
    pub(super) state: Pattern,
    engine: Engine,
    memory: usize,
    kernel: Kernel,
    hash: HashLife,
    judge: Judge,
    tiles: Option<Tiles>,
    board: Option<Board>,
    /// The generations that the working copy has run and the tree has not.
    ahead: u64,
    /// The size of the tree after garbage was last collected.
    bytes_when_tidy: usize,
}

impl Universe {
    /// The memory cap unless one is set: 1 GiB.
    pub const DEFAULT_MEMORY: usize = 1 << 30;

    /// A universe that starts from `pattern`, at its generation and under its rule.
    ///
    /// # Errors
    /// If the rule has B0 and the pattern is on the plane, or memory runs out.
    pub fn new(pattern: &Pattern) -> Result<Self, LifeError> {
        if pattern.topology == Topology::Plane && pattern.rule.next(false, 0) {
            return Err(LifeError::BirthOnZero(pattern.rule));
        }
        let state =
            pattern.with_tree(pattern.tree.compacted().map_err(|halt| halt.error(DEFAULT_MEMORY))?);
        Ok(Self {
            bytes_when_tidy: state.tree.bytes(),
            state,
            engine: Engine::Auto,
            memory: DEFAULT_MEMORY,
            kernel: Kernel::new(pattern.rule),
            hash: HashLife::default(),
            judge: Judge::default(),
            tiles: None,
            board: None,
            ahead: 0,
        })
    }

    /// Chooses how the plane is run. A bounded board always runs on [`Board`].
    pub fn set_engine(&mut self, engine: Engine) {
        self.engine = engine;
    }

    /// The engine that would run next: never [`Engine::Auto`].
    #[must_use]
    pub fn engine_in_use(&self) -> Engine {
        match self.engine {
            _ if self.state.topology != Topology::Plane => Engine::Tiles,
            Engine::Auto => self.judge.choice(),
            engine => engine,
        }
    }

    /// Caps the bytes that hold the cells and what is known of their future. Garbage is collected
    /// at the cap, and only if that does not help is there an error.
    pub fn set_memory(&mut self, bytes: usize) {
        (self.memory, self.state.tree.cap, self.tiles) = (bytes, bytes, None);
    }

    /// The bytes now counted against the cap.
    #[must_use]
    pub fn memory_in_use(&self) -> usize {
        self.state.tree.bytes() + self.copy_bytes()
    }

    fn copy_bytes(&self) -> usize {
        self.tiles.as_ref().map_or(0, Tiles::bytes)
            + self.board.as_ref().map_or(0, |board| 2 * size_of_val(board.grid().words()))
    }

    /// The rule.
    #[must_use]
    pub fn rule(&self) -> Rule {
        self.state.rule
    }

    /// The surface.
    #[must_use]
    pub fn topology(&self) -> Topology {
        self.state.topology
    }

    /// The generation, counted on from the pattern's own.
    #[must_use]
    pub fn generation(&self) -> u64 {
        self.state.generation
    }

    /// The number of live cells.
    #[must_use]
    pub fn population(&self) -> u128 {
        self.state.population()
    }

    /// The smallest rectangle that holds the live cells, or `None` if there are none.
    #[must_use]
    pub fn bounds(&self) -> Option<Bounds> {
        self.state.bounds()
    }

    /// Whether a cell is alive.
    #[must_use]
    pub fn get(&self, x: i64, y: i64) -> bool {
        self.state.tree.get(x, y)
    }

    /// See [`Pattern::window`].
    pub fn window(&self, x: i64, y: i64, zoom: u32, grid: &mut Grid) {
        self.state.window(x, y, zoom, grid);
    }

    /// The cells as they are now, with the name, comments, rule and generation.
    ///
    /// # Errors
    /// If the allocator refuses.
    pub fn to_pattern(&self) -> Result<Pattern, LifeError> {
        Ok(self
            .state
            .with_tree(self.state.tree.compacted().map_err(|halt| halt.error(self.memory))?))
    }

    /// Bears or kills a cell.
    ///
    /// # Errors
    /// As for [`Universe::stamp`].
    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<(), LifeError> {
        let cell = Bounds { x, y, width: 1, height: 1 };
        if !alive {
            return self.erase(cell);
        }
        self.check_fits(Some(cell))?;
        self.edit(Blend::Add, |tree| tree.rectangle(cell))
    }

    /// Kills every cell of `area`.
    ///
    /// # Errors
    /// If memory runs out. Nothing is then changed.
    pub fn erase(&mut self, area: Bounds) -> Result<(), LifeError> {
        self.edit(Blend::Remove, |tree| tree.rectangle(area))
    }

    /// Adds the live cells of `pattern`, moved right by `dx` and down by `dy`.
    ///
    /// # Errors
    /// If a cell would be off the board or out of range, or memory runs out. Nothing is then changed.
    pub fn stamp(&mut self, pattern: &Pattern, dx: i64, dy: i64) -> Result<(), LifeError> {
        self.check_fits(pattern.bounds().map(|area| Bounds {
            x: area.x.saturating_add(dx),
            y: area.y.saturating_add(dy),
            ..area
        }))?;
        self.edit(Blend::Add, |tree| {
            tree.import(&pattern.tree).and_then(|root| tree.shift(root, dx, dy))
        })
    }

    fn check_fits(&self, cells: Option<Bounds>) -> Result<(), LifeError> {
        self.state.topology.holds(cells).then_some(()).ok_or(LifeError::OffTheBoard)
    }

    fn edit(
        &mut self,
        blend: Blend,
        make: impl Fn(&mut Tree) -> Result<Root, Halt>,
    ) -> Result<(), LifeError> {
        (self.tiles, self.board) = (None, None);
        let result = self.replace_root(|universe| {
            let tree = &mut universe.state.tree;
            make(tree).and_then(|root| tree.blend(tree.root, root, blend))
        });
        result.map_err(|halt| halt.error(self.memory))
    }

    /// Makes a new root, collecting garbage if there is much of it or if memory runs out.
    fn replace_root(&mut self, make: impl Fn(&mut Self) -> Result<Root, Halt>) -> Result<(), Halt> {
        const SLACK: usize = 4 << 20;
        self.state.tree.cap = self.memory.saturating_sub(self.copy_bytes());
        let is_littered = self.state.tree.bytes_in_use() > 4 * self.bytes_when_tidy + SLACK;
        self.state.tree.root = match if is_littered { Err(Halt::Full) } else { make(self) } {
            Err(Halt::Full) => {
                self.state.tree.collect(&mut [], false)?;
                self.bytes_when_tidy = self.state.tree.bytes();
                make(self)?
            }
            made => made?,
        };
        Ok(())
    }
}
