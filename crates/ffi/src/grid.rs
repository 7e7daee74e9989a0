//! The C calls that make a grid, and read or write its cells.
//!
//! `call` turns an error or a panic into a status. `give` also writes the result to `out`, and
//! `give_new` boxes it there as a handle that the caller must free. `need!` returns a failure if a
//! pointer argument is null. A `Buffer` is the caller's output array.

use std::ffi::c_char;

use cavelight_core::Grid;

use crate::call::{CvlStatus, call, invalid};
use crate::pointers::{Buffer, Out, give, give_new, need, read_text, slice};
use crate::values::{CvlCell, CvlCellRect};

/// A rectangle of cells that are set (wall, alive) or clear (floor, dead). It has 1 to 65,536 cells
/// a side, and at most 2^30.
pub struct CvlGrid(pub Grid);

/// The number of cells.
pub fn area(grid: &Grid) -> usize {
    grid.width() as usize * grid.height() as usize
}

/// 1 or 0 for each cell.
pub fn bytes(grid: &Grid) -> impl Iterator<Item = u8> {
    grid.cells().map(|cell| (grid.get(cell) == Some(true)).into())
}

/// Makes a grid. `cells` is null for all clear, or has width * height bytes, of which 0 is clear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_grid_new(
    width: u32,
    height: u32,
    cells: *const u8,
    out: Out<'_, *mut CvlGrid>,
) -> CvlStatus {
    give_new(out, || {
        let mut grid = Grid::new(width, height)?;
        let count = if cells.is_null() { 0 } else { area(&grid) };
        // SAFETY: the caller must pass `cells` that are null or point to width * height bytes.
        let bytes = unsafe { slice(cells, count, "cells") }?;
        for (cell, &byte) in grid.cells().zip(bytes) {
            grid.set(cell, byte != 0);
        }
        Ok(CvlGrid(grid))
    })
}

/// Reads a grid from one line a row, with # for set and . for clear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_grid_parse(
    text: *const c_char,
    out: Out<'_, *mut CvlGrid>,
) -> CvlStatus {
    // SAFETY: the caller must pass null or a NUL-terminated string.
    give_new(out, || Ok(CvlGrid(unsafe { read_text(text, "text") }?.parse()?)))
}

/// Makes a grid whose cells are each set with the chance `density`, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_grid_random(
    width: u32,
    height: u32,
    density: f64,
    seed: u64,
    out: Out<'_, *mut CvlGrid>,
) -> CvlStatus {
    give_new(out, || Ok(CvlGrid(Grid::random(width, height, density, seed)?)))
}

/// Frees a grid.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_grid_free(grid: Option<Box<CvlGrid>>) {
    drop(grid);
}

/// Gives all of the grid, as a rectangle at (0, 0).
#[unsafe(no_mangle)]
pub extern "C" fn cvl_grid_bounds(grid: Option<&CvlGrid>, out: Out<'_, CvlCellRect>) -> CvlStatus {
    give(out, || {
        let (width, height) = need!(grid).0.size();
        Ok(CvlCellRect { x: 0, y: 0, width, height })
    })
}

/// Gives whether a cell is set. Cells outside the grid count as set (wall).
#[unsafe(no_mangle)]
pub extern "C" fn cvl_grid_get(
    grid: Option<&CvlGrid>,
    cell: CvlCell,
    out: Out<'_, bool>,
) -> CvlStatus {
    give(out, || Ok(need!(grid).0.get(cell).unwrap_or(true)))
}

/// Sets or clears a cell, which must be on the grid.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_grid_set(
    grid: Option<&mut CvlGrid>,
    cell: CvlCell,
    value: bool,
) -> CvlStatus {
    call(|| match need!(grid).0.set(cell, value) {
        Some(_) => Ok(()),
        None => Err(invalid(format!("the cell {},{} is off the grid", cell.x, cell.y))),
    })
}

/// Gives 1 or 0 for each cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_grid_cells(
    grid: Option<&CvlGrid>,
    out: *mut u8,
    capacity: usize,
    count: Out<'_, usize>,
) -> CvlStatus {
    // SAFETY: the caller must pass an `out` that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(out, capacity, count) };
    call(|| {
        let grid = &need!(grid).0;
        buffer.fill(area(grid), || Ok(bytes(grid)))
    })
}

/// Gives the text that cvl_grid_parse() reads, up to 256 MiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_grid_text(
    grid: Option<&CvlGrid>,
    out: *mut c_char,
    capacity: usize,
    count: Out<'_, usize>,
) -> CvlStatus {
    // SAFETY: the caller must pass an `out` that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(out, capacity, count) };
    call(|| buffer.text(&need!(grid).0.to_text()?))
}
