//! Removes regions of a cave by size: small chambers (connected regions of floor), pockets (all
//! chambers but the largest) and small islands of rock. A region with a *pinned* (user-fixed) cell is
//! kept.

use alloc::vec::Vec;

use crate::grid::{Cell, Grid, GridError, filled};
use crate::terrain::Regions;

/// For each region, whether it has a set cell of `marks`.
pub(super) fn marked(regions: &Regions, marks: Option<&Grid>) -> Result<Vec<bool>, GridError> {
    let mut marked = filled(regions.count(), false)?;
    for region in marks.into_iter().flat_map(Grid::iter_set).filter_map(|cell| regions.at(cell)) {
        marked[region] = true;
    }
    Ok(marked)
}

/// The floor outside the largest chamber, except chambers with a `pinned` cell.
pub(super) fn pockets(walls: &Grid, pinned: Option<&Grid>) -> Result<Grid, GridError> {
    let chambers = walls.regions()?;
    let largest = chambers.largest();
    let stays = marked(&chambers, pinned)?;
    chambers.select(|chamber| Some(chamber) != largest && !stays[chamber])
}

/// Fills the chambers of fewer than `least` cells, except those with a `pinned` cell.
pub(super) fn fill_chambers(
    walls: &mut Grid,
    least: u32,
    pinned: Option<&Grid>,
) -> Result<(), GridError> {
    if least > 1 {
        let chambers = walls.regions()?;
        flip_small(walls, &chambers, least, &marked(&chambers, pinned)?, true);
    }
    Ok(())
}

/// Clears the islands of fewer than `least` cells, except those with a `pinned` cell.
/// Returns whether there were any. Rock attached only at a corner is an island, as it is in tiles.
pub(super) fn clear_islands(
    walls: &mut Grid,
    least: u32,
    pinned: Option<&Grid>,
) -> Result<bool, GridError> {
    if least <= 1 {
        return Ok(false);
    }
    let rock = Regions::of_set(walls.try_clone()?)?;
    let mut stays = marked(&rock, pinned)?;
    if let Some(mainland) = rock.at(Cell::new(0, 0)) {
        stays[mainland] = true;
    }
    Ok(flip_small(walls, &rock, least, &stays, false))
}

/// Sets to `to` every region of fewer than `least` cells, unless `stays` marks it. Returns whether
/// there were any.
fn flip_small(walls: &mut Grid, regions: &Regions, least: u32, stays: &[bool], to: bool) -> bool {
    let goes = |region: usize| regions.sizes()[region] < least && !stays[region];
    regions.visit_runs(goes, |y, columns, _| walls.set_run(y, columns, to));
    (0..regions.count()).any(goes)
}
