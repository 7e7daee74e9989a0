//! The C calls that treat a grid as terrain: regions, paths, outlines, tiles, sliding and a field of view.
//!
//! `call` turns an error or a panic into a status. `give` also writes the result to `out`. `need!`
//! returns a failure if a pointer argument is null. A `Buffer` is the caller's output array.

use cavelight_core::{Autotile, CellEye, Circle, GridError, Walker};

use crate::call::{CvlStatus, call};
use crate::grid::{CvlGrid, area};
use crate::pointers::{Buffer, Out, give, need, slice};
use crate::values::{CvlCell, CvlCellRect, CvlPoint};

/// A point of an outline. They run clockwise round rock, and the other way round a hole.
#[repr(C)]
pub struct CvlCorner {
    pub point: CvlPoint,
    /// Its outline, numbered from 0. An outline's points come together, and the last joins the first.
    pub outline: u32,
    /// Whether that outline encloses floor, rather than rock.
    pub is_hole: bool,
}

/// Gives each cell's region of connected floor, numbered from 0, or -1 for rock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_grid_regions(
    grid: Option<&CvlGrid>,
    out: *mut i32,
    capacity: usize,
    count: Out<'_, usize>,
) -> CvlStatus {
    // SAFETY: the caller must pass an `out` that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(out, capacity, count) };
    call(|| {
        let grid = &need!(grid).0;
        buffer.fill(area(grid), || {
            let regions = grid.regions()?;
            Ok(grid.cells().map(move |cell| regions.at(cell).map_or(-1, |region| region as i32)))
        })
    })
}

/// Gives each cell's steps to the nearest source, or -1, for a square body of `size` 1 to 32 that
/// steps up, down, left and right. Its place is its middle cell, or the upper left of the middle four.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_grid_distances(
    grid: Option<&CvlGrid>,
    size: u32,
    sources: *const CvlCell,
    source_count: usize,
    out: *mut i32,
    capacity: usize,
    count: Out<'_, usize>,
) -> CvlStatus {
    // SAFETY: the caller must pass an `out` that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(out, capacity, count) };
    call(|| {
        let grid = &need!(grid).0;
        // SAFETY: the caller's `sources` must be null or point to `source_count` items.
        let sources = unsafe { slice(sources, source_count, "sources") }?;
        buffer.fill(area(grid), || {
            let map = Walker::new(grid, size)?.distances(sources.iter().copied())?;
            Ok(grid.cells().map(move |cell| map.get(cell).map_or(-1, |steps| steps as i32)))
        })
    })
}

/// Gives a shortest path for such a body, with both ends. It has no cells if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_grid_path(
    grid: Option<&CvlGrid>,
    size: u32,
    from: CvlCell,
    to: CvlCell,
    out: *mut CvlCell,
    capacity: usize,
    count: Out<'_, usize>,
) -> CvlStatus {
    // SAFETY: the caller must pass an `out` that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(out, capacity, count) };
    call(|| {
        let path = Walker::new(&need!(grid).0, size)?.path(from, to)?.unwrap_or_default();
        buffer.fill(path.len(), || Ok(path.into_iter().map(Into::into)))
    })
}

/// Gives the outlines of the rock, which never cross. Unless `smooth`, they follow the cells' edges.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_grid_outlines(
    grid: Option<&CvlGrid>,
    smooth: bool,
    out: *mut CvlCorner,
    capacity: usize,
    count: Out<'_, usize>,
) -> CvlStatus {
    // SAFETY: the caller must pass an `out` that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(out, capacity, count) };
    call(|| {
        let mut corners = Vec::new();
        for (outline, ring) in (0..).zip(need!(grid).0.try_outlines()?) {
            let ring = ring?;
            let points = if smooth { &ring.try_smoothed()? } else { ring.corners() };
            corners.try_reserve(points.len()).map_err(GridError::from)?;
            for &point in points {
                corners.push(CvlCorner { point: point.into(), outline, is_hole: ring.is_hole() });
            }
        }
        buffer.fill(corners.len(), || Ok(corners))
    })
}

/// Gives rectangles that cover the rock exactly and do not overlap, for colliders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_grid_rectangles(
    grid: Option<&CvlGrid>,
    out: *mut CvlCellRect,
    capacity: usize,
    count: Out<'_, usize>,
) -> CvlStatus {
    // SAFETY: the caller must pass an `out` that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(out, capacity, count) };
    call(|| buffer.collect(need!(grid).0.rectangles()?.map(Into::into)))
}

/// Gives each cell's tile, or -1 for floor. `tiles` is 16, for the sum of 1 for rock above, 2 to the
/// right, 4 below and 8 to the left; or 47, in the order of the exported Tiled tileset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_grid_autotile(
    grid: Option<&CvlGrid>,
    tiles: u32,
    out: *mut i8,
    capacity: usize,
    count: Out<'_, usize>,
) -> CvlStatus {
    // SAFETY: the caller must pass an `out` that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(out, capacity, count) };
    call(|| {
        let grid = &need!(grid).0;
        let kind = Autotile::with_tile_count(tiles)?;
        buffer.fill(area(grid), || {
            Ok(grid.cells().map(|cell| kind.index(grid, cell).map_or(-1, |tile| tile as i8)))
        })
    })
}

/// Gives where a circle of radius 0.001 to 32 ends up when it moves by `motion` and slides along rock.
/// `met` may be null, or is set to whether it met any.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_grid_slide(
    grid: Option<&CvlGrid>,
    center: CvlPoint,
    radius: f64,
    motion: CvlPoint,
    met: Out<'_, bool>,
    out: Out<'_, CvlPoint>,
) -> CvlStatus {
    give(out, || {
        let mut circle = Circle::new(center, radius)?;
        let has_met = circle.slide(&need!(grid).0, motion)?;
        if let Some(met) = met {
            met.write(has_met);
        }
        Ok(circle.center().into())
    })
}

/// Gives the cells within `range`, walls included, that are seen from a cell, as in a roguelike.
/// `fov` is the full width of a cone about `facing`; INFINITY is all round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_grid_field_of_view(
    grid: Option<&CvlGrid>,
    eye: CvlCell,
    range: u32,
    facing: f64,
    fov: f64,
    out: *mut CvlCell,
    capacity: usize,
    count: Out<'_, usize>,
) -> CvlStatus {
    // SAFETY: the caller must pass an `out` that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(out, capacity, count) };
    call(|| {
        let eye = CellEye::at(eye).range(range).cone(facing, fov);
        let view = need!(grid).0.field_of_view(&eye)?;
        buffer.fill(view.cells().len(), || Ok(view.cells().iter().map(|&cell| cell.into())))
    })
}
