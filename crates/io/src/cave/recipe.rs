use cavelight_core::{
    CaveError, CaveGenerator, CaveOptions, CaveStage, EndlessCave, Grid, Scatter,
};

use super::level::{Ground, Level};

/// Everything that decides a cave and its markers.
///
/// ```
/// use cavelight_core::{CaveOptions, Scatter};
/// use cavelight_io::{Items, Recipe};
///
/// let mut recipe = Recipe::new(42, CaveOptions::playable());
/// recipe.items.push(Items::new("gem", Scatter::new(3)));
/// assert_eq!(recipe.build()?.markers()?.len(), 5);
/// # Ok::<(), cavelight_core::CaveError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Recipe {
    /// The seed.
    pub seed: u64,
    /// The options.
    pub options: CaveOptions,
    /// What the cave grows from.
    pub source: Source,
    /// What is scattered in it. Each kind keeps its spacing from the kinds before it.
    pub items: Vec<Items>,
}

/// What a cave grows from.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Source {
    /// Noise inside a border.
    #[default]
    Noise,
    /// This grid, in place of noise.
    Grid(Grid),
    /// The noise of the endless cave, in a window whose top-left cell is here.
    Endless(i64, i64),
}

/// One kind of item. They are drawn from the seed `recipe.seed ^ seed_from_text(name)`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Items {
    /// What its markers are called.
    pub name: String,
    /// Where they go.
    pub scatter: Scatter,
}

impl Items {
    /// Items of this name, placed so.
    #[must_use]
    pub fn new(name: impl Into<String>, scatter: Scatter) -> Self {
        Self { name: name.into(), scatter }
    }
}

/// A cave part of the way through its making.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stage {
    /// Which stage it is.
    pub stage: CaveStage,
    /// The rock.
    pub walls: Grid,
    /// At [`CaveStage::Pockets`] the floor that is about to be filled, and at a stage that digs, what it dug.
    pub marked: Option<Grid>,
}

impl Recipe {
    /// The recipe for the cave of this seed, with no items.
    #[must_use]
    pub fn new(seed: u64, options: CaveOptions) -> Self {
        Self { seed, options, source: Source::Noise, items: Vec::new() }
    }

    /// The cave's width and height.
    #[must_use]
    pub fn size(&self) -> (u32, u32) {
        match &self.source {
            Source::Grid(grid) => grid.size(),
            _ => (self.options.width, self.options.height),
        }
    }

    pub(super) fn generator(&self) -> Result<CaveGenerator, CaveError> {
        match &self.source {
            Source::Grid(grid) => CaveGenerator::from_grid(grid.clone(), self.seed, &self.options),
            _ => CaveGenerator::new(self.seed, &self.options),
        }
    }

    pub(super) fn window(&self, x: i64, y: i64, steps: u32) -> Result<Grid, CaveError> {
        let cave = EndlessCave::new(self.seed, &self.options.clone().steps(steps))?;
        Ok(cave.window(x, y, self.options.width, self.options.height)?)
    }

    /// The stages of the last attempt, and what [`Recipe::build`] gives. Of the smoothing
    /// steps past the tenth, only the last is kept.
    pub fn stages(&self) -> (Vec<Stage>, Result<Level, CaveError>) {
        let mut stages = Vec::new();
        let level = self.collect_stages(&mut stages).map(|ground| self.level(ground));
        (stages, level)
    }

    fn collect_stages(&self, stages: &mut Vec<Stage>) -> Result<Ground, CaveError> {
        const STEPS_SHOWN: u32 = 10;
        let last = self.options.steps;
        let is_shown = |step: u32| step <= STEPS_SHOWN || step == last;
        if let Source::Endless(x, y) = self.source {
            for step in (0..=last).filter(|&step| is_shown(step)) {
                let stage = if step == 0 { CaveStage::Noise } else { CaveStage::Smoothed(step) };
                stages.push(Stage { stage, walls: self.window(x, y, step)?, marked: None });
            }
            let walls = stages[stages.len() - 1].walls.clone();
            stages.push(Stage { stage: CaveStage::Done, walls: walls.clone(), marked: None });
            return Ok(Ground::Window(walls));
        }
        let mut generator = self.generator()?;
        loop {
            let (stage, walls) = (generator.stage(), generator.walls());
            let mut marked = generator.pockets().cloned();
            match (stage, stages.last()) {
                (CaveStage::Noise, _) => stages.clear(),
                (CaveStage::Widened | CaveStage::Tunnels | CaveStage::Loops, Some(before)) => {
                    marked.insert(before.walls.clone()).and_not(walls)?;
                }
                _ => {}
            }
            if !matches!(stage, CaveStage::Smoothed(step) if !is_shown(step)) {
                stages.push(Stage { stage, walls: walls.clone(), marked });
            }
            if !generator.advance()? {
                return generator.finish().map(Ground::Cave);
            }
        }
    }
}
