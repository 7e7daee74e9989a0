//! Paints the tiles of an exported map: floor, and rock with each arrangement of neighbours. A tile's
//! mask has a bit for each of its eight neighbours that is rock.

use crate::noise::hash;
use crate::palette::{ROCK, ROCK_FACE, ROCK_RIM, Rgb, SAND_CENTER, SAND_MIDDLE};

// As fractions of a tile's side: the corners' radius, the lit top rim, the cliff face at the bottom,
// and the side edges.
const ROUNDING: f32 = 0.45;
const RIM: f32 = 0.13;
const FACE: f32 = 0.3;
const EDGE: f32 = 0.07;

/// Whether the point (`x`, `y`) is rock, for the tile that covers the unit square and has this mask.
/// The point may lie a little outside it.
fn is_rock(mask: u8, x: f32, y: f32) -> bool {
    // The mask's bits run clockwise from above. Only the three neighbours nearest the point count.
    let has = |bit: usize| mask >> bit & 1 != 0;
    let beside = has(if x < 0.5 { 6 } else { 2 });
    let above_or_below = has(if y < 0.5 { 0 } else { 4 });
    let corner = has([[7, 1], [5, 3]][usize::from(y >= 0.5)][usize::from(x >= 0.5)]);
    // How far the point is beyond the nearer side, each way.
    let [across, down] = [x, y].map(|t| (t - 0.5).abs() - 0.5);
    match (beside, above_or_below) {
        (true, true) => corner || across <= 0.0 || down <= 0.0,
        (true, false) => down <= 0.0,
        (false, true) => across <= 0.0,
        (false, false) => {
            (across + ROUNDING).max(0.0).hypot((down + ROUNDING).max(0.0)) <= ROUNDING
        }
    }
}

/// Returns the colour of a pixel of a sheet whose tiles have `side` pixels. `mask` is that of the
/// pixel's tile in [`Autotile::Blob`](cavelight_core::Autotile::Blob), or `None` for floor.
#[must_use]
pub fn tile_color(mask: Option<u8>, side: u32, column: u32, row: u32) -> Rgb {
    let [x, y] = [column, row].map(|n| ((n % side) as f32 + 0.5) / side as f32);
    let speck = hash(column, row, 9);
    let rock_at = |dx: f32, dy: f32| mask.is_some_and(|mask| is_rock(mask, x + dx, y + dy));
    if !rock_at(0.0, 0.0) {
        SAND_CENTER.lerp(SAND_MIDDLE, 0.25 + 0.16 * speck + if speck > 0.975 { 0.35 } else { 0.0 })
    } else if !rock_at(0.0, -RIM) {
        ROCK_RIM
    } else if !rock_at(0.0, FACE) {
        ROCK_FACE.lerp(ROCK, 0.3 * speck)
    } else if !rock_at(-EDGE, 0.0) || !rock_at(EDGE, 0.0) {
        ROCK.lerp(ROCK_RIM, 0.4)
    } else {
        ROCK.lerp(ROCK_RIM, 0.07 * speck + if speck > 0.97 { 0.12 } else { 0.0 })
    }
}
