//! Walks through the triangulation: locates a point, goes round it, and follows a ray.
//!
//! The *rim* of a point is the ring of edges that face it, in the triangles that touch it. A *strip*
//! is a ray shifted sideways by an infinitesimal, so that it never passes exactly through a point.
//! The *frame* is the triangulation's outer boundary. Half-edges `e` and `e ^ 1` are twins.

use super::{HalfEdge, Mesh};
use crate::geometry::Point;
use crate::sight::angles::Strip;

impl Mesh {
    /// A half-edge of a triangle that holds `point`, found by walking from `edge`.
    ///
    /// A walk that always preferred the same way out could circle for ever in a constrained mesh,
    /// so it tosses a coin (Devillers, Pion and Teillaud, "Walking in a Triangulation", 2002).
    #[inline]
    pub(super) fn locate_from(&self, mut edge: u32, point: Point) -> u32 {
        if self.side(edge, point) < 0.0 {
            edge ^= 1;
        }
        let mut coin = edge;
        loop {
            // A linear congruential generator, whose top bit is the toss.
            coin = coin.wrapping_mul(0x2c92_77b5).wrapping_add(0xac56_4b05);
            let HalfEdge { next, prev, .. } = self.edge(edge);
            let candidates = if coin >> 31 == 0 { [next, prev] } else { [prev, next] };
            match candidates.into_iter().find(|&candidate| self.side(candidate, point) < 0.0) {
                Some(candidate) => edge = candidate ^ 1,
                None => return edge,
            }
        }
    }

    /// One edge of the rim of `point`.
    #[inline]
    pub(in crate::sight) fn rim(&self, point: Point) -> u32 {
        let mut edge = self.locate_from(self.hint(point), point);
        while self.side(edge, point) == 0.0 {
            edge = self.edge(edge).next;
        }
        edge
    }

    /// The edge of the rim of `point` that follows `edge` by increasing angle.
    #[inline]
    pub(in crate::sight) fn next_on_rim(&self, edge: u32, point: Point) -> u32 {
        let next = self.edge(edge).next;
        if self.side(next, point) == 0.0 { self.edge(next ^ 1).next } else { next }
    }

    /// The edge by which a strip leaves its first triangle, searching on from the rim edge `edge`.
    #[inline]
    pub(in crate::sight) fn first_exit(&self, mut edge: u32, strip: Strip) -> u32 {
        while !strip.crosses(self.segment(edge)) {
            edge = self.next_on_rim(edge, strip.from);
        }
        edge
    }

    /// The edge by which a strip leaves each triangle in turn. The caller must stop before the frame.
    pub(in crate::sight) fn exits(&self, strip: Strip) -> impl Iterator<Item = u32> {
        let mut last = None;
        core::iter::repeat_with(move || {
            let exit = match last {
                None => self.first_exit(self.rim(strip.from), strip),
                Some(edge) => {
                    let HalfEdge { next, prev, apex, .. } = self.edge(edge ^ 1);
                    if strip.is_below(self.point(apex)) { next } else { prev }
                }
            };
            last = Some(exit);
            exit
        })
    }

    /// Whether a strip that leaves by `exit` has yet to reach `point`, which lies on its ray.
    #[inline]
    pub(in crate::sight) fn is_beyond(&self, exit: u32, point: Point) -> bool {
        self.side(exit, point) < 0.0
    }
}
