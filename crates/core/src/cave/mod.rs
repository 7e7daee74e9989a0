//! Caves grown from noise by a cellular automaton.

mod error;
mod generator;
mod options;

pub use error::CaveError;
pub use generator::{CaveGenerator, CaveStage};
pub use options::{CaveOptions, Pockets};

use crate::grid::Grid;

/// A finished cave. It has a border of wall, and some floor.
///
/// A seed and options give the same cave on every platform and in every release.
///
/// ```
/// use cavelight_core::{Cave, CaveOptions, Regions};
///
/// let cave = Cave::generate(42, &CaveOptions::classic())?;
/// assert_eq!(Regions::of(cave.walls())?.count(), 1);
/// print!("{}", cave.walls());
/// # Ok::<(), cavelight_core::CaveError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cave {
    walls: Grid,
}

impl Cave {
    /// The cave of this seed. [`CaveGenerator`] makes the same one stage by stage.
    ///
    /// # Errors
    /// If an option is out of range, no floor is left, or memory runs out.
    pub fn generate(seed: u64, options: &CaveOptions) -> Result<Self, CaveError> {
        CaveGenerator::new(seed, options)?.finish()
    }

    /// The cave that grows from `grid` in place of noise, with its border made wall.
    ///
    /// # Errors
    /// As for [`Cave::generate`].
    pub fn from_grid(grid: Grid, options: &CaveOptions) -> Result<Self, CaveError> {
        CaveGenerator::from_grid(grid, options)?.finish()
    }

    /// The rock: set cells are wall, and clear cells floor.
    #[must_use]
    pub fn walls(&self) -> &Grid {
        &self.walls
    }

    /// Gives up the cave for its rock.
    #[must_use]
    pub fn into_walls(self) -> Grid {
        self.walls
    }
}
