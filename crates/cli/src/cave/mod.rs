//! `cavelight cave`.

mod recipe;
mod values;

use std::collections::BTreeMap;

use anyhow::{Result, anyhow};
use cavelight_core::{CaveError, CaveOptions};
use cavelight_io::{CaveFormat, Level, Picture, Source, Tileset};
use clap::ValueEnum;

use crate::message::tell;
use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cavelight cave --seed dragon
  cavelight cave --preset playable --size 120x80 --scatter gem:9,spacing=8 -o level.tmj
  cavelight cave --seed 7 --endless --origin -64,-64 --size 128x128 -o window.tmx")]
pub struct Options {
    /// What to write [default: text]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<Format>,
    /// Pixels to a cell [default: 16, or less for a large picture]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(Tileset::MAX_SIDE)), help_heading = "Output")]
    scale: Option<u32>,
    /// Draws the entrance and exit on a PNG or SVG, in place of crystals. --scatter implies it
    #[arg(long, help_heading = "Output")]
    markers: bool,
    #[command(flatten)]
    recipe: recipe::Flags,
    #[command(flatten, next_help_heading = "Output")]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// One line a row: # is wall and . is floor
    Text,
    /// The recipe, rows, markers and outlines
    Json,
    /// A picture
    Png,
    /// A picture in curves
    Svg,
    /// A map for Tiled, in JSON. Its tileset's image is written beside it
    Tmj,
    /// The same map, in XML
    Tmx,
    /// An animation of the stages
    Gif,
}

impl From<Format> for CaveFormat {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Text,
            Format::Json => Self::Json,
            Format::Png => Self::Png,
            Format::Svg => Self::Svg,
            Format::Tmj => Self::Tmj,
            Format::Tmx => Self::Tmx,
            Format::Gif => Self::Gif,
        }
    }
}

pub fn run(options: &Options) -> Result<()> {
    let Options { output, .. } = options;
    let format = output.format(options.format.map(Into::into), CaveFormat::EXTENSIONS)?;
    let is_binary = matches!(format, CaveFormat::Png | CaveFormat::Gif);
    if is_binary {
        output.check_binary()?;
    }
    let recipe = options.recipe.to_recipe()?;
    let size @ (width, height) = recipe.size();
    let scale = options.scale.unwrap_or(format.usual_scale(size));
    if is_binary || format == CaveFormat::Svg {
        Picture::size_of_cave(size, scale)?;
    }
    let [for_cell, for_corner] = least_bytes(format);
    let for_cells = for_cell * u64::from(width) * u64::from(height);
    Output::check_text(for_cells + u64::from(height))?;

    let is_picture = matches!(format, CaveFormat::Png | CaveFormat::Svg);
    for (flag, is_idle) in [
        (
            "--markers",
            options.markers && (!is_picture || matches!(recipe.source, Source::Endless(..))),
        ),
        (
            "--scatter",
            !recipe.items.is_empty() && matches!(format, CaveFormat::Text | CaveFormat::Gif),
        ),
        (
            "--scale",
            options.scale.is_some() && matches!(format, CaveFormat::Text | CaveFormat::Json),
        ),
    ] {
        if is_idle {
            tell(format!("note: {flag} does not show in this output"));
        }
    }

    let as_flags = |error: CaveError| anyhow!(error.to_string().replace("min_", "--min-"));
    let level = recipe.build().map_err(as_flags)?;
    if for_corner > 0 {
        Output::check_text(for_cells + for_corner * level.walls().corner_count())?;
    }
    report(&level)?;
    let with_markers = options.markers || !recipe.items.is_empty();
    let content = |out: &mut dyn std::io::Write| format.write(&level, scale, with_markers, out);
    if is_binary { output.write(content) } else { output.write_text(content) }?;
    format.tileset(scale).map_or(Ok(()), |tileset| write_image(output, tileset))
}

/// The fewest bytes of text that a format takes for a cell, and for a corner of an outline.
fn least_bytes(format: CaveFormat) -> [u64; 2] {
    match format {
        CaveFormat::Text => [1, 0],
        CaveFormat::Json => [1, "[0,0],".len() as u64],
        CaveFormat::Tmj => [2, r#"{"x":0,"y":0},"#.len() as u64],
        CaveFormat::Tmx => [2, "0,0 ".len() as u64],
        _ => [0, 0],
    }
}

/// Says where the cave is not quite what was asked for.
fn report(level: &Level) -> Result<()> {
    if let Some(attempt) = level.cave().map(|cave| cave.attempt()).filter(|&attempt| attempt > 1) {
        tell(format!(
            "note: this is attempt {attempt}, with a fill {:.2} lower",
            f64::from(attempt - 1) * CaveOptions::RETRY_EASING
        ));
    }
    let kinds = &level.recipe().items;
    if kinds.is_empty() {
        return Ok(());
    }
    let mut counts = BTreeMap::<&str, [u64; 2]>::new();
    for kind in kinds {
        counts.entry(&kind.name).or_default()[0] += u64::from(kind.scatter.count);
    }
    for marker in level.markers()? {
        counts.entry(marker.name).or_default()[1] += 1;
    }
    for (name, [wanted, placed]) in counts {
        if placed < wanted {
            tell(format!("warning: there was room for only {placed} of {wanted} {name:?}"));
        }
    }
    Ok(())
}

/// An image that is there already is left alone, since an artist may have painted over it.
fn write_image(output: &Output, tileset: Tileset) -> Result<()> {
    let name = tileset.image_name();
    match output.beside(&name) {
        Some(image) if image.path().is_some_and(std::path::Path::exists) => {}
        Some(image) => {
            image.write(|out| tileset.write_image(out))?;
            tell(format!("note: its tiles are in {name}, beside it"));
        }
        None => tell(format!("note: the map needs {name}, which is written only with -o FILE")),
    }
    Ok(())
}
