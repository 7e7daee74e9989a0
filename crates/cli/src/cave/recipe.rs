//! The flags that decide the cave.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use cavelight_core::{CaveOptions, Cell, Grid, Pin, Pockets, Rule, Walker, seed_from_text};
use cavelight_io::{Items, Recipe, Source, decode_text};
use clap::{ValueEnum, value_parser};

use super::values;
use crate::input;
use crate::message::{tell, usage};
use crate::values::{named, share};

/// Random seeds are short enough to note down.
const SEED_COUNT: u64 = 1_000_000_000;

#[derive(clap::Args)]
pub struct Flags {
    /// A number, or any text. Without it, a random one is printed on stderr
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    seed: Option<String>,
    /// The options to start from; the other flags change them
    #[arg(long, value_enum, default_value_t)]
    preset: Preset,
    /// Starts from the recipe in a JSON or TMJ export, in place of a preset
    #[arg(long, value_name = "FILE", conflicts_with = "preset")]
    recipe: Option<PathBuf>,
    /// Cells across and down, border included [default: 72x45]
    #[arg(long, value_name = "WxH", value_parser = values::size, allow_hyphen_values = true)]
    size: Option<(u32, u32)>,
    /// The chance that a cell starts as wall; 0.38 is open and 0.56 narrow [default: 0.47]
    #[arg(long, value_name = "F", value_parser = share, allow_negative_numbers = true)]
    fill: Option<f64>,
    /// How many times the noise is smoothed [default: 5]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(0..=i64::from(CaveOptions::MAX_STEPS)), allow_negative_numbers = true)]
    steps: Option<u32>,
    /// The rule that smooths it [default: B5678/S45678]
    #[arg(long, value_name = "R")]
    rule: Option<Rule>,
    /// Starts from this grid of # and . in place of noise. It is smoothed too, unless --steps is 0
    #[arg(long, value_name = "GRID.txt", conflicts_with_all = ["size", "fill", "endless"])]
    from: Option<PathBuf>,
    /// A window on a cave with no border. Its pockets are kept, and nothing is dug
    #[arg(long)]
    endless: bool,
    /// The endless window's top-left cell [default: 0,0]
    #[arg(long, value_name = "X,Y", value_parser = values::origin, allow_hyphen_values = true)]
    origin: Option<(i64, i64)>,

    /// What becomes of floor that is cut off [classic: fill, playable: tunnel]
    #[arg(long, value_parser = named(Pockets::ALL, Pockets::name), help_heading = SHAPING)]
    pockets: Option<Pockets>,
    /// A body of N×N cells can reach and cover all the floor [classic: 1, playable: 2]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Walker::MAX_SIZE)), allow_negative_numbers = true, help_heading = SHAPING)]
    passage: Option<u32>,
    /// Fills chambers of fewer cells [classic: 0, playable: 12]
    #[arg(long, value_name = "CELLS", allow_negative_numbers = true, help_heading = SHAPING)]
    min_chamber: Option<u32>,
    /// Clears islands of rock of fewer cells [classic: 0, playable: 6]
    #[arg(long, value_name = "CELLS", allow_negative_numbers = true, help_heading = SHAPING)]
    min_island: Option<u32>,
    /// How many short cuts are dug, 0 to 1 [classic: 0, playable: 0.5]
    #[arg(long, value_name = "SHARE", value_parser = share, allow_negative_numbers = true, help_heading = SHAPING)]
    loops: Option<f64>,
    /// Draws the cave again, with a lower fill, until this share is floor [classic: 0, playable: 0.3]
    #[arg(long, value_name = "SHARE", value_parser = share, allow_negative_numbers = true, help_heading = SHAPING)]
    min_floor: Option<f64>,
    /// Holds the grid in a file at this top-left cell, as in 30,20:vault.txt; may be repeated
    #[arg(long, value_name = "X,Y:FILE", value_parser = values::room, allow_hyphen_values = true, help_heading = SHAPING)]
    room: Vec<(Cell, PathBuf)>,
    /// Holds cells as wall or floor, as in wall:9,4 or floor:30,20,8x6; may be repeated
    #[arg(long, value_name = "KIND:X,Y[,WxH]", value_parser = values::pin, help_heading = SHAPING)]
    pin: Vec<Pin>,
    /// Adds markers, as in gem:5,spot=dead-end,spacing=8,min-distance=20,max-distance=90; may be
    /// repeated. A spot is any, open, by-wall, under-rock or dead-end; distances are steps from the entrance
    #[arg(long, value_name = "NAME:COUNT[,...]", value_parser = values::items, help_heading = SHAPING)]
    scatter: Vec<Items>,
}

const SHAPING: &str = "Shaping";

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Preset {
    /// Noise, smoothed, with only the largest chamber kept
    #[default]
    Classic,
    /// A level in which a 2×2 body can go everywhere
    Playable,
}

fn read_grid(path: &Path) -> Result<Grid> {
    decode_text(&input::read(path)?).parse().with_context(|| input::name(path))
}

impl Flags {
    pub fn to_recipe(&self) -> Result<Recipe> {
        let mut recipe = match (&self.recipe, self.preset) {
            (Some(path), _) => {
                Recipe::from_json(&input::read(path)?).with_context(|| input::name(path))?
            }
            (None, Preset::Classic) => Recipe::new(0, CaveOptions::classic()),
            (None, Preset::Playable) => Recipe::new(0, CaveOptions::playable()),
        };
        if let Some(path) = &self.from {
            recipe.source = Source::Grid(read_grid(path)?);
        }
        let endless = |(x, y)| Source::Endless(x, y);
        recipe.source = match (recipe.source, self.origin) {
            (Source::Grid(_), _) if self.size.is_some() || self.fill.is_some() => {
                return Err(usage(
                    "this recipe starts from a grid, so it takes no --size or --fill",
                ));
            }
            (Source::Endless(x, y), origin) => endless(origin.unwrap_or((x, y))),
            (Source::Grid(_), _) if self.endless => {
                return Err(usage("this recipe starts from a grid, so it cannot be --endless"));
            }
            (_, origin) if self.endless => endless(origin.unwrap_or_default()),
            (_, Some(_)) => return Err(usage("--origin needs --endless")),
            (source, None) => source,
        };
        recipe.options = self.change(recipe.options)?;
        recipe.items.extend(self.scatter.iter().cloned());
        if matches!(recipe.source, Source::Endless(..)) {
            self.check_endless(&mut recipe)?;
        }
        if let Some(text) = &self.seed {
            recipe.seed = seed_from_text(text);
        } else if self.recipe.is_none() {
            recipe.seed = RandomState::new().hash_one(()) % SEED_COUNT;
            tell(format!("seed: {}", recipe.seed));
        }
        Ok(recipe)
    }

    /// Refuses what an endless cave cannot honour, whether it came from a flag, a preset or a recipe.
    fn check_endless(&self, Recipe { options, items, .. }: &mut Recipe) -> Result<()> {
        let unfit = [
            (
                "--pockets",
                options.pockets == Pockets::Tunnel || self.pockets == Some(Pockets::Fill),
            ),
            ("--passage", options.passage > 1),
            ("--min-chamber", options.min_chamber > 0),
            ("--min-island", options.min_island > 0),
            ("--loops", options.loops > 0.0),
            ("--min-floor", options.min_floor > 0.0),
            ("--scatter", !items.is_empty()),
        ];
        options.pockets = Pockets::Keep;
        let Some((flag, _)) = unfit.iter().find(|(_, is_set)| *is_set) else { return Ok(()) };
        let origin = if self.recipe.is_some() || self.preset != Preset::Classic {
            ", from a flag, a preset or a recipe,"
        } else {
            ""
        };
        Err(usage(format!(
            "{flag}{origin} cannot be used with --endless, which keeps its pockets and digs nothing"
        )))
    }

    fn change(&self, mut options: CaveOptions) -> Result<CaveOptions> {
        macro_rules! take {
            ($($field:ident)*) => { $(options.$field = self.$field.unwrap_or(options.$field);)* };
        }
        take!(fill steps rule pockets passage min_chamber min_island loops min_floor);
        (options.width, options.height) = self.size.unwrap_or((options.width, options.height));
        for (at, path) in &self.room {
            options = options.pin_room(&read_grid(path)?, *at);
        }
        options.pins.extend(&self.pin);
        Ok(options)
    }
}
