//! Joining the sides of a view into its outline.

use alloc::vec::Vec;
use core::f64::consts::TAU;

use super::sides::{ARC, Side};
use crate::geometry::{Point, Rect};
use crate::sight::angles::size;
use crate::sight::eye::Gaze;

/// The unit vectors at which arcs have corners, by increasing angle from +x. They are the same
/// for every eye, so a moving light does not shimmer.
#[derive(Clone, Debug, Default)]
pub(super) struct Circle {
    tolerance: f64,
    corners: Vec<Point>,
}

impl Circle {
    fn prepare(&mut self, gaze: &Gaze) {
        if self.tolerance != gaze.tolerance {
            let count = gaze.chords();
            self.tolerance = gaze.tolerance;
            self.corners.clear();
            self.corners
                .extend((0..count / 4).map(|i| Point::from_angle(TAU * i as f64 / count as f64)));
            for i in 0..count - count / 4 {
                self.corners.push(Point::new(0.0 - self.corners[i].y, self.corners[i].x));
            }
        }
    }

    /// The corners after the direction `from`, up to and with `to`.
    fn between(&self, from: Point, to: Point) -> impl Iterator<Item = Point> {
        let count = self.corners.len();
        let rank = |way: Point| {
            let first = if way.y < 0.0 || (way.y == 0.0 && way.x < 0.0) { count / 2 } else { 0 };
            first
                + self.corners[first..first + count / 2]
                    .partition_point(|corner| corner.cross(way) >= 0.0)
        };
        let (first, span) = (rank(from), (rank(to) + count - rank(from)) % count);
        // Rounding can turn an arc of no width backward, and it would seem to go all the way round.
        (first..first + if span > count / 2 + 1 { 0 } else { span })
            .map(move |i| self.corners[i % count])
    }
}

pub(super) fn join(
    gaze: &Gaze,
    bounds: Rect,
    sides: &[Side],
    circle: &mut Circle,
    polygon: &mut Vec<Point>,
) {
    let (eye, mut has_gap) = (gaze.eye, false);
    if gaze.range.is_finite() {
        circle.prepare(gaze);
    }
    // About half of the points repeat the one before, in no pattern, so dropping them has no branch.
    let for_arcs = if gaze.range.is_finite() { circle.corners.len() + 2 * sides.len() } else { 0 };
    polygon.clear();
    polygon.resize(3 * sides.len() + for_arcs + 1, eye);
    let (mut count, mut last) = (0, Point::new(f64::NAN, f64::NAN));
    let mut push = |point: Point| {
        let point = bounds.clamp(point);
        if let Some(slot) = polygon.get_mut(count) {
            *slot = point;
            count += usize::from((point.x != last.x) | (point.y != last.y));
        }
        last = point;
    };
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
        let (before, after) =
            (&sides[(i + sides.len() - 1) % sides.len()], &sides[(i + 1) % sides.len()]);
        let starts = before.mark != ARC || side.after_gap;
        if starts {
            push(side.from);
        }
        // The two arcs round their shared end apart, and a corner of the circle could fall between.
        let from = if starts { side.from } else { before.to };
        circle
            .between(from - eye, side.to - eye)
            .for_each(|corner| push(eye + corner * gaze.range));
        if after.mark != ARC || after.after_gap {
            push(side.to);
        }
    }
    polygon.truncate(count);
    if polygon.first() == polygon.last() {
        polygon.pop();
    }
    remove_spikes(polygon, bounds);

    let passes_pi = |i: &usize| {
        polygon[*i].y < eye.y && polygon[if *i == 0 { polygon.len() } else { *i } - 1].y >= eye.y
    };
    let first = if has_gap {
        polygon.iter().position(|&point| point == eye)
    } else {
        (0..polygon.len()).find(passes_pi)
    };
    polygon.rotate_left(first.unwrap_or(0));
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
    let span = size(bounds.max - bounds.min);
    let doubt = 4.0 * f64::EPSILON * span * (size(bounds.min) + 2.0 * span);
    let sound = polygon
        .array_windows()
        .position(|&[a, b, c]| (a - b).cross(c - b).abs() <= doubt && is_spike(a, b, c));
    let sound = sound.unwrap_or(polygon.len());
    let mut kept = sound;
    for i in sound..polygon.len() {
        while kept >= 2 && is_spike(polygon[kept - 2], polygon[kept - 1], polygon[i]) {
            kept -= 1;
        }
        polygon[kept] = polygon[i];
        kept += 1;
    }
    polygon.truncate(kept);
    loop {
        match polygon[..] {
            [first, .., before, last] if is_spike(before, last, first) => {
                polygon.truncate(polygon.len() - 1);
            }
            [first, second, .., last] if is_spike(last, first, second) => polygon.rotate_left(1),
            [_, _, _, ..] => return,
            _ => return polygon.clear(),
        }
    }
}
