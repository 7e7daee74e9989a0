//! Parses the short notations of command-line flags and links: whole numbers, sizes, positions, and
//! pins (rectangles of a cave that are fixed as wall or floor).

use alloc::format;
use alloc::string::String;
use core::str::FromStr;

use crate::cave::Pin;
use crate::grid::{CellRect, Grid};

/// Reads a whole number, which may be written with a point.
///
/// ```
/// use cavelight_core::notation::whole;
///
/// assert_eq!(["5", " 5.0", "5.", "5.5", "5.0.0"].map(whole), [Some(5), Some(5), Some(5), None, None]);
/// ```
#[must_use]
pub fn whole<T: FromStr>(text: &str) -> Option<T> {
    let text = text.trim();
    let (digits, fraction) = text.split_once('.').unwrap_or((text, ""));
    if fraction.bytes().all(|digit| digit == b'0') { digits.parse().ok() } else { None }
}

/// Reads a size such as `72x45`, if a grid can have it.
#[must_use]
pub fn size(text: &str) -> Option<(u32, u32)> {
    let (width, height) = text.split_once(['x', 'X', '×'])?;
    let width: u32 = whole(width)?;
    let height: u32 = whole(height)?;
    let cells = u64::from(width) * u64::from(height);
    let fits = width.max(height) <= Grid::MAX_SIDE && (1..=Grid::MAX_CELLS).contains(&cells);
    fits.then_some((width, height))
}

/// Reads a place such as `-64,0`.
#[must_use]
pub fn place<T: FromStr>(text: &str) -> Option<(T, T)> {
    let (x, y) = text.split_once(',')?;
    Some((whole(x)?, whole(y)?))
}

/// Reads a pin such as `wall:9,4` or `floor:30,20,8x6`.
#[must_use]
pub fn pin(text: &str) -> Option<Pin> {
    let (kind, area) = text.split_once(':')?;
    let (corner, extent) = match area.rsplit_once(',') {
        Some((corner, extent)) if corner.contains(',') => (corner, extent),
        _ => (area, "1x1"),
    };
    let (x, y) = place(corner)?;
    let (width, height) = size(extent)?;
    Pin::named(kind, CellRect { x, y, width, height })
}

/// Writes a pin as [`pin`] reads it.
#[must_use]
pub fn write_pin(pin: &Pin) -> String {
    let CellRect { x, y, width, height } = pin.area;
    format!("{}:{x},{y},{width}x{height}", pin.name())
}
