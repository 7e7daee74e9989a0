use super::digger::Digger;
use super::pins::{Pins, set_border};
use super::{Cave, CaveError, CaveOptions, CaveStage, Pockets, sizes};
use crate::automaton::{Board, Edges};
use crate::grid::Grid;
use crate::rng::{Draws, Purpose};
use crate::terrain::Body;

/// Makes a [`Cave`] one stage at a time, so that each can be drawn.
///
/// ```
/// use cavelight_core::{Cave, CaveGenerator, CaveOptions};
///
/// let options = CaveOptions::playable();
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
    pins: Pins,
    seed: u64,
    /// Whether it started from noise, of which there is more to try.
    is_drawn: bool,
    attempt: u32,
    /// The greatest share of floor in the attempts so far.
    best_floor: f64,
    board: Board,
    stage: CaveStage,
    pockets: Option<Grid>,
    /// Made after smoothing, unless nothing will be dug.
    digger: Option<Digger>,
    failure: Option<CaveError>,
}

impl CaveGenerator {
    /// Starts from the noise of `seed`.
    ///
    /// # Errors
    /// If an option is out of range or does not fit the size, or memory runs out.
    pub fn new(seed: u64, options: &CaveOptions) -> Result<Self, CaveError> {
        options.check()?;
        let noise = Grid::random(options.width, options.height, options.fill, seed)?;
        Ok(Self { is_drawn: true, ..Self::from_grid(noise, seed, options)? })
    }

    /// Starts from `grid`, with its border made wall. The options' size and fill are not used, and
    /// there is one attempt. `seed` shapes the tunnels.
    ///
    /// # Errors
    /// As for [`CaveGenerator::new`].
    pub fn from_grid(grid: Grid, seed: u64, options: &CaveOptions) -> Result<Self, CaveError> {
        options.check()?;
        let (size, passage) = (grid.size(), options.passage);
        if passage + 2 > size.0.min(size.1) {
            return Err(CaveError::Passage { passage, size });
        }
        let mut generator = Self {
            pins: Pins::inside(&options.pins, size)?,
            board: Board::new(grid, options.rule, Edges::Solid)?,
            options: options.clone(),
            seed,
            is_drawn: false,
            attempt: 1,
            best_floor: 0.0,
            stage: CaveStage::Noise,
            pockets: None,
            digger: None,
            failure: None,
        };
        generator.hold_pins().map(|()| generator)
    }

    /// The stage that [`CaveGenerator::walls`] shows.
    #[must_use]
    pub fn stage(&self) -> CaveStage {
        self.stage
    }

    /// The number of the attempt, from 1. Each starts again at [`CaveStage::Noise`].
    #[must_use]
    pub fn attempt(&self) -> u32 {
        self.attempt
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
    /// If no attempt meets the options, or memory runs out. Later calls give the same error.
    pub fn advance(&mut self) -> Result<bool, CaveError> {
        if self.stage == CaveStage::Done {
            return Ok(false);
        }
        self.failure.clone().map_or(Ok(()), Err)?;
        let next = self.next_stage();
        let outcome = self.run(next).map(|()| next).or_else(|error| self.retry(error));
        self.stage = outcome.inspect_err(|error| self.failure = Some(error.clone()))?;
        Ok(true)
    }

    /// Runs the stages that remain.
    ///
    /// # Errors
    /// As for [`CaveGenerator::advance`].
    pub fn finish(mut self) -> Result<Cave, CaveError> {
        while self.advance()? {}
        Ok(Cave::new(self.board.into_grid(), Body(self.options.passage), self.attempt))
    }

    /// The stages between smoothing and the end, and whether each has work.
    fn shaping(&self) -> [(CaveStage, bool); 5] {
        let CaveOptions { min_chamber, min_island, pockets, passage, loops, .. } = self.options;
        let is_pinned = !self.options.pins.is_empty();
        [
            (CaveStage::Tidied, min_chamber > 1 || min_island > 1),
            (CaveStage::Pockets, pockets == Pockets::Fill),
            (CaveStage::Widened, passage > 1),
            (
                CaveStage::Tunnels,
                pockets == Pockets::Tunnel || pockets == Pockets::Fill && is_pinned,
            ),
            (CaveStage::Loops, loops > 0.0),
        ]
    }

    fn next_stage(&self) -> CaveStage {
        let shaping = self.shaping();
        let done = match self.stage {
            CaveStage::Noise if self.options.steps > 0 => return CaveStage::Smoothed(1),
            CaveStage::Smoothed(step) if step < self.options.steps => {
                return CaveStage::Smoothed(step + 1);
            }
            now => shaping.iter().position(|&(stage, _)| stage == now).map_or(0, |index| index + 1),
        };
        shaping[done..]
            .iter()
            .find(|(_, has_work)| *has_work)
            .map_or(CaveStage::Done, |&(stage, _)| stage)
    }

    fn run(&mut self, stage: CaveStage) -> Result<(), CaveError> {
        if let CaveStage::Smoothed(_) = stage {
            self.board.step();
            return self.hold_pins();
        }
        if let CaveStage::Noise | CaveStage::Smoothed(_) = self.stage {
            self.begin_shaping()?;
        }
        let (walls, options, pins) = (self.board.grid_mut(), &self.options, &self.pins);
        self.pockets.take().map_or(Ok(()), |pockets| walls.or(&pockets))?;
        match (stage, &mut self.digger) {
            (CaveStage::Tidied, digger) => {
                sizes::fill_chambers(walls, options.min_chamber, pins.floor.as_ref())?;
                let bedrock = digger.as_ref().and_then(|digger| digger.bedrock.as_ref());
                sizes::clear_islands(walls, options.min_island, bedrock.or(pins.walls.as_ref()))?;
                self.check_chambers()?;
            }
            (CaveStage::Pockets, _) => {
                self.pockets = Some(sizes::pockets(walls, pins.floor.as_ref())?);
            }
            (CaveStage::Widened, Some(digger)) => drop(digger.widen(walls, pins)?),
            (CaveStage::Tunnels, Some(digger)) => drop(digger.tunnel(walls)?),
            (CaveStage::Loops, Some(digger)) => {
                digger.dig_loops(walls, options.loops, self.seed)?;
            }
            (_, Some(digger)) => {
                digger.settle(walls, options, pins)?;
                sizes::fill_chambers(walls, options.min_chamber, pins.floor.as_ref())?;
                self.check_chambers().and_then(|()| self.check_floor())?;
            }
            (_, None) => self.check_floor()?,
        }
        Ok(())
    }

    fn hold_pins(&mut self) -> Result<(), CaveError> {
        set_border(self.board.grid_mut(), true);
        Ok(self.pins.apply(self.board.grid_mut())?)
    }

    fn begin_shaping(&mut self) -> Result<(), CaveError> {
        let [_, _, digging @ ..] = self.shaping();
        if digging.iter().any(|&(_, has_work)| has_work) {
            self.digger =
                Some(Digger::new(self.board.grid_mut(), &self.options, &self.pins, self.seed)?);
        }
        let fill = self.is_drawn.then_some(self.options.fill);
        if self.floor_share() > 0.0 {
            Ok(())
        } else {
            Err(CaveError::NoFloor { fill, pinned: self.pins.walls.is_some() })
        }
    }

    fn floor_share(&self) -> f64 {
        let cells = u64::from(self.walls().width()) * u64::from(self.walls().height());
        (cells - self.walls().count()) as f64 / cells as f64
    }

    fn check_chambers(&self) -> Result<(), CaveError> {
        if self.floor_share() > 0.0 {
            Ok(())
        } else {
            Err(CaveError::NoChamber(self.options.min_chamber))
        }
    }

    fn check_floor(&mut self) -> Result<(), CaveError> {
        let (share, min_floor) = (self.floor_share(), self.options.min_floor);
        self.best_floor = self.best_floor.max(share);
        if share >= min_floor {
            return Ok(());
        }
        Err(CaveError::LittleFloor { min_floor, best: self.best_floor, attempts: self.attempt })
    }

    /// Starts another attempt, if other noise might not end in `error`.
    fn retry(&mut self, error: CaveError) -> Result<CaveStage, CaveError> {
        let may_help = match error {
            CaveError::NoFloor { .. } | CaveError::NoChamber(_) => self.options.min_floor > 0.0,
            CaveError::LittleFloor { .. } => true,
            CaveError::CutOff { cell, .. } => !self.pins.is_floor(cell),
            _ => false,
        };
        if !may_help || !self.is_drawn || self.attempt == CaveOptions::ATTEMPTS {
            return Err(error);
        }
        let fill =
            (self.options.fill - CaveOptions::RETRY_EASING * f64::from(self.attempt)).max(0.0);
        let seed = Draws::new(self.seed, Purpose::Retry, 0).word();
        *self.board.grid_mut() = Grid::random(self.options.width, self.options.height, fill, seed)?;
        (self.seed, self.attempt, self.pockets) = (seed, self.attempt + 1, None);
        self.hold_pins().map(|()| CaveStage::Noise)
    }
}
