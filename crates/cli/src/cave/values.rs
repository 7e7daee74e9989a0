//! Parsers for the values of `cavelight cave`'s flags.

use std::path::PathBuf;

use cavelight_core::{Cell, Grid, Pin, Scatter, Spot};
use cavelight_io::{Items, notation};

use crate::values::number;

pub fn size(text: &str) -> Result<(u32, u32), String> {
    notation::size(text).ok_or_else(|| {
        format!(
            "expected WxH, such as 72x45, with 1 to {} cells a side and at most 2^30 in all",
            Grid::MAX_SIDE
        )
    })
}

pub fn origin(text: &str) -> Result<(i64, i64), String> {
    notation::place(text)
        .ok_or_else(|| "expected X,Y in whole cells, such as -64,0, within ±2^63".into())
}

pub fn pin(text: &str) -> Result<Pin, String> {
    notation::pin(text)
        .ok_or_else(|| "expected wall:X,Y or floor:X,Y, and for more than a cell ,WxH, with X and Y within ±2^31".into())
}

pub fn room(text: &str) -> Result<(Cell, PathBuf), String> {
    let read = |(at, path): (&str, &str)| Some((notation::place::<i32>(at)?.into(), path.into()));
    text.split_once(':')
        .and_then(read)
        .ok_or_else(|| "expected X,Y:FILE, such as 30,20:vault.txt".into())
}

pub fn items(text: &str) -> Result<Items, String> {
    const EXPECTED: &str = "expected NAME:COUNT, then any of ,spot=KIND ,spacing=CELLS ,min-distance=STEPS ,max-distance=STEPS";
    let (name, rest) =
        text.rsplit_once(':').filter(|(name, _)| !name.is_empty()).ok_or(EXPECTED)?;
    if ["entrance", "exit"].contains(&name) {
        return Err(format!("every cave has its own marker called {name}"));
    }
    let whole = |text: &str| text.trim().parse::<u32>().map_err(|_| EXPECTED);
    let mut parts = rest.split(',');
    let mut scatter = Scatter::new(whole(parts.next().unwrap_or_default())?);
    for part in parts {
        scatter = match part.trim().split_once('=').ok_or(EXPECTED)? {
            ("spacing", cells) => scatter.spacing(number(
                cells,
                0.0..=Scatter::MAX_SPACING,
                "a spacing of 0 to 100000",
            )?),
            ("min-distance", steps) => scatter.min_distance(whole(steps)?),
            ("max-distance", steps) => scatter.max_distance(whole(steps)?),
            ("spot", kind) => scatter.spot(
                *Spot::ALL.iter().find(|spot| spot.name() == kind).ok_or_else(|| {
                    let names: Vec<_> = Spot::ALL.iter().map(|spot| spot.name()).collect();
                    format!("spot is one of {}", names.join(", "))
                })?,
            ),
            _ => return Err(EXPECTED.into()),
        };
    }
    if scatter.min_distance > scatter.max_distance {
        return Err("min-distance is greater than max-distance".into());
    }
    Ok(Items::new(name, scatter))
}
