//! Widens a cave's narrow floor: the cells that the *body*, a square as wide as the required passage,
//! cannot cover. Nooks are skipped, and a later stage fills them.
//!
//! A *nook* is uncovered floor that lies fewer steps from covered floor than the body is wide, and
//! leads nowhere: filling it neither disconnects floor nor connects rock. Nooks are found by
//! thinning.

use alloc::vec::Vec;

use super::cheapest::cheapest_place;
use super::digger::Digger;
use super::pins::Pins;
use crate::grid::{Cell, Grid, GridError, push};

impl Digger {
    /// Digs until the body covers all the floor that is not a nook. Returns whether it dug.
    pub(super) fn cover_narrows(&self, walls: &mut Grid, pins: &Pins) -> Result<bool, GridError> {
        let covered = self.body.cover(self.places(walls)?);
        let mut narrows = without_nooks(walls.inverse()?, &covered, self.body.0 - 1, pins)?;
        narrows.and_not(&covered)?;
        let mut index = 0;
        let mut dug = false;
        while let Some(cell) = narrows.next_set(&mut index) {
            narrows.set(cell, false);
            if let Some(place) = cheapest_place(walls, &self.allowed, self.body, cell) {
                self.dig(walls, place);
                narrows.set_rect(self.body.at(place), false);
                dug = true;
            }
        }
        Ok(dug)
    }
}

/// Thins `floor`: removes each unpinned cell within `depth` steps of `covered` that can go without
/// changing the topology.
fn without_nooks(
    mut floor: Grid,
    covered: &Grid,
    depth: u32,
    pins: &Pins,
) -> Result<Grid, GridError> {
    let mut beyond = floor.try_clone()?;
    beyond.and_not(covered)?;
    let mut shallow = Vec::new();
    for cell in beyond.iter_set().filter(|cell| cell.sides().iter().any(|&near| covered.has(near)))
    {
        push(&mut shallow, cell)?;
    }
    for &cell in &shallow {
        beyond.set(cell, false);
    }
    let mut ring = 0..shallow.len();
    for _ in 1..depth {
        for index in ring.clone() {
            for near in shallow[index].sides() {
                if beyond.set(near, false) == Some(true) {
                    push(&mut shallow, near)?;
                }
            }
        }
        ring = ring.end..shallow.len();
    }

    // The deepest go first, so that one pass peels most nooks whole.
    shallow.reverse();
    shallow.retain(|&cell| !pins.is_floor(cell));
    loop {
        let count = shallow.len();
        shallow.retain(|&cell| {
            let is_needed = !is_simple(&floor, cell);
            floor.set(cell, is_needed);
            is_needed
        });
        if shallow.len() == count {
            return Ok(floor);
        }
    }
}

/// Whether `cell` is a simple point, so that filling it preserves the topology. Of the arcs of floor
/// among its eight neighbours, exactly one must share a side with it (Yokoi, Toriwaki and Fukumura,
/// 1975). Rock must share a side too, or the filled cell would be an island.
fn is_simple(floor: &Grid, cell: Cell) -> bool {
    let is_floor = |dx, dy| floor.has(cell.offset(dx, dy));
    let ends_a_stretch = |&(dx, dy): &(i32, i32)| {
        is_floor(dx, dy) && !(is_floor(dx - dy, dy + dx) && is_floor(-dy, dx))
    };
    let sides = [(1, 0), (0, 1), (-1, 0), (0, -1)];
    sides.into_iter().filter(ends_a_stretch).count() == 1
        && !sides.iter().all(|&(dx, dy)| is_floor(dx, dy))
}
