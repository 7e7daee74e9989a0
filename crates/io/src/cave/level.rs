use std::sync::OnceLock;

use cavelight_core::{Cave, CaveError, Cell, Grid, seed_from_text};

use super::{Items, Recipe, Source};

/// What a [`Recipe`] makes: rock, and markers on the floor.
#[derive(Clone, Debug)]
pub struct Level {
    recipe: Recipe,
    ground: Ground,
    /// The cells of each kind of item, once they have been drawn.
    items: OnceLock<Result<Vec<Vec<Cell>>, CaveError>>,
}

#[derive(Clone, Debug)]
pub(super) enum Ground {
    Cave(Cave),
    Window(Grid),
}

/// A named cell of a [`Level`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Marker<'a> {
    /// `entrance`, `exit`, or the name of some [`Items`].
    pub name: &'a str,
    /// Where it is.
    pub cell: Cell,
}

impl Recipe {
    /// Makes the cave.
    ///
    /// # Errors
    /// As for [`Cave::generate`].
    pub fn build(&self) -> Result<Level, CaveError> {
        let ground = match self.source {
            Source::Endless(x, y) => Ground::Window(self.window(x, y, self.options.steps)?),
            _ => Ground::Cave(self.generator()?.finish()?),
        };
        Ok(self.level(ground))
    }

    pub(super) fn level(&self, ground: Ground) -> Level {
        Level { recipe: self.clone(), ground, items: OnceLock::new() }
    }
}

impl Level {
    /// What it was made from.
    #[must_use]
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// The rock.
    #[must_use]
    pub fn walls(&self) -> &Grid {
        match &self.ground {
            Ground::Cave(cave) => cave.walls(),
            Ground::Window(walls) => walls,
        }
    }

    /// The cave, unless this is a window on an endless one.
    #[must_use]
    pub fn cave(&self) -> Option<&Cave> {
        match &self.ground {
            Ground::Cave(cave) => Some(cave),
            Ground::Window(_) => None,
        }
    }

    /// The entrance, the exit, and then the items. A window on an endless cave has none.
    ///
    /// # Errors
    /// As for [`Cave::scatter`].
    pub fn markers(&self) -> Result<Vec<Marker<'_>>, CaveError> {
        let Some(cave) = self.cave() else { return Ok(Vec::new()) };
        let items = self.items.get_or_init(|| self.scatter(cave)).as_ref().map_err(Clone::clone)?;
        let items = self
            .recipe
            .items
            .iter()
            .zip(items)
            .flat_map(|(kind, cells)| cells.iter().map(|&cell| (kind.name.as_str(), cell)));
        let ends = ["entrance", "exit"].into_iter().zip(cave.ends()?);
        Ok(ends.chain(items).map(|(name, cell)| Marker { name, cell }).collect())
    }

    fn scatter(&self, cave: &Cave) -> Result<Vec<Vec<Cell>>, CaveError> {
        let mut kinds: Vec<Vec<Cell>> = Vec::new();
        for Items { name, scatter } in &self.recipe.items {
            let scatter = scatter.clone().avoid(kinds.iter().flatten().copied());
            kinds.push(cave.scatter(self.recipe.seed ^ seed_from_text(name), &scatter)?);
        }
        Ok(kinds)
    }
}
