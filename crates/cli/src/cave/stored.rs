//! Reads the recipe (a cave's seed and options) from the exported file that `--recipe` names, and
//! refuses to overwrite that file if it has been edited since its export.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cavelight_core::CaveRecipe;
use cavelight_io::{Edit, Export, Level, recipe_from_json};

use crate::message::tell;
use crate::output::Output;
use crate::{input, progress};

pub struct StoredRecipe {
    pub recipe: CaveRecipe,
    path: PathBuf,
    bytes: Vec<u8>,
}

impl StoredRecipe {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = input::read(path)?;
        let recipe = recipe_from_json(&bytes).with_context(|| input::name(path))?;
        Ok(Self { recipe, path: path.into(), bytes })
    }

    /// Warns if the file has edits, which a recipe cannot carry, and refuses to write over it then.
    /// `level` is that of `recipe`, which is the stored one as the flags have changed it.
    pub fn guard_edits(&self, recipe: &CaveRecipe, level: &Level, output: &Output) -> Result<()> {
        let Some(edit) = self.find_edit(recipe, level)? else { return Ok(()) };
        let name = input::name(&self.path);
        if let Some(path) = output.path().filter(|path| self.is_file_at(path)) {
            let path = path.display();
            bail!(
                "{path} has been edited: {edit}. Writing over it would lose that, so give -o another file"
            );
        }
        tell(format!("warning: {name} has been edited: {edit}. Only its recipe is used"));
        Ok(())
    }

    fn find_edit(&self, recipe: &CaveRecipe, level: &Level) -> Result<Option<Edit>> {
        progress::task("looking for edits");
        let Some(export) = Export::from_bytes(&self.bytes) else { return Ok(None) };
        // A recipe that cannot be built or written cannot have produced these tiles, so they count as
        // edited.
        let edit = if *recipe == self.recipe {
            export.find_edit(level).ok()
        } else {
            self.recipe.build().ok().and_then(|own| export.find_edit(&own.into()).ok())
        };
        Ok(edit.unwrap_or(Some(Edit::Tiles)))
    }

    fn is_file_at(&self, path: &Path) -> bool {
        if !path.is_file() {
            return false;
        }
        if self.path.is_file() {
            return fs::canonicalize(path).ok() == fs::canonicalize(&self.path).ok();
        }
        // The recipe came through a pipe and has no path, so compare the contents.
        input::read(path).is_ok_and(|old| old == self.bytes)
    }
}
