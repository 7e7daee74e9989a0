//! The last step of a view: joins its stretches of wall and its arcs into one outline, without spikes.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::f64::consts::TAU;

use super::sides::{ARC, Side};
use crate::fallible;
use crate::geometry::{Point, Rect};
use crate::sight::angles::manhattan;
use crate::sight::eye::Viewer;

/// The unit vectors at which arcs have corners, by increasing angle from +x. They are the same
/// for every eye, so a moving light does not shimmer.
#[derive(Clone, Debug, Default)]
pub(super) struct ArcCorners {
    /// The tolerance that they were made for.
    tolerance: f64,
    corners: Vec<Point>,
}

impl ArcCorners {
    fn prepare(&mut self, viewer: &Viewer) -> Result<(), TryReserveError> {
        if self.tolerance == viewer.tolerance {
            return Ok(());
        }
        let count = viewer.chords();
        self.corners.try_reserve(count.saturating_sub(self.corners.len()))?;
        self.tolerance = viewer.tolerance;
        self.corners.clear();
        // The other quarters are exact turns of the first.
        for i in 0..count / 4 {
            self.corners.push(Point::from_angle(TAU * i as f64 / count as f64));
        }
        for i in 0..count - count / 4 {
            self.corners.push(self.corners[i].perp());
        }
        Ok(())
    }

    /// How many corners lie at no greater an angle than the vector `way`.
    #[inline]
    fn rank(&self, way: Point) -> usize {
        let half = self.corners.len() / 2;
        let in_second_half = way.y < 0.0 || (way.y == 0.0 && way.x < 0.0);
        let first = if in_second_half { half } else { 0 };
        first + self.corners[first..first + half].partition_point(|corner| corner.cross(way) >= 0.0)
    }

    /// The corners after the direction `from`, up to and with `to`.
    fn between(&self, from: Point, to: Point) -> impl Iterator<Item = Point> {
        let count = self.corners.len();
        let first = self.rank(from);
        let mut span = (self.rank(to) + count - first) % count;
        // Rounding can turn an arc of no width backward, and it would seem to go all the way round.
        if span > count / 2 + 1 {
            span = 0;
        }
        (first..first + span).map(move |i| self.corners[i % count])
    }
}

/// Overwrites `polygon` with the outline of these sides.
pub(super) fn join(
    viewer: &Viewer,
    bounds: Rect,
    sides: &[Side],
    arc_corners: &mut ArcCorners,
    polygon: &mut Vec<Point>,
) -> Result<(), TryReserveError> {
    let eye = viewer.eye;
    let mut most_points = 3 * sides.len() + 1;
    if viewer.range.is_finite() {
        arc_corners.prepare(viewer)?;
        most_points += arc_corners.corners.len() + 2 * sides.len();
    }
    polygon.clear();
    fallible::resize(polygon, most_points, eye)?;

    // About half of the points repeat the one before, in no pattern, so dropping them has no branch.
    let mut count = 0;
    let mut last = Point::new(f64::NAN, f64::NAN);
    let mut push = |point: Point| {
        let point = bounds.clamp(point);
        if let Some(slot) = polygon.get_mut(count) {
            *slot = point;
            count += usize::from((point.x != last.x) | (point.y != last.y));
        }
        last = point;
    };
    let mut has_gap = false;
    for (i, side) in sides.iter().enumerate() {
        if side.after_gap {
            push(eye);
            has_gap = true;
        }
        if side.mark != ARC {
            push(side.from);
            push(side.to);
            continue;
        }
        // Where one arc runs on into the next there is no corner.
        let before = &sides[(i + sides.len() - 1) % sides.len()];
        let after = &sides[(i + 1) % sides.len()];
        let starts = before.mark != ARC || side.after_gap;
        if starts {
            push(side.from);
        }
        // The two arcs round their shared end apart, and a corner of the circle could fall between.
        let from = if starts { side.from } else { before.to };
        for corner in arc_corners.between(from - eye, side.to - eye) {
            push(eye + corner * viewer.range);
        }
        if after.mark != ARC || after.after_gap {
            push(side.to);
        }
    }
    polygon.truncate(count);
    if polygon.first() == polygon.last() {
        polygon.pop();
    }
    remove_spikes(polygon, bounds);
    let first = first_corner(polygon, eye, has_gap);
    polygon.rotate_left(first.unwrap_or(0));
    Ok(())
}

/// Where the outline is to start: at the eye if it has a gap, and otherwise just after −π.
#[inline]
fn first_corner(polygon: &[Point], eye: Point, has_gap: bool) -> Option<usize> {
    if has_gap {
        return polygon.iter().position(|&point| point == eye);
    }
    let before = |i: usize| if i == 0 { polygon[polygon.len() - 1] } else { polygon[i - 1] };
    (0..polygon.len()).find(|&i| polygon[i].y < eye.y && before(i).y >= eye.y)
}

/// Whether the outline turns back at `tip`, leaving less width than its coordinates can express.
#[inline]
fn is_spike(before: Point, tip: Point, after: Point) -> bool {
    let (back, on) = (before - tip, after - tip);
    let rounding =
        |at: f64, back: f64, on: f64| 2.0 * f64::EPSILON * (at.abs() + back.abs().min(on.abs()));
    let (across, down) = (rounding(tip.x, back.x, on.x), rounding(tip.y, back.y, on.y));
    let doubt = across * (back.y.abs() + on.y.abs()) + down * (back.x.abs() + on.x.abs());
    back.cross(on).abs() <= doubt
        && (back.dot(on) >= 0.0 || (on.x.abs() <= across && on.y.abs() <= down))
}

/// A sliver of light or shadow can be real and yet too thin to write down.
fn remove_spikes(polygon: &mut Vec<Point>, bounds: Rect) {
    // No corner that turns by more than this can be a spike, and most polygons have no other kind.
    let span = manhattan(bounds.max - bounds.min);
    let doubt = 4.0 * f64::EPSILON * span * (manhattan(bounds.min) + 2.0 * span);
    let first_spike = polygon
        .array_windows()
        .position(|&[a, b, c]| (a - b).cross(c - b).abs() <= doubt && is_spike(a, b, c));
    let start = first_spike.unwrap_or(polygon.len());
    let mut kept = start;
    for i in start..polygon.len() {
        while kept >= 2 && is_spike(polygon[kept - 2], polygon[kept - 1], polygon[i]) {
            kept -= 1;
        }
        polygon[kept] = polygon[i];
        kept += 1;
    }
    polygon.truncate(kept);
    // Then the spikes where its end meets its start.
    loop {
        match polygon[..] {
            [first, .., before, last] if is_spike(before, last, first) => {
                polygon.pop();
            }
            [first, second, .., last] if is_spike(last, first, second) => polygon.rotate_left(1),
            [_, _, _, ..] => return,
            _ => return polygon.clear(),
        }
    }
}
