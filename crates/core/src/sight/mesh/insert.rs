//! Adds a vertex to the triangulation, and flips edges to keep the triangles nearly Delaunay.
//!
//! An edge's *mark* names the wall along it, or is `CLEAR` if there is none. Only clear edges may
//! flip. Half-edges `e` and `e ^ 1` are twins, and a half-edge's `apex` is the opposite corner of its
//! triangle.

use alloc::collections::TryReserveError;

use super::{CLEAR, HalfEdge, Mesh};
use crate::geometry::Point;

/// A new vertex adds three edges.
pub(super) const HALF_EDGES_PER_VERTEX: usize = 6;

impl Mesh {
    /// Returns the vertex at `point`, which is added if there is none.
    pub(in crate::sight) fn insert(&mut self, point: Point) -> Result<u32, TryReserveError> {
        self.insert_from(self.hint(point), point)
    }

    /// [`Mesh::insert`], searching from the half-edge `hint`.
    pub(super) fn insert_from(&mut self, hint: u32, point: Point) -> Result<u32, TryReserveError> {
        let edge = self.locate_from(hint, point);
        for corner in [self.start(edge), self.end(edge), self.edge(edge).apex] {
            if self.point(corner) == point {
                return Ok(corner);
            }
        }
        self.points.try_reserve(1)?;
        self.outgoing.try_reserve(1)?;
        self.reserve_for_vertex()?;
        let vertex = self.points.len() as u32;
        self.points.push(point);
        self.outgoing.push(0);
        self.connect(vertex, edge)?;
        Ok(vertex)
    }

    /// Reserves the memory that [`Mesh::connect`] needs before its flips.
    #[inline]
    pub(super) fn reserve_for_vertex(&mut self) -> Result<(), TryReserveError> {
        const MOST_TRIANGLES: usize = 4;
        self.edges.try_reserve(HALF_EDGES_PER_VERTEX)?;
        self.reserve(MOST_TRIANGLES, MOST_TRIANGLES)
    }

    /// Joins a new vertex to the mesh. It lies in the triangle of `edge`, or on one of its sides.
    /// It is joined even on an error, which only cuts the flips short.
    pub(super) fn connect(&mut self, vertex: u32, edge: u32) -> Result<(), TryReserveError> {
        let sides = [edge, self.edge(edge).next, self.edge(edge).prev];
        let point = self.point(vertex);
        if let Some(split) = sides.into_iter().find(|&side| self.side(side, point) == 0.0) {
            let (near, far) = (self.edge(split), self.edge(split ^ 1));
            let spokes =
                [split, self.new_edge(CLEAR), self.new_edge(near.mark), self.new_edge(CLEAR)];
            self.fan(vertex, [near.next, near.prev, far.next, far.prev], spokes);
        } else {
            let spokes = sides.map(|_| self.new_edge(CLEAR));
            self.fan(vertex, sides, spokes);
        }
        while let Some(edge) = self.flip_queue.pop() {
            if let Some([left, right, ..]) = self.flip_if_needed(edge)? {
                self.flip_queue.extend([left, right]);
            }
        }
        Ok(())
    }

    /// Fills the ring `rim` with triangles round `center`. Each spoke runs to its rim edge's start.
    fn fan<const N: usize>(&mut self, center: u32, rim: [u32; N], spokes: [u32; N]) {
        let corners = rim.map(|edge| self.start(edge));
        for i in 0..N {
            let next = (i + 1) % N;
            self.link([spokes[i], rim[i], spokes[next] ^ 1], [center, corners[i], corners[next]]);
        }
        self.flip_queue.extend(rim);
    }

    /// Flips `edge` if it is clear and surely not Delaunay. It then returns the four edges round it,
    /// those of the far triangle first, and the queue has room for them.
    #[inline(always)]
    pub(super) fn flip_if_needed(
        &mut self,
        edge: u32,
    ) -> Result<Option<[u32; 4]>, TryReserveError> {
        // The edge runs from a to b, between the triangles abc and bad.
        let HalfEdge { next: bc, prev: ca, apex: c, mark } = self.edge(edge);
        if mark != CLEAR {
            return Ok(None);
        }
        let HalfEdge { next: ad, prev: db, apex: d, .. } = self.edge(edge ^ 1);
        let (a, b) = (self.edge(bc).apex, self.edge(ca).apex);
        if !surely_in_circle([a, b, c].map(|corner| self.point(corner) - self.point(d))) {
            return Ok(None);
        }
        let around = [ad, db, bc, ca];
        self.reserve(2, around.len())?;
        self.link([edge, ca, ad], [d, c, a]);
        self.link([edge ^ 1, db, bc], [c, d, b]);
        Ok(Some(around))
    }
}

/// The in-circle test: whether the origin is inside the circle through these corners, by more than
/// the rounding error (Shewchuk's bound). Either answer is acceptable in a near tie, so there is no
/// fallback to exact arithmetic.
#[inline]
fn surely_in_circle([a, b, c]: [Point; 3]) -> bool {
    let mut determinant = 0.0;
    let mut magnitude = 0.0;
    for (lifted, p, q) in [(a, b, c), (b, c, a), (c, a, b)] {
        let height = lifted.length_squared();
        let (left, right) = (p.x * q.y, p.y * q.x);
        determinant += height * (left - right);
        magnitude += height * (left.abs() + right.abs());
    }
    determinant > 8.0 * f64::EPSILON * magnitude
}
