//! Parsers for the values of `cavelight cave`'s flags.

use std::path::PathBuf;

use cavelight_core::{Cell, Diagnostic, Grid, Items, Pin, Preset, Scatter, Spelling, notation};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

pub fn preset() -> impl TypedValueParser<Value = Preset> {
    let choices =
        Preset::ALL.iter().map(|preset| PossibleValue::new(preset.name()).help(preset.help()));
    PossibleValuesParser::new(choices).try_map(|name| name.parse())
}

pub fn size(text: &str) -> Result<(u32, u32), String> {
    notation::size(text).ok_or_else(|| {
        format!(
            "expected WxH, such as 72x45, with 1 to {} cells a side and at most 2^{} in all",
            Grid::MAX_SIDE,
            Grid::MAX_CELLS.ilog2()
        )
    })
}

pub fn origin(text: &str) -> Result<(i64, i64), &'static str> {
    notation::place(text).ok_or("expected X,Y in whole cells, such as -64,0, within ±2^63")
}

pub fn pin(text: &str) -> Result<Pin, &'static str> {
    notation::pin(text).ok_or(
        "expected wall:X,Y or floor:X,Y, and for more than a cell ,WxH, with X and Y within ±2^31",
    )
}

/// A grid's file, and where its top-left cell goes.
#[derive(Clone)]
pub struct Room {
    pub at: Cell,
    pub file: PathBuf,
}

pub fn room(text: &str) -> Result<Room, &'static str> {
    const EXPECTED: &str = "expected X,Y:FILE, such as 30,20:vault.txt";
    let (place, file) = text.split_once(':').ok_or(EXPECTED)?;
    let (x, y) = notation::place(place).ok_or(EXPECTED)?;
    Ok(Room { at: Cell::new(x, y), file: file.into() })
}

/// `NAME:COUNT`, and then any of the core's options for a scatter as `,key=value`.
pub fn items(text: &str) -> Result<Items, String> {
    const EXPECTED: &str = "expected NAME:COUNT, then any of ,spot=KIND ,spacing=CELLS ,min-distance=STEPS ,max-distance=STEPS";
    let (name, rest) =
        text.rsplit_once(':').filter(|(name, _)| !name.is_empty()).ok_or(EXPECTED)?;
    let mut scatter = Scatter::default();
    for setting in format!("count={rest}").split(',') {
        let (key, value) = setting.split_once('=').ok_or(EXPECTED)?;
        let is_key = |name| Spelling::Kebab.of(name).eq_ignore_ascii_case(key.trim());
        let spec = Scatter::SPECS.iter().find(|spec| is_key(spec.name())).ok_or(EXPECTED)?;
        let outcome = spec.parse(value).and_then(|value| spec.set(&mut scatter, &value));
        outcome.map_err(|error| error.message(Spelling::Kebab))?;
    }
    Ok(Items::new(name, scatter))
}
