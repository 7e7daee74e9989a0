//! The WebAssembly half of the npm package.
//!
//! These bindings pass only numbers, text and flat arrays, and are not the package's API. That is
//! the TypeScript in `js/`, which checks the type of every argument first. The core checks ranges.

mod cave;
mod failure;
mod grid;
#[cfg(target_arch = "wasm32")]
mod heap;
mod life;
mod sight;

use cavelight_core::{Cell, ErrorKind, GridError, Point};
use wasm_bindgen::prelude::*;

use failure::Failure;

/// `?` turns any error of the core into what JavaScript throws.
type Result<T> = std::result::Result<T, Failure>;

/// The most items in a list that JavaScript turns into objects. Running out of its heap cannot be
/// caught.
const MOST_OBJECTS: usize = 1 << 22;

/// Refuses a list of more than [`MOST_OBJECTS`].
fn check_count(count: usize) -> Result<()> {
    if count > MOST_OBJECTS {
        let message =
            format!("the result would pass the limit of {MOST_OBJECTS} objects in a list");
        return Err(Failure::new(ErrorKind::Infeasible, message));
    }
    Ok(())
}

/// x, y, x, y and so on.
fn flat_cells(cells: &[Cell]) -> Result<Vec<i32>> {
    check_count(cells.len())?;
    let mut pairs = with_room(cells.len())?;
    pairs.extend(cells.iter().map(|cell| [cell.x, cell.y]));
    Ok(pairs.into_flattened())
}

/// The reverse of [`flat_cells`].
fn cells_of(flat: &[i32]) -> impl Iterator<Item = Cell> {
    flat.as_chunks().0.iter().map(|&cell: &[i32; 2]| cell.into())
}

/// x, y, x, y and so on.
fn flat_points(points: &[Point]) -> Result<Vec<f64>> {
    let mut pairs = with_room(points.len())?;
    pairs.extend(points.iter().map(|point| [point.x, point.y]));
    Ok(pairs.into_flattened())
}

/// A list with room for `len` items, or an error where that would trap for lack of memory.
fn with_room<T>(len: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(len).map_err(GridError::from)?;
    Ok(list)
}

/// Fails unless a few arrays of this many bytes in all can be passed in. wasm-bindgen copies them
/// into memory, and traps if they do not fit.
///
/// # Errors
/// If memory runs out.
#[wasm_bindgen]
pub fn check_room(bytes: f64) -> Result<()> {
    /// What the allocator may add to those arrays.
    const OVERHEAD: usize = 256;
    let Ok(room) = with_room::<u8>((bytes as usize).saturating_add(OVERHEAD)) else {
        let message = "there is not enough memory for an argument this large";
        return Err(Failure::new(ErrorKind::OutOfMemory, message));
    };
    std::hint::black_box(room);
    Ok(())
}
