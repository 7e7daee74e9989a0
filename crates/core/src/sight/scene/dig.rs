//! Digging and filling the cells of a scene that was built from a grid.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Scene;
use crate::geometry::{Point, Segment};
use crate::grid::Cell;
use crate::sight::walls::Kind;
use crate::sight::{SightError, WallId};

/// The sides of the rock, by where they start.
pub(super) type Sides = BTreeMap<Place, WallId>;

/// A corner of a cell, on one of the grid's lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    upright: bool,
    line: i32,
    along: i32,
}

impl Place {
    /// Where a side starts, and how far along its line it ends.
    fn of(side: Segment) -> (Self, i32) {
        let (Cell { x, y }, end) =
            (Cell::containing(side.bounds().min), Cell::containing(side.bounds().max));
        if x == end.x {
            (Self { upright: true, line: x, along: y }, end.y)
        } else {
            (Self { upright: false, line: y, along: x }, end.x)
        }
    }

    fn side_to(self, end: i32) -> Segment {
        let point = |along: i32| {
            Point::from(
                if self.upright { [self.line, along] } else { [along, self.line] }.map(f64::from),
            )
        };
        Segment { a: point(self.along), b: point(end) }
    }
}

impl Scene {
    /// Fills a cell with rock, or digs it out, in a scene made by [`Scene::from_grid`].
    /// The sides of the rock beside it get new handles.
    ///
    /// # Errors
    /// If the scene has no such cell, or a limit is passed. It is then unchanged.
    pub fn set_cell(&mut self, cell: impl Into<Cell>, rock: bool) -> Result<(), SightError> {
        let cell @ Cell { x, y } = cell.into();
        if self.grid().and_then(|grid| grid.get(cell)).ok_or(SightError::NoSuchCell(cell))? == rock
        {
            return Ok(());
        }
        let mut sides = self.sides.take().unwrap_or_else(|| {
            let outline = self.walls.slots.iter().filter(|wall| wall.kind == Kind::Outline);
            // Collecting would bring in a stable sort, which is large in WebAssembly.
            let mut sides = Sides::new();
            sides.extend(outline.map(|wall| (Place::of(wall.segment).0, wall.id)));
            sides
        });

        // Each of the cell's four edges comes or goes. One that goes may split a longer side.
        let (mut gone, mut new) = (Vec::new(), Vec::new());
        for (upright, line, along) in
            [(true, x, y), (true, x + 1, y), (false, y, x), (false, y + 1, x)]
        {
            let edge = Place { upright, line, along };
            let before = sides.range(Place { along: 0, ..edge }..=edge).next_back();
            match before.map(|(&start, &id)| (start, Place::of(self.walls.segment(id)).1, id)) {
                Some((start, end, id)) if end > along => {
                    gone.push((start, id));
                    new.extend([(start, along), (Place { along: along + 1, ..edge }, end)]);
                }
                _ => new.push((edge, along + 1)),
            }
        }

        let mut added = Vec::new();
        let result = new.into_iter().filter(|&(start, end)| start.along < end).try_for_each(
            |(start, end)| {
                self.add(start.side_to(end), Kind::Outline).map(|id| added.push((start, id)))
            },
        );
        if result.is_ok() {
            for (start, id) in gone {
                sides.remove(&start);
                self.remove(id);
            }
            sides.extend(added);
            self.rock.grid.as_mut().map(|grid| grid.set(cell, rock));
        } else {
            added.into_iter().for_each(|(_, id)| self.remove(id));
        }
        self.sides = Some(sides);
        self.tidy();
        result
    }
}
