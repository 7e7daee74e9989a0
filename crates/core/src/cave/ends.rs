//! Finds a cave's entrance and exit, two cells that are far apart, and remembers them.

use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;

use crate::grid::{Cell, Grid, GridError};
use crate::terrain::{Body, Flood, Regions};

/// Two cells that are found when they are first asked for, since that takes longer than making a
/// classic cave. Each is `y << 16 | x`, or 0 until it is known: (0, 0) is border.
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
/// the farthest from its first place, and the exit the farthest from that. They are at least half as
/// far apart as any two.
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
