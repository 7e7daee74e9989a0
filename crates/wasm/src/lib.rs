//! The WebAssembly half of the npm package.
//!
//! These bindings pass only numbers, text and flat arrays, and are not the package's API. That is
//! the TypeScript in `js/`, which checks every argument first.

mod cave;
mod failure;
mod grid;
mod life;
mod sight;

use cavelight_core::{Cell, ErrorKind, GridError, Point};

use failure::Failure;

/// `?` turns any error of the core into what JavaScript throws.
type Result<T> = std::result::Result<T, Failure>;

/// The most items in a list that JavaScript turns into objects. Its heap cannot fail gently.
const MOST_OBJECTS: usize = 1 << 22;

fn check_count(count: usize) -> Result<()> {
    const TOO_MANY: &str = "the result would pass the limit of 4194304 objects in a list";
    if count > MOST_OBJECTS { Err(Failure::new(ErrorKind::Infeasible, TOO_MANY)) } else { Ok(()) }
}

fn flat_cells(cells: &[Cell]) -> Result<Vec<i32>> {
    check_count(cells.len())?;
    Ok(cells.iter().flat_map(|cell| [cell.x, cell.y]).collect())
}

fn cells_of(flat: &[i32]) -> impl Iterator<Item = Cell> {
    flat.as_chunks().0.iter().map(|&cell: &[i32; 2]| cell.into())
}

fn flat_points(points: &[Point]) -> Vec<f64> {
    let mut pairs = vec![[0.0; 2]; points.len()];
    for (pair, point) in pairs.iter_mut().zip(points) {
        *pair = [point.x, point.y];
    }
    pairs.into_flattened()
}

/// A list with room for `len` items, or an error where that would trap for lack of memory.
fn with_room<T>(len: usize) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(len).map_err(|_| GridError::OutOfMemory)?;
    Ok(list)
}
