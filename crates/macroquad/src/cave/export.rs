//! Saves the Cave scene's cave as a file, or copies the shell command that generates it. Each returns
//! a `Notice`, a message for the user.

use std::io;

use cavelight_io::{CaveFormat, Level, recipe_to_command};

use super::settings::Settings;
use super::words;
use crate::platform;
use crate::words::{NOT_SAVED, Notice, SAVED};

pub fn copy_command(settings: &Settings) -> Option<Notice> {
    platform::copy(&recipe_to_command(&settings.recipe())?);
    Some(Notice::new(|language| words::COPIED.say(language).into()))
}

pub fn save(settings: &Settings, extension: &str, format: CaveFormat) -> Notice {
    match write(settings, extension, format) {
        Ok(names) => Notice::new(|language| SAVED.fill(language, &[&names])),
        Err(cause) => Notice::error(|language| NOT_SAVED.fill(language, &[&cause])),
    }
}

/// Saves the cave, and the format's tileset image if it has one that is not yet saved. Returns the
/// file names, separated by commas.
fn write(settings: &Settings, extension: &str, format: CaveFormat) -> io::Result<String> {
    let recipe = settings.recipe();
    let level = Level::from(recipe.build().map_err(io::Error::other)?);
    let scale = format.usual_scale(recipe.size());
    let mut bytes = Vec::new();
    format.write(&level, scale, settings.overlays.ends, &mut bytes)?;
    let mut names = platform::save(&format!("cave-{}", recipe.seed), extension, &bytes)?;
    if let Some(tileset) =
        format.tileset(scale).filter(|tileset| !platform::is_saved(&tileset.image_name()))
    {
        bytes.clear();
        tileset.write_image(&mut bytes)?;
        names += ", ";
        names += &platform::save(tileset.image_name().trim_end_matches(".png"), "png", &bytes)?;
    }
    Ok(names)
}
