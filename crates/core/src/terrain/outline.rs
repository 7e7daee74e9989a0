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
/// use cavelight_core::{Grid, Outline};
///
/// let outlines: Vec<_> = "###\n#.#\n###".parse::<Grid>()?.outlines()?.collect();
/// assert_eq!(outlines.iter().map(Outline::is_hole).collect::<Vec<_>>(), [false, true]);
/// assert_eq!(outlines[1].corners().len(), 4);
/// # Ok::<(), cavelight_core::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Outline {
    corners: Vec<Point>,
    is_hole: bool,
}

impl Grid {
    /// Every outline of the rock, in the row order of their first cells of rock with floor above.
    ///
    /// # Errors
    /// If there is no memory for all their corners.
    pub fn outlines(&self) -> Result<impl Iterator<Item = Outline> + use<'_>, GridError> {
        // One outline can have most of the corners, and its list grows by doubling.
        const MANY_CELLS: usize = 1 << 24;
        if self.words().len() * 64 > MANY_CELLS {
            let mut room = Vec::<[Point; 2]>::new();
            room.try_reserve_exact(usize::try_from(self.corner_count()).unwrap_or(usize::MAX))?;
            core::hint::black_box(room);
        }
        // Every outline runs along the top of some cell of rock. These are the tops not yet used.
        let mut tops = self.try_clone()?;
        for (top, above) in tops.words_mut()[self.stride()..].iter_mut().zip(self.words()) {
            *top &= !above;
        }
        let mut index = 0;
        Ok(core::iter::from_fn(move || {
            let start = tops.next_set(&mut index)?;
            Some(Outline::trace(self, &mut tops, start))
        }))
    }

    /// How many corners those outlines have in all. It is far quicker than tracing them, and takes
    /// no memory.
    #[must_use]
    pub fn corner_count(&self) -> u64 {
        // Of the four cells round a point, an odd number of rock makes a corner, and a diagonal two.
        let at = |x: i32, y: i32| {
            let [a, b, c, d] = [(-1, -1), (0, -1), (-1, 0), (0, 0)]
                .map(|(dx, dy)| self.bits(Cell::new(x + dx, y + dy)));
            (a ^ b ^ c ^ d).count_ones() + 2 * ((a ^ b) & (a ^ c) & (b ^ d)).count_ones()
        };
        let row = |y| (0..=self.width() as i32 / 64).map(move |word| u64::from(at(word * 64, y)));
        (0..=self.height() as i32).flat_map(row).sum()
    }
}

impl Outline {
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
