//! A field of view in whole cells, by symmetric shadowcasting (as described by Albert Ford).
//!
//! Set cells are walls (*rock*). Each of four quadrants is scanned row by row, outward from the eye:
//! `depth` is a row's distance, and `column` the offset along it. A *beam* is a range of slopes that
//! is still lit.

use alloc::vec::Vec;
use core::f64::consts::{PI, TAU};

use crate::fallible;
use crate::geometry::Point;
use crate::grid::{Cell, Grid, GridError};

/// Where something on a tile map looks from, which way, and how far.
///
/// A floor cell is seen if the line between the two centres is clear, so sight between floor cells
/// goes both ways. A wall is seen if any light reaches it. Sight passes between walls that touch
/// only at a corner. It is all worked out in integers.
///
/// ```
/// use cavelight_core::{CellEye, Grid};
///
/// let view = "..#.".parse::<Grid>()?.field_of_view(&CellEye::at((0, 0)).range(8))?;
/// assert_eq!(view.to_string(), "###.\n");
/// # Ok::<(), cavelight_core::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias = "fov")]
pub struct CellEye {
    cell: Cell,
    range: u32,
    cone: Cone,
}

/// The directions that the eye sees: all, none, or those between a first and a last edge, which are
/// integer vectors. `Narrow` is under half a turn, and `Wide` is half a turn or more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cone {
    AllRound,
    Shut,
    Narrow([i64; 2], [i64; 2]),
    Wide([i64; 2], [i64; 2]),
}

impl Cone {
    fn contains(self, [x, y]: [i64; 2]) -> bool {
        let side = |[edge_x, edge_y]: [i64; 2]| edge_x * y - edge_y * x;
        match self {
            Self::AllRound => true,
            Self::Shut => false,
            Self::Narrow(first, last) if first == last => {
                side(first) == 0 && first[0] * x + first[1] * y > 0
            }
            Self::Narrow(first, last) => side(first) >= 0 && side(last) <= 0,
            Self::Wide(first, last) => side(first) >= 0 || side(last) <= 0,
        }
    }
}

/// A direction within a quadrant, as the exact fraction `columns / depth`. The depth is positive.
#[derive(Clone, Copy, Debug)]
struct Slope {
    columns: i64,
    depth: i64,
}

/// The light that reaches one row of a quadrant.
#[derive(Clone, Copy, Debug)]
struct Beam {
    depth: i64,
    low: Slope,
    high: Slope,
}

impl Beam {
    /// All of a quadrant, at its first row.
    const QUADRANT: Self = Self {
        depth: 1,
        low: Slope { columns: -1, depth: 1 },
        high: Slope { columns: 1, depth: 1 },
    };

    /// The first and last of the columns that it overlaps by more than a point.
    fn columns(self) -> (i64, i64) {
        let Self { depth, low, high } = self;
        let first = (2 * depth * low.columns + low.depth).div_euclid(2 * low.depth);
        let last = -(high.depth - 2 * depth * high.columns).div_euclid(2 * high.depth);
        (first, last)
    }

    /// Whether it lights the centre of the cell in `column`.
    fn lights_center(self, column: i64) -> bool {
        let Self { depth, low, high } = self;
        column * low.depth >= depth * low.columns && column * high.depth <= depth * high.columns
    }
}

/// The cells that a [`CellEye`] sees. It displays as its grid does.
#[derive(Clone, Debug, Default)]
pub struct CellView {
    seen: Option<Grid>,
    cells: Vec<Cell>,
    beams: Vec<Beam>,
}

impl CellView {
    /// Whether `cell` is seen.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.grid().and_then(|grid| grid.get(cell)) == Some(true)
    }

    /// Each cell that is seen, once.
    #[must_use]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The seen cells as a grid of the map's size, or `None` if no field of view has been computed
    /// yet.
    #[must_use]
    pub fn grid(&self) -> Option<&Grid> {
        self.seen.as_ref()
    }
}

impl core::fmt::Display for CellView {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        match self.grid() {
            Some(grid) => core::fmt::Display::fmt(grid, f),
            None => Ok(()),
        }
    }
}

impl Grid {
    /// Returns what `eye` sees among the set cells. From rock or off the map, that is nothing.
    ///
    /// # Errors
    /// If memory runs out.
    #[doc(alias = "fov", alias = "shadowcasting", alias = "visibility")]
    pub fn field_of_view(&self, eye: &CellEye) -> Result<CellView, GridError> {
        let mut view = CellView::default();
        eye.look(self, &mut view)?;
        Ok(view)
    }

    /// [`Grid::field_of_view`] into a view whose memory is reused. The time then depends on what
    /// is seen, not on the size of the map.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn field_of_view_into(&self, eye: &CellEye, view: &mut CellView) -> Result<(), GridError> {
        eye.look(self, view)
    }
}

impl CellEye {
    /// The range unless it is set, which is no limit on any grid.
    pub const DEFAULT_RANGE: u32 = u32::MAX;

    /// Makes an eye that sees all round, without limit.
    #[must_use]
    pub fn at(cell: impl Into<Cell>) -> Self {
        Self { cell: cell.into(), range: Self::DEFAULT_RANGE, cone: Cone::AllRound }
    }

    /// Limits sight to cells whose centres are at most this far away.
    #[must_use]
    pub fn range(self, range: u32) -> Self {
        Self { range, ..self }
    }

    /// Narrows sight to cells whose centres are in a cone of this full width, `fov`, about `facing`,
    /// both in radians. Its edges are included, and are exact at multiples of 45°.
    /// With a negative width, or one that is not a number, the eye sees only its own cell.
    #[must_use]
    pub fn cone(self, facing: f64, fov: f64) -> Self {
        /// The length of an edge's vector.
        const UNIT: f64 = (1 << 24) as f64;
        let edge = |angle| {
            let Point { x, y } = Point::from_angle(angle) * UNIT;
            [libm::round(x) as i64, libm::round(y) as i64]
        };
        let (first, last) = (edge(facing - fov / 2.0), edge(facing + fov / 2.0));
        let cone = match fov {
            TAU.. => Cone::AllRound,
            PI.. if facing.is_finite() => Cone::Wide(first, last),
            0.0.. if facing.is_finite() => Cone::Narrow(first, last),
            _ => Cone::Shut,
        };
        Self { cone, ..self }
    }

    /// [`Grid::field_of_view_into`].
    fn look(&self, walls: &Grid, view: &mut CellView) -> Result<(), GridError> {
        let CellView { seen, cells, beams } = view;
        let seen = match seen {
            Some(grid) if grid.size() == walls.size() => grid,
            _ => seen.insert(Grid::new(walls.width(), walls.height())?),
        };
        for cell in cells.drain(..) {
            seen.set(cell, false);
        }
        if walls.get(self.cell) != Some(false) {
            return Ok(());
        }
        beams.clear();
        let mut reveal = |cell: Cell| -> Result<(), GridError> {
            cells.try_reserve(1)?;
            if seen.set(cell, true) == Some(false) {
                cells.push(cell);
            }
            Ok(())
        };
        reveal(self.cell)?;
        for ahead in [[1, 0], [0, 1], [-1, 0], [0, -1]] {
            fallible::push(beams, Beam::QUADRANT)?;
            while let Some(beam) = beams.pop() {
                if beam.depth <= self.range.into() {
                    self.scan(walls, ahead, beam, beams, &mut reveal)?;
                }
            }
        }
        Ok(())
    }

    /// Lights one row of the quadrant that lies in the direction (`ax`, `ay`), and queues a beam for
    /// the next row through each gap between walls.
    fn scan(
        &self,
        walls: &Grid,
        [ax, ay]: [i64; 2],
        beam: Beam,
        beams: &mut Vec<Beam>,
        reveal: &mut impl FnMut(Cell) -> Result<(), GridError>,
    ) -> Result<(), GridError> {
        let Beam { depth, low, high } = beam;
        let (first, last) = beam.columns();
        let mut gap_from = None;
        for column in first..=last {
            let [x, y] = [ax * depth - ay * column, ay * depth + ax * column];
            let cell = self.cell.offset(x as i32, y as i32);
            let is_wall = walls.get(cell) != Some(false);
            if (is_wall || beam.lights_center(column))
                && (x * x + y * y) as u64 <= u64::from(self.range).pow(2)
                && self.cone.contains([x, y])
            {
                reveal(cell)?;
            }
            let edge = if column == first {
                low
            } else {
                Slope { columns: 2 * column - 1, depth: 2 * depth }
            };
            if !is_wall {
                gap_from.get_or_insert(edge);
            } else if let Some(low) = gap_from.take() {
                fallible::push(beams, Beam { depth: depth + 1, low, high: edge })?;
            }
        }
        if let Some(low) = gap_from {
            fallible::push(beams, Beam { depth: depth + 1, low, high })?;
        }
        Ok(())
    }
}
