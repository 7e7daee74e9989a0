//! The code in the manual, so that it can be run.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use cavelight_core::{Cave, CaveOptions, Eye, Scene};

use crate::shell::root;

/// The first fenced block of `page` that comes after the text `heading`.
pub fn block(page: &str, heading: &str) -> Result<String> {
    let text = fs::read_to_string(root().join(page))?.replace('\r', "");
    let find = || Some(text.split_once(heading)?.1.split("```").nth(1)?.split_once('\n')?.1.into());
    find().with_context(|| format!("{page} has no code after {heading:?}"))
}

/// Writes the files of these names that `docs/embedding.md` shows into `folder`.
pub fn write_files(names: &[&str], folder: &Path) -> Result<()> {
    names.iter().try_for_each(|name| {
        Ok(fs::write(folder.join(name), block("docs/embedding.md", &format!("\n`{name}`\n"))?)?)
    })
}

/// The last line that its first program prints, in every language.
pub fn expected_line() -> Result<String> {
    let cave = Cave::generate(42, &CaveOptions::playable())?;
    let view =
        Scene::from_grid(cave.walls())?.view(&Eye::at(cave.entrance().center()).range(12.0))?;
    Ok(format!("The light covers {:.1} cells.\n", view.area()))
}
