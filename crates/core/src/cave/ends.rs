//! Finds and caches a cave's entrance and exit: two far-apart positions (*places*) at which the
//! *body*, a square as wide as the cave's passages, fits.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use crate::grid::{Cell, Grid, GridError};
use crate::terrain::{Body, Flood, Regions};

/// The entrance and exit, computed lazily because that takes longer than generating a classic cave.
/// Each is packed as `y << 16 | x`. 0 means not yet known, which is safe since (0, 0) is always wall.
#[derive(Debug, Default)]
pub(super) struct Ends([AtomicU32; 2]);

impl Ends {
    pub(super) fn get(&self, walls: &Grid, body: Body) -> Result<[Cell; 2], GridError> {
        let known = self.0.each_ref().map(|end| end.load(Relaxed));
        if !known.contains(&0) {
            return Ok(known.map(|end| Cell::new(i32::from(end as u16), (end >> 16) as i32)));
        }
        // Threads that race here find the same cells.
        let ends = find(walls, body)?;
        for (slot, Cell { x, y }) in self.0.iter().zip(ends) {
            slot.store((y as u32) << 16 | x as u32, Relaxed);
        }
        Ok(ends)
    }
}

impl Clone for Ends {
    fn clone(&self) -> Self {
        Self(self.0.each_ref().map(|end| AtomicU32::new(end.load(Relaxed))))
    }
}

/// Two breadth-first searches over the largest connected set of the body's places: the entrance is
/// the farthest from its first place, and the exit the farthest from that. Their distance is at least
/// half of the set's diameter.
fn find(walls: &Grid, body: Body) -> Result<[Cell; 2], GridError> {
    let rooms = Regions::of_set(body.places(walls.inverse()?))?;
    let largest = rooms.largest();
    let first = rooms.cells().iter_set().find(|&place| rooms.at(place) == largest);
    let mut flood = Flood::default();
    let mut farthest = |from: Option<Cell>| {
        flood.start(rooms.cells(), from)?;
        while flood.spread()? {}
        Ok::<_, GridError>(flood.ring().min_by_key(|cell| (cell.y, cell.x)))
    };
    let entrance = farthest(first)?;
    let exit = farthest(entrance)?;
    Ok([entrance, exit].map(Option::unwrap_or_default))
}
