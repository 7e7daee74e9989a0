//! `Recipe`: the core's `CaveRecipe`, with this crate's readers and writers as methods.
//!
//! Rust lets no crate add methods to another's type, so this is a struct with the same fields. Every
//! method converts it and delegates. A recipe is the seed, options and items that determine a cave.

use cavelight_core::{CaveError, CaveOptions, CaveRecipe, Items, Source, Stage};

use super::Level;

/// A [`CaveRecipe`] that can be read and written by methods. `From` converts either way.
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

impl From<CaveRecipe> for Recipe {
    fn from(CaveRecipe { seed, options, source, items, .. }: CaveRecipe) -> Self {
        Self { seed, options, source, items }
    }
}

impl From<Recipe> for CaveRecipe {
    fn from(Recipe { seed, options, source, items }: Recipe) -> Self {
        let mut recipe = Self::new(seed, options);
        recipe.source = source;
        recipe.items = items;
        recipe
    }
}

impl Recipe {
    /// Creates the recipe for the cave of this seed, with no items.
    #[must_use]
    pub fn new(seed: u64, options: CaveOptions) -> Self {
        CaveRecipe::new(seed, options).into()
    }

    fn to_core(&self) -> CaveRecipe {
        self.clone().into()
    }

    /// Returns the cave's width and height.
    #[must_use]
    pub fn size(&self) -> (u32, u32) {
        self.source.grid().map_or((self.options.width, self.options.height), |grid| grid.size())
    }

    /// Makes the cave.
    ///
    /// # Errors
    /// As for [`CaveRecipe::build`].
    pub fn build(&self) -> Result<Level, CaveError> {
        self.to_core().build().map(Level::from)
    }

    /// Returns the stages and the level, as [`CaveRecipe::stages`] does.
    pub fn stages(&self) -> (Vec<Stage>, Result<Level, CaveError>) {
        let (stages, level) = self.to_core().stages();
        (stages, level.map(Level::from))
    }

    /// Returns the command that makes it, as [`recipe_to_command`](super::recipe_to_command) does.
    #[must_use]
    pub fn to_command(&self) -> Option<String> {
        super::recipe_to_command(&self.to_core())
    }

    /// Writes it as JSON, as [`recipe_to_json`](super::recipe_to_json) does.
    #[cfg(feature = "json")]
    #[must_use]
    pub fn to_json(&self) -> String {
        super::recipe_to_json(&self.to_core())
    }

    /// Reads one from JSON.
    ///
    /// # Errors
    /// As for [`recipe_from_json`](super::recipe_from_json).
    #[cfg(feature = "json")]
    pub fn from_json(bytes: &[u8]) -> Result<Self, super::RecipeError> {
        super::recipe_from_json(bytes).map(Self::from)
    }

    /// Writes a GIF of [`Recipe::stages`], with `scale` pixels to a cell.
    ///
    /// # Errors
    /// If `out` fails, the cave cannot be made, or as for [`Picture::of_cave`](crate::Picture::of_cave).
    #[cfg(all(feature = "png", feature = "gif"))]
    pub fn write_gif(&self, scale: u32, mut out: impl std::io::Write) -> std::io::Result<()> {
        super::gif::write_stages(&self.to_core(), scale, &mut out)
    }
}
