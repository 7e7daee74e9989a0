//! Smooths the stair steps out of an outline: a closed boundary between a grid's rock (set) and floor
//! (clear) cells.
//!
//! Each cell edge of the outline gives one point, which may slide only along the line between the
//! centres of the two cells that share the edge. As in marching squares, wherever the points are on
//! those lines, the segments within each square of four cell centres cannot meet.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use crate::fallible;
use crate::geometry::{Point, Segment};

/// How far a point may slide from its edge.
const SLACK: f64 = 0.3;
/// How many times each point is moved.
const ROUNDS: u32 = 6;
/// An outline with at most this many edges is not relaxed, since it would only shrink.
const SPECK: usize = 8;
/// Points are rounded to multiples of 1/`PARTS` of a cell, so that they are exact in `f32` and in
/// decimal.
const PARTS: f64 = 64.0;

/// The point at which the smooth outline passes between a cell of rock and one of floor.
struct Crossing {
    /// The middle of the edge that they share.
    edge: Point,
    /// The unit vector across that edge.
    across: Point,
    /// How far the point has slid that way.
    slid: f64,
}

impl Crossing {
    fn point(&self) -> Point {
        self.edge + self.across * self.slid
    }
}

/// The smooth ring for these sides, which run along the edges of cells.
pub(super) fn relax(sides: impl Iterator<Item = Segment>) -> Result<Vec<Point>, TryReserveError> {
    let mut ring = Vec::new();
    for Segment { a, b } in sides {
        let length = a.distance(b);
        let along = (b - a) / length;
        let across = Point::new(-along.y, along.x);
        for step in 0..length as u32 {
            let edge = a + along * (f64::from(step) + 0.5);
            fallible::push(&mut ring, Crossing { edge, across, slid: 0.0 })?;
        }
    }
    let count = ring.len();
    let mut points = fallible::collect(ring.iter().map(Crossing::point))?;
    let rounds = if count > SPECK { ROUNDS } else { 0 };
    for _ in 0..rounds {
        for (i, crossing) in ring.iter_mut().enumerate() {
            let pair =
                |away: usize| points[(i + away) % count] + points[(i + count - away) % count];
            // Aim for the cubic interpolation of the four neighbouring points. Their mean would
            // shrink every curve.
            let aim = (pair(1) * 4.0 - pair(2)) / 6.0;
            let slid = crossing.slid + (aim - points[i]).dot(crossing.across) / 2.0;
            crossing.slid = libm::round(slid.clamp(-SLACK, SLACK) * PARTS) / PARTS;
        }
        for (point, crossing) in points.iter_mut().zip(&ring) {
            *point = crossing.point();
        }
    }
    let turns_at = |&i: &usize| {
        let before = points[(i + count - 1) % count];
        let after = points[(i + 1) % count];
        (points[i] - before).cross(after - points[i]) != 0.0
    };
    fallible::collect((0..count).filter(turns_at).map(|i| points[i]))
}
