//! `Level`: a generated cave with its recipe (seed and options) and markers (entrance, exit and items).
//! It wraps the core's `CaveLevel`, so that this crate's writers can be its methods.

use std::sync::OnceLock;

use cavelight_core::{Cave, CaveError, CaveLevel, Grid, Marker};

use super::Recipe;

/// A [`CaveLevel`] that can be written to files. `From` makes one.
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) built: CaveLevel,
    /// Its `CaveRecipe` as this crate's `Recipe`, converted on first use.
    recipe: OnceLock<Recipe>,
}

impl From<CaveLevel> for Level {
    fn from(built: CaveLevel) -> Self {
        Self { built, recipe: OnceLock::new() }
    }
}

impl Level {
    /// Returns the recipe that it was made from.
    #[must_use]
    pub fn recipe(&self) -> &Recipe {
        self.recipe.get_or_init(|| self.built.recipe().clone().into())
    }

    /// Returns the wall grid.
    #[must_use]
    pub fn walls(&self) -> &Grid {
        self.built.walls()
    }

    /// Returns the cave, unless this is a window on an endless one.
    #[must_use]
    pub fn cave(&self) -> Option<&Cave> {
        self.built.cave()
    }

    /// Returns the entrance, the exit, and then the items. A window on an endless cave has none.
    ///
    /// # Errors
    /// As for [`Cave::scatter`].
    pub fn markers(&self) -> Result<Vec<Marker<'_>>, CaveError> {
        self.built.markers()
    }
}
