use alloc::vec::Vec;

use super::smooth;
use crate::geometry::{Point, Segment};
use crate::grid::{Cell, Grid, GridError};

/// One closed boundary between rock and floor, exactly along the cells' edges.
///
/// Outside the grid counts as floor. Rock that touches at a corner is one piece, as it is to sight
/// and to [`Regions`](crate::Regions), so outlines may touch but never cross.
///
/// ```
/// use cavelight_core::Outline;
///
/// let outlines: Vec<_> = Outline::all(&"###\n#.#\n###".parse()?)?.collect();
/// assert_eq!(outlines.iter().map(Outline::is_hole).collect::<Vec<_>>(), [false, true]);
/// assert_eq!(outlines[1].corners().len(), 4);
/// # Ok::<(), cavelight_core::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    corners: Vec<Point>,
    is_hole: bool,
}

impl Outline {
    /// Every outline of a grid, in the row order of their first cells of rock with floor above.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn all(rock: &Grid) -> Result<impl Iterator<Item = Self> + use<'_>, GridError> {
        // Every outline runs along the top of some cell of rock. These are the tops not yet used.
        let mut tops = rock.try_clone()?;
        let stride = rock.stride();
        for (top, above) in tops.words_mut()[stride..].iter_mut().zip(rock.words()) {
            *top &= !above;
        }
        let mut index = 0;
        Ok(core::iter::from_fn(move || {
            let start = tops.next_set(&mut index)?;
            Some(Self::trace(rock, &mut tops, start))
        }))
    }

    /// Walks from cell to cell of the rock, with the floor on the left as seen on a screen.
    fn trace(rock: &Grid, tops: &mut Grid, start: Cell) -> Self {
        let is_rock = |cell: Cell| rock.get(cell) == Some(true);
        let (mut cell, (mut dx, mut dy)) = (start, (1, 0));
        let (mut corners, mut right_turns) = (Vec::new(), 0_i64);
        loop {
            if dx == 1 {
                tops.set(cell, false);
            }
            let (ahead, ahead_left) = (cell.offset(dx, dy), cell.offset(dx + dy, dy - dx));
            if is_rock(ahead) && !is_rock(ahead_left) {
                cell = ahead;
            } else {
                corners.push(cell.center() + Point::new((dx + dy).into(), (dy - dx).into()) / 2.0);
                (cell, dx, dy, right_turns) = if is_rock(ahead_left) {
                    (ahead_left, dy, -dx, right_turns - 1)
                } else {
                    (cell, -dy, dx, right_turns + 1)
                };
            }
            if (cell, dx) == (start, 1) {
                corners.rotate_right(1);
                return Self { corners, is_hole: right_turns < 0 };
            }
        }
    }

    /// The points at which it turns. On a screen they run clockwise round rock, and the other way
    /// round a hole.
    #[must_use]
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// The same boundary without its stair steps, running the same way round.
    ///
    /// The smoothed outlines of one grid neither cross nor touch, and the middle of every cell stays
    /// on its own side of them.
    #[must_use]
    pub fn smoothed(&self) -> Vec<Point> {
        smooth::relax(self.sides())
    }

    /// The straight stretches between the corners.
    pub fn sides(&self) -> impl Iterator<Item = Segment> {
        Segment::ring(&self.corners)
    }

    /// Whether it encloses floor, rather than rock.
    #[must_use]
    pub fn is_hole(&self) -> bool {
        self.is_hole
    }
}
