use super::{Cave, CaveError, CaveOptions, Pockets};
use crate::automaton::{Board, Edges, Rule};
use crate::grid::Grid;
use crate::terrain::Regions;

/// How far a [`CaveGenerator`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CaveStage {
    /// Random cells, or the given grid, inside a border of wall.
    Noise,
    /// Smoothed this many times.
    Smoothed(u32),
    /// The cut-off floor has been found, and is not yet filled.
    Pockets,
    /// The cave is finished.
    Done,
}

/// Makes a [`Cave`] one stage at a time, so that each can be drawn.
///
/// ```
/// use cavelight_core::{Cave, CaveGenerator, CaveOptions};
///
/// let options = CaveOptions::classic();
/// let mut generator = CaveGenerator::new(42, &options)?;
/// loop {
///     println!("{:?}\n{}", generator.stage(), generator.walls());
///     if !generator.advance()? {
///         break;
///     }
/// }
/// assert_eq!(generator.finish()?, Cave::generate(42, &options)?);
/// # Ok::<(), cavelight_core::CaveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct CaveGenerator {
    options: CaveOptions,
    seeded: bool,
    board: Board,
    stage: CaveStage,
    pockets: Option<Grid>,
}

impl CaveGenerator {
    /// Starts from the noise of `seed`.
    ///
    /// # Errors
    /// If an option is out of range, or memory runs out.
    pub fn new(seed: u64, options: &CaveOptions) -> Result<Self, CaveError> {
        options.check()?;
        let noise = Grid::random(options.width, options.height, options.fill, seed)?;
        Ok(Self { seeded: true, ..Self::from_grid(noise, options)? })
    }

    /// Starts from `grid`, with its border made wall. The options' size and fill are not used.
    ///
    /// # Errors
    /// If an option is out of range, or memory runs out.
    pub fn from_grid(mut grid: Grid, options: &CaveOptions) -> Result<Self, CaveError> {
        options.check()?;
        wall_border(&mut grid);
        // With solid edges a border cell has at least five wall neighbours, so it stays wall.
        let board = Board::new(grid, Rule::CAVE, Edges::Solid)?;
        let options = options.clone();
        Ok(Self { options, seeded: false, board, stage: CaveStage::Noise, pockets: None })
    }

    /// The stage that [`CaveGenerator::walls`] shows.
    #[must_use]
    pub fn stage(&self) -> CaveStage {
        self.stage
    }

    /// The rock at this stage.
    #[must_use]
    pub fn walls(&self) -> &Grid {
        self.board.grid()
    }

    /// At [`CaveStage::Pockets`], the floor that is about to be filled.
    #[must_use]
    pub fn pockets(&self) -> Option<&Grid> {
        self.pockets.as_ref()
    }

    /// Moves on to the next stage. Returns `false`, and does nothing, if the cave was finished.
    ///
    /// # Errors
    /// If smoothing left no floor, or memory runs out. The stage then stays as it was.
    pub fn advance(&mut self) -> Result<bool, CaveError> {
        self.stage = match self.stage {
            CaveStage::Noise => self.after_smoothing(0)?,
            CaveStage::Smoothed(steps) => self.after_smoothing(steps)?,
            CaveStage::Pockets => {
                if let Some(pockets) = self.pockets.take() {
                    self.board.grid_mut().or(&pockets)?;
                }
                CaveStage::Done
            }
            CaveStage::Done => return Ok(false),
        };
        Ok(true)
    }

    /// Runs the stages that remain.
    ///
    /// # Errors
    /// As for [`CaveGenerator::advance`].
    pub fn finish(mut self) -> Result<Cave, CaveError> {
        while self.advance()? {}
        Ok(Cave { walls: self.board.into_grid() })
    }

    fn after_smoothing(&mut self, steps: u32) -> Result<CaveStage, CaveError> {
        if steps < self.options.steps {
            self.board.step();
            return Ok(CaveStage::Smoothed(steps + 1));
        }
        let walls = self.board.grid();
        if walls.count() == u64::from(walls.width()) * u64::from(walls.height()) {
            return Err(CaveError::NoFloor { fill: self.seeded.then_some(self.options.fill) });
        }
        if self.options.pockets == Pockets::Keep {
            return Ok(CaveStage::Done);
        }
        let regions = Regions::of(walls)?;
        let largest = regions.largest();
        self.pockets = Some(regions.select(|region| Some(region) != largest)?);
        Ok(CaveStage::Pockets)
    }
}

fn wall_border(grid: &mut Grid) {
    let (width, height) = grid.size();
    grid.set_run(0, 0..width, true);
    grid.set_run(height - 1, 0..width, true);
    for y in 0..height as i32 {
        grid.set((0, y), true);
        grid.set((width as i32 - 1, y), true);
    }
}
