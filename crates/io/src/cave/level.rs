use cavelight_core::{Cave, CaveError, Cell, Grid, seed_from_text};

use super::{Items, Recipe, Source};

/// What a [`Recipe`] makes: rock, and markers on the floor.
#[derive(Clone, Debug)]
pub struct Level {
    recipe: Recipe,
    ground: Ground,
}

#[derive(Clone, Debug)]
enum Ground {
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
        Ok(Level { recipe: self.clone(), ground })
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
        let ends = ["entrance", "exit"].into_iter().zip(cave.ends()?);
        let mut markers: Vec<_> = ends.map(|(name, cell)| Marker { name, cell }).collect();
        for Items { name, scatter } in &self.recipe.items {
            let scatter = scatter.clone().avoid(markers[2..].iter().map(|marker| marker.cell));
            let cells = cave.scatter(self.recipe.seed ^ seed_from_text(name), &scatter)?;
            markers.extend(cells.into_iter().map(|cell| Marker { name, cell }));
        }
        Ok(markers)
    }
}
