//! `DistanceMap`: the number of steps from every cell to the nearest source, by breadth-first search,
//! and the shortest paths that follow from it. A *place* is a cell at which the walking agent fits.

use alloc::vec::Vec;

use super::Flood;
use crate::grid::{Cell, Grid, GridError};

/// For each place, a [`Walker`](crate::Walker)'s steps to the nearest source.
///
/// ```
/// use cavelight_core::{Cell, Walker};
///
/// let map = Walker::new(&"..#.\n#..#".parse()?, 1)?.distances([(0, 0)])?;
/// assert_eq!((map.get((2, 1)), map.get((3, 0))), (Some(3), None));
/// // The next step of a monster that hunts the source:
/// assert_eq!(map.path_from((2, 1)).nth(1), Some(Cell::new(1, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[doc(alias = "Dijkstra map", alias = "flow field", alias = "BFS")]
pub struct DistanceMap {
    width: u32,
    steps: Vec<u32>,
    flood: Flood,
}

impl DistanceMap {
    /// What [`DistanceMap::steps`] holds for a place with no path.
    pub const UNREACHED: u32 = u32::MAX;

    /// Floods the set cells of `places`. It may stop once it has reached `goal`.
    pub(crate) fn measure(
        &mut self,
        places: &Grid,
        sources: impl IntoIterator<Item = Cell>,
        goal: Option<Cell>,
    ) -> Result<(), GridError> {
        let cells = places.width() as usize * places.height() as usize;
        self.width = places.width();
        self.steps.clear();
        self.flood.start(places, sources)?;
        self.steps.try_reserve_exact(cells)?;
        self.steps.resize(cells, Self::UNREACHED);
        for steps in 0.. {
            for Cell { x, y } in self.flood.ring() {
                self.steps[y as usize * self.width as usize + x as usize] = steps;
            }
            if goal.is_some_and(|goal| self.get(goal).is_some()) {
                break;
            }
            if !self.flood.spread()? {
                break;
            }
        }
        Ok(())
    }

    /// The steps from `place`, or `None` if there is no path.
    #[must_use]
    #[inline]
    pub fn get(&self, place: impl Into<Cell>) -> Option<u32> {
        let Cell { x, y } = place.into();
        if x as u32 >= self.width {
            return None;
        }
        let row_start = usize::try_from(y).ok()?.checked_mul(self.width as usize)?;
        let steps = *self.steps.get(row_start..)?.get(x as usize)?;
        (steps != Self::UNREACHED).then_some(steps)
    }

    /// The steps from every place, in row order.
    #[must_use]
    pub fn steps(&self) -> &[u32] {
        &self.steps
    }

    /// The place with the most steps: on a tie the first in row order, and `None` with no source.
    #[must_use]
    pub fn farthest(&self) -> Option<Cell> {
        self.flood.ring().min_by_key(|cell| (cell.y, cell.x))
    }

    /// A shortest path from `place` to a source, with both ends. It is empty if there is none.
    ///
    /// Where there is a choice it turns, so that it crosses open floor on the diagonal.
    pub fn path_from(&self, place: impl Into<Cell>) -> impl Iterator<Item = Cell> {
        let first = Some(place.into()).filter(|&place| self.get(place).is_some());
        let mut went_sideways = false;
        core::iter::successors(first, move |&here| {
            let nearer = Some(self.get(here)?.checked_sub(1)?);
            let choices = here.sides().into_iter().filter(|&next| self.get(next) == nearer);
            let goes_straight_on = |next: &Cell| (next.y == here.y) == went_sideways;
            let next = choices.min_by_key(goes_straight_on)?;
            went_sideways = next.y == here.y;
            Some(next)
        })
    }
}
