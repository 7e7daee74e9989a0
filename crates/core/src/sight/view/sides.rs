//! The far ends of the wedges, as stretches of wall and arcs of the range.

use alloc::vec::Vec;

use super::{Barrier, Wedge, Wedges};
use crate::geometry::{Point, Segment, orient_finely};
use crate::sight::angles::{far_along, meet, size};
use crate::sight::eye::Gaze;
use crate::sight::mesh::CLEAR;

/// The mark of an arc. Its ends are on the range's circle, less than half a turn apart.
pub(super) const ARC: u32 = CLEAR;

#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    pub(super) from: Point,
    pub(super) to: Point,
    pub(super) mark: u32,
    /// Whether directions in which nothing is seen come just before it.
    pub(super) after_gap: bool,
}

pub(super) fn find(gaze: &Gaze, wedges: &Wedges, sides: &mut Vec<Side>) {
    sides.clear();
    let Some(last) = wedges.list.last() else { return };
    let (eye, mut high) = (gaze.eye, last.window.high);
    let mut writer = Writer { gaze, sides, after_gap: false };
    for wedge in &wedges.list {
        let Wedge { window, barrier, .. } = *wedge;
        writer.after_gap = window.low != high;
        high = window.high;
        if wedge.others.is_empty() {
            writer.wall(
                meet(eye, window.low, barrier.segment),
                meet(eye, high, barrier.segment),
                barrier.mark,
            );
        } else {
            writer.nearest_of(wedge, wedges.barriers(wedge));
        }
    }
    // A wall that the walk started in the middle of is one stretch.
    if let [first, .., last] = sides.as_mut_slice()
        && continues(last, first)
    {
        (first.from, first.after_gap) = (last.from, last.after_gap);
        sides.pop();
    }
}

#[inline]
fn continues(before: &Side, side: &Side) -> bool {
    before.mark == side.mark && side.mark != ARC && !side.after_gap
}

struct Writer<'a> {
    gaze: &'a Gaze,
    sides: &'a mut Vec<Side>,
    after_gap: bool,
}

impl Writer<'_> {
    #[inline]
    fn push(&mut self, from: Point, to: Point, mark: u32) {
        let side = Side { from, to, mark, after_gap: core::mem::take(&mut self.after_gap) };
        match self.sides.last_mut() {
            Some(last) if continues(last, &side) => last.to = to,
            _ => self.sides.push(side),
        }
    }

    /// A stretch of wall, with arcs in place of what is out of range.
    #[inline(always)]
    fn wall(&mut self, from: Point, to: Point, mark: u32) {
        if self.gaze.range == f64::INFINITY || (self.gaze.reaches(from) && self.gaze.reaches(to)) {
            self.push(from, to, mark);
        } else {
            self.wall_in_part(from, to, mark);
        }
    }

    fn wall_in_part(&mut self, from: Point, to: Point, mark: u32) {
        let Gaze { eye, range, .. } = *self.gaze;
        let on_circle = |point: Point| eye.lerp(point, range / eye.distance(point).max(range));
        let (start, along) = (from - eye, to - from);
        let square = along.dot(along);
        let middle = -start.dot(along) / square;
        let half =
            libm::sqrt(range * range * square - start.cross(along) * start.cross(along)) / square;
        let (enters, leaves) = (middle - half, middle + half);
        if mark != ARC && enters < 1.0 && leaves > 0.0 {
            let first = if enters > 0.0 { from.lerp(to, enters) } else { from };
            let last = if leaves < 1.0 { from.lerp(to, leaves) } else { to };
            if enters > 0.0 {
                self.push(on_circle(from), first, ARC);
            }
            self.push(first, last, mark);
            if leaves < 1.0 {
                self.push(last, on_circle(to), ARC);
            }
        } else {
            self.push(on_circle(from), on_circle(to), ARC);
        }
    }

    /// The nearest of several walls, across a wedge. The inverse of each one's distance is linear
    /// from edge to edge, so this follows the upper envelope of some lines.
    fn nearest_of<'a>(&mut self, wedge: &Wedge, walls: impl Iterator<Item = &'a Barrier> + Clone) {
        let (eye, edges) = (self.gaze.eye, [wedge.window.low, wedge.window.high]);
        let lengths = edges.map(|edge| eye.distance(edge));
        let lines = walls.map(|&wall| {
            let Segment { a, b } = wall.segment;
            let nearness = |i: usize| {
                (orient_finely(eye, edges[i], b) - orient_finely(eye, edges[i], a))
                    / orient_finely(eye, a, b)
                    / lengths[i]
            };
            (wall, nearness(0), nearness(1))
        });
        let Some(mut line) =
            lines.clone().max_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2)))
        else {
            return;
        };
        let (mut from, mut share) = (meet(eye, edges[0], line.0.segment), 0.0);
        loop {
            let (wall, low, high) = line;
            let overtakes = lines.clone().filter(|other| other.2 > high).map(|other| {
                let behind = (low - other.1).max(0.0);
                (behind / (behind + (other.2 - high)), other)
            });
            let Some((at, next)) =
                overtakes.min_by(|a, b| a.0.total_cmp(&b.0).then(b.1.2.total_cmp(&a.1.2)))
            else {
                return self.wall(from, meet(eye, edges[1], wall.segment), wall.mark);
            };
            share = at.max(share);
            let way = (edges[0] - eye) * ((1.0 - share) / lengths[0])
                + (edges[1] - eye) * (share / lengths[1]);
            let corner = corner(eye, way, wall.segment, next.0.segment);
            self.wall(from, corner, wall.mark);
            (line, from) = (next, corner);
        }
    }
}

/// Where one wall hands over to the next, which is in the direction of the vector `way`.
///
/// That is their crossing, from their own ends, unless they are so nearly parallel that rounding
/// has lost it. The ray then places it, on the wall that it meets more squarely.
fn corner(eye: Point, way: Point, wall: Segment, next: Segment) -> Point {
    let [short, long] =
        if size(wall.b - wall.a) <= size(next.b - next.a) { [wall, next] } else { [next, wall] };
    let [before, after] = [short.a, short.b].map(|end| orient_finely(long.a, long.b, end));
    let mut crossing = short.a + (short.b - short.a) * before / (before - after);
    // A wall along an axis gives one coordinate exactly.
    crossing.x = if long.a.x == long.b.x { long.a.x } else { crossing.x };
    crossing.y = if long.a.y == long.b.y { long.a.y } else { crossing.y };
    let squareness = |Segment { a, b }| way.cross(b - a) / a.distance(b);
    let squarer = if squareness(wall) >= squareness(next) { wall } else { next };
    let on_ray = meet(eye, far_along(eye, way), squarer);
    let agrees = crossing.distance(on_ray) <= 1e-13 * eye.distance(on_ray);
    if agrees { crossing } else { on_ray }
}
