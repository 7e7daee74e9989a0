//! Sizes, places and pins as they are written in flags and links.

use std::str::FromStr;

use cavelight_core::{CellRect, Grid, Pin};

fn pair<T: FromStr>(text: &str, between: &[char]) -> Option<(T, T)> {
    let (first, second) = text.split_once(between)?;
    first.trim().parse().ok().zip(second.trim().parse().ok())
}

/// Reads a size such as `72x45`, if a grid can have it.
#[must_use]
pub fn size(text: &str) -> Option<(u32, u32)> {
    let (width, height): (u32, u32) = pair(text, &['x', 'X', '×'])?;
    let cells = u64::from(width) * u64::from(height);
    (width.max(height) <= Grid::MAX_SIDE && (1..=Grid::MAX_CELLS).contains(&cells))
        .then_some((width, height))
}

/// Reads a place such as `-64,0`.
#[must_use]
pub fn place<T: FromStr>(text: &str) -> Option<(T, T)> {
    pair(text, &[','])
}

/// Reads a pin such as `wall:9,4` or `floor:30,20,8x6`.
#[must_use]
pub fn pin(text: &str) -> Option<Pin> {
    let (kind, area) = text.split_once(':').filter(|(kind, _)| ["wall", "floor"].contains(kind))?;
    let sized = area.rsplit_once(',').filter(|(corner, _)| corner.contains(','));
    let (corner, extent) = sized.unwrap_or((area, "1x1"));
    let ((x, y), (width, height)) = (place(corner)?, size(extent)?);
    Some(Pin { area: CellRect { x, y, width, height }, wall: kind == "wall" })
}

/// Writes what [`pin`] reads.
#[must_use]
pub fn write_pin(&Pin { area: CellRect { x, y, width, height }, wall }: &Pin) -> String {
    format!("{}:{x},{y},{width}x{height}", if wall { "wall" } else { "floor" })
}
