//! Outlines without stair steps.
//!
//! Each cell edge of an outline gives one point, which may slide only along the line from the middle
//! of the rock cell to the middle of the floor cell. This is marching squares: wherever the points
//! are on those lines, each square between four middles holds pieces that cannot meet.

use alloc::vec::Vec;

use crate::geometry::{Point, Segment};

/// How far a point may slide from its edge.
const SLACK: f64 = 0.3;
const ROUNDS: u32 = 6;
/// An outline with no more edges than this would only shrink.
const SPECK: usize = 8;
/// Points are rounded to this many parts of a cell, so that they are exact in `f32` and in print.
const PARTS: f64 = 64.0;

struct Crossing {
    edge: Point,
    across: Point,
    slid: f64,
}

impl Crossing {
    fn point(&self) -> Point {
        self.edge + self.across * self.slid
    }
}

/// The smooth ring for these sides, which run along the edges of cells.
pub(super) fn relax(sides: impl Iterator<Item = Segment>) -> Vec<Point> {
    let edges = |Segment { a, b }| {
        let length = a.distance(b);
        let along = (b - a) / length;
        let across = Point::new(-along.y, along.x);
        (0..length as u32).map(move |step| Crossing {
            edge: a + along * (f64::from(step) + 0.5),
            across,
            slid: 0.0,
        })
    };
    let mut ring: Vec<_> = sides.flat_map(edges).collect();
    let count = ring.len();
    let mut points: Vec<_> = ring.iter().map(Crossing::point).collect();
    for _ in 0..if count > SPECK { ROUNDS } else { 0 } {
        for (i, crossing) in ring.iter_mut().enumerate() {
            let pair =
                |away: usize| points[(i + away) % count] + points[(i + count - away) % count];
            // The cubic through the four neighbours. Their mean would shrink every curve.
            let aim = (pair(1) * 4.0 - pair(2)) / 6.0;
            let slid = crossing.slid + (aim - points[i]).dot(crossing.across) / 2.0;
            crossing.slid = libm::round(slid.clamp(-SLACK, SLACK) * PARTS) / PARTS;
        }
        points.iter_mut().zip(&ring).for_each(|(point, crossing)| *point = crossing.point());
    }
    let turns = |&i: &usize| {
        (points[i] - points[(i + count - 1) % count]).cross(points[(i + 1) % count] - points[i])
            != 0.0
    };
    (0..count).filter(turns).map(|i| points[i]).collect()
}
