//! Adding a vertex, and keeping the triangles well shaped.

use super::{CLEAR, HalfEdge, Mesh};
use crate::geometry::Point;

impl Mesh {
    /// The vertex at `point`, which is added if there is none.
    pub(in crate::sight) fn insert(&mut self, point: Point) -> u32 {
        self.insert_from(self.hint(point), point)
    }

    pub(super) fn insert_from(&mut self, hint: u32, point: Point) -> u32 {
        let edge = self.locate_from(hint, point);
        let corners = [self.start(edge), self.end(edge), self.edge(edge).apex];
        corners.into_iter().find(|&corner| self.point(corner) == point).unwrap_or_else(|| {
            let vertex = self.points.len() as u32;
            self.points.push(point);
            self.spokes.push(0);
            self.connect(vertex, edge);
            vertex
        })
    }

    /// Joins a new vertex to the mesh. It lies in the triangle of `edge`, or on one of its sides.
    pub(super) fn connect(&mut self, vertex: u32, edge: u32) {
        let sides = [edge, self.edge(edge).next, self.edge(edge).prev];
        if let Some(split) =
            sides.into_iter().find(|&side| self.side(side, self.point(vertex)) == 0.0)
        {
            let (near, far) = (self.edge(split), self.edge(split ^ 1));
            let spokes =
                [split, self.new_edge(CLEAR), self.new_edge(near.mark), self.new_edge(CLEAR)];
            self.fan(vertex, [near.next, near.prev, far.next, far.prev], spokes);
        } else {
            let spokes = sides.map(|_| self.new_edge(CLEAR));
            self.fan(vertex, sides, spokes);
        }
        while let Some(edge) = self.suspects.pop() {
            if let Some([left, right, ..]) = self.improve(edge) {
                self.suspects.extend([left, right]);
            }
        }
    }

    /// Fills the ring `rim` with triangles round `hub`. Each spoke runs to its rim edge's start.
    fn fan<const N: usize>(&mut self, hub: u32, rim: [u32; N], spokes: [u32; N]) {
        let corners = rim.map(|edge| self.start(edge));
        for i in 0..N {
            self.link(
                [spokes[i], rim[i], spokes[(i + 1) % N] ^ 1],
                [hub, corners[i], corners[(i + 1) % N]],
            );
        }
        self.suspects.extend(rim);
    }

    /// Flips `edge` if it is clear and surely not Delaunay. Returns the four edges round it, those
    /// of the far triangle first.
    #[inline]
    pub(super) fn improve(&mut self, edge: u32) -> Option<[u32; 4]> {
        let HalfEdge { next: bc, prev: ca, apex: c, mark } = self.edge(edge);
        if mark != CLEAR {
            return None;
        }
        let HalfEdge { next: ad, prev: db, apex: d, .. } = self.edge(edge ^ 1);
        let (a, b) = (self.edge(bc).apex, self.edge(ca).apex);
        surely_in_circle([a, b, c].map(|corner| self.point(corner) - self.point(d))).then(|| {
            self.link([edge, ca, ad], [d, c, a]);
            self.link([edge ^ 1, db, bc], [c, d, b]);
            [ad, db, bc, ca]
        })
    }
}

/// Whether the origin is inside the circle through these corners, by more than rounding could
/// explain. A near tie may go either way, so there is no exact stage. The bound is Shewchuk's.
#[inline]
fn surely_in_circle([a, b, c]: [Point; 3]) -> bool {
    let (mut determinant, mut magnitude) = (0.0, 0.0);
    for (lifted, p, q) in [(a, b, c), (b, c, a), (c, a, b)] {
        let (height, left, right) = (lifted.dot(lifted), p.x * q.y, p.y * q.x);
        determinant += height * (left - right);
        magnitude += height * (left.abs() + right.abs());
    }
    determinant > 8.0 * f64::EPSILON * magnitude
}
