//! Tests that the C calls that make a grid, or find its regions, paths, outlines and fields of view,
//! survive running out of memory.
//!
//! `sweep` repeats a call, failing each of its allocations in turn, and asserts that it either reports
//! out of memory or gives its normal result. A `Refusal` says which allocations fail. `handle` and
//! `items` make a call and return its output: a new object or an array.

#![expect(
    clippy::undocumented_unsafe_blocks,
    reason = "each call gets live lists and their lengths"
)]

use cavelight_core::{Cave, CaveOptions, Cell};

use super::allocator::sweep;
use super::{ANY_SIZE, handle, items};
use crate::grid::*;
use crate::terrain::*;
use crate::values::CvlCell;

/// A cave's walls, its entrance and its exit.
fn cave() -> (CvlGrid, CvlCell, CvlCell) {
    let cave = Cave::generate(42, &CaveOptions::playable()).unwrap();
    (CvlGrid(cave.walls().clone()), cave.entrance().into(), cave.exit().into())
}

#[test]
fn grids() {
    let cells = [1; 30];
    sweep(ANY_SIZE, |refusal| {
        Ok(handle(refusal, |out| unsafe { cvl_grid_new(6, 5, cells.as_ptr(), out) })?.0)
    });
    sweep(ANY_SIZE, |refusal| {
        Ok(handle(refusal, |out| unsafe { cvl_grid_parse(c"#.\n.#".as_ptr(), out) })?.0)
    });
    sweep(ANY_SIZE, |refusal| Ok(handle(refusal, |out| cvl_grid_random(70, 9, 0.5, 1, out))?.0));
    let (grid, ..) = cave();
    sweep(ANY_SIZE, |refusal| {
        items(refusal, |out, room, count| unsafe { cvl_grid_text(Some(&grid), out, room, count) })
    });
}

#[test]
fn regions_distances_and_paths() {
    let (grid, entrance, exit) = cave();
    let grid = Some(&grid);
    sweep(ANY_SIZE, |refusal| {
        items(refusal, |out, room, count| unsafe { cvl_grid_regions(grid, out, room, count) })
    });
    let sources = [entrance, exit];
    sweep(ANY_SIZE, |refusal| {
        items(refusal, |out, room, count| unsafe {
            cvl_grid_distances(grid, 2, sources.as_ptr(), sources.len(), out, room, count)
        })
    });
    sweep(ANY_SIZE, |refusal| {
        let path = items(refusal, |out, room, count| unsafe {
            cvl_grid_path(grid, 2, entrance, exit, out, room, count)
        })?;
        Ok(Vec::from_iter(path.into_iter().map(Cell::from)))
    });
}

#[test]
fn outlines_and_rectangles() {
    let (grid, ..) = cave();
    for smooth in [false, true] {
        sweep(ANY_SIZE, |refusal| {
            let corners = items(refusal, |out, room, count| unsafe {
                cvl_grid_outlines(Some(&grid), smooth, out, room, count)
            })?;
            Ok(Vec::from_iter(corners.iter().map(|it| (it.point.x, it.point.y, it.outline))))
        });
    }
    sweep(ANY_SIZE, |refusal| {
        let areas = items(refusal, |out, room, count| unsafe {
            cvl_grid_rectangles(Some(&grid), out, room, count)
        })?;
        Ok(Vec::from_iter(areas.into_iter().map(cavelight_core::CellRect::from)))
    });
}

#[test]
fn a_field_of_view() {
    // Scattered pillars split the light into many beams.
    let mut grid = CvlGrid(cavelight_core::Grid::random(80, 80, 0.04, 1).unwrap());
    let eye = CvlCell { x: 40, y: 40 };
    grid.0.set(eye, false);
    sweep(ANY_SIZE, |refusal| {
        let seen = items(refusal, |out, room, count| unsafe {
            cvl_grid_field_of_view(Some(&grid), eye, 99, 0.0, f64::INFINITY, out, room, count)
        })?;
        Ok(Vec::from_iter(seen.into_iter().map(Cell::from)))
    });
}
