//! The places from which nothing is seen: solids, a grid's rock, and all outside the bounds.

use alloc::vec::Vec;

use super::angles::{AXES, Strip, far_along};
use super::box_tree::BoxTree;
use crate::geometry::{Point, Rect, Segment, orient};
use crate::grid::{Cell, Grid};

/// A filled shape of one or more rings. It is filled even-odd, so a ring within a ring is a hole.
///
/// ```
/// use cavelight_core::{Rect, Solid};
///
/// let keep = Solid::new(Rect::new(0.0, 0.0, 9.0, 9.0).corners()).ring([[3.0, 3.0], [6.0, 3.0], [4.5, 6.0]]);
/// assert_eq!(keep.rings().count(), 2);
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Solid {
    rings: Vec<Vec<Point>>,
}

impl Solid {
    /// The inside of one ring. It may run either way, and need not repeat its first corner.
    #[must_use]
    pub fn new(corners: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        Self::default().ring(corners)
    }

    /// Adds a ring.
    #[must_use]
    pub fn ring(mut self, corners: impl IntoIterator<Item = impl Into<Point>>) -> Self {
        self.rings.push(corners.into_iter().map(Into::into).collect());
        self
    }

    /// The corners of each ring.
    pub fn rings(&self) -> impl Iterator<Item = &[Point]> {
        self.rings.iter().map(Vec::as_slice)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Rock {
    pub(super) bounds: Rect,
    pub(super) grid: Option<Grid>,
    /// The sides of each solid.
    pub(super) solids: BoxTree<BoxTree<Segment>>,
}

impl Rock {
    /// Whether a strip starts in rock.
    pub(super) fn stops(&self, strip: Strip) -> bool {
        let (Point { x, y }, (right, down)) = (strip.from, strip.leaves_toward());
        let Rect { min, max } = self.bounds;
        let leaves = |at: f64, up: bool, low: f64, high: f64| {
            at < low || at > high || at == if up { high } else { low }
        };
        let cell = |at: f64, up: bool| at as i32 - i32::from(!up && is_whole(at));
        leaves(x, right, min.x, max.x)
            || leaves(y, down, min.y, max.y)
            || self.grid.as_ref().is_some_and(|grid| {
                grid.get(Cell::new(cell(x, right), cell(y, down))) == Some(true)
            })
            || self
                .solids
                .search(|bounds| bounds.contains(strip.from))
                .any(|solid| encloses(solid, strip))
    }

    /// Adds every direction from `eye` at which [`Rock::stops`] might change its answer.
    pub(super) fn edges_at(&self, eye: Point, directions: &mut Vec<Point>) {
        let Rect { min, max } = self.bounds;
        let on_bounds = eye.x == min.x || eye.x == max.x || eye.y == min.y || eye.y == max.y;
        if on_bounds || (self.grid.is_some() && (is_whole(eye.x) || is_whole(eye.y))) {
            directions.extend(AXES.map(|axis| far_along(eye, axis)));
        }
        for solid in self.solids.search(|bounds| bounds.contains(eye)) {
            let through = solid
                .search(|bounds| bounds.contains(eye))
                .filter(|side| orient(side.a, side.b, eye) == 0.0);
            directions.extend(through.flat_map(|side| [side.a, side.b]).filter(|&end| end != eye));
        }
    }
}

/// `value` is a coordinate on a grid.
fn is_whole(value: f64) -> bool {
    f64::from(value as i32) == value
}

/// Whether an odd number of sides lie to the right of the strip's first points.
fn encloses(sides: &BoxTree<Segment>, strip: Strip) -> bool {
    let (eye, (_, down)) = (strip.from, strip.leaves_toward());
    let is_lower = |point: Point| point.y > eye.y || (point.y == eye.y && !down);
    let to_the_right = |side: &&Segment| {
        let (top, bottom) = match (is_lower(side.a), is_lower(side.b)) {
            (false, true) => (side.a, side.b),
            (true, false) => (side.b, side.a),
            _ => return false,
        };
        // On the side's own line, the strip's direction decides; along that line, its offset does.
        let mut turns = [eye, strip.through].into_iter().map(|point| orient(top, bottom, point));
        turns.find(|&turn| turn != 0.0).map_or(down == strip.above, |turn| turn > 0.0)
    };
    let level = sides
        .search(|bounds| bounds.max.x >= eye.x && (bounds.min.y..=bounds.max.y).contains(&eye.y));
    level.filter(to_the_right).count() % 2 == 1
}
