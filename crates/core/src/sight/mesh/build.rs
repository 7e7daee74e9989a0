//! Triangulating many points at once.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;
use core::ops::Range;

use super::{BOUNDS, CLEAR, Mesh};
use crate::geometry::{Point, Rect};
use crate::sight::limits::MAX_COORDINATE;
use crate::sort::sort_by;

/// The frame's corners come first, then those of the bounds, then the points in Morton order.
const FIRST_POINT: u32 = 8;

/// Finds a vertex near a point, by the point's place on the Morton curve.
#[derive(Clone, Debug, Default)]
pub(super) struct Hints {
    origin: Point,
    scale: f64,
    /// The key of each vertex from `FIRST_POINT` on.
    keys: Vec<u64>,
}

impl Hints {
    #[inline]
    fn key(&self, point: Point) -> u64 {
        let spread = |value: f64| {
            let mut bits = u64::from((value * self.scale) as u32);
            bits = (bits | bits << 16) & 0x0000_ffff_0000_ffff;
            bits = (bits | bits << 8) & 0x00ff_00ff_00ff_00ff;
            bits = (bits | bits << 4) & 0x0f0f_0f0f_0f0f_0f0f;
            bits = (bits | bits << 2) & 0x3333_3333_3333_3333;
            (bits | bits << 1) & 0x5555_5555_5555_5555
        };
        spread(point.x - self.origin.x) | spread(point.y - self.origin.y) << 1
    }
}

impl Mesh {
    /// The mesh of the bounds and `points`, which lie within them, and each point's vertex.
    pub(in crate::sight) fn new(
        bounds: Rect,
        points: &[Point],
    ) -> Result<(Self, Vec<u32>), TryReserveError> {
        let mut mesh = Self::of_bounds(bounds);
        let extent = Rect::around(points.iter().copied()).unwrap_or(bounds);
        mesh.hints.origin = extent.min;
        mesh.hints.scale = f64::from(u32::MAX) / extent.width().max(extent.height());

        let (mut order, mut vertices) = (Vec::new(), Vec::new());
        order.try_reserve_exact(points.len())?;
        order.extend(
            points.iter().zip(0_u32..).map(|(&point, index)| (mesh.hints.key(point), index)),
        );
        let bits =
            |index: u32| [points[index as usize].x, points[index as usize].y].map(f64::to_bits);
        sort_by(&mut order, |a, b| a.0.cmp(&b.0).then_with(|| bits(a.1).cmp(&bits(b.1))));

        vertices.try_reserve_exact(points.len())?;
        vertices.resize(points.len(), 0);
        mesh.points.try_reserve(points.len())?;
        mesh.hints.keys.try_reserve(points.len())?;
        let corners = bounds.corners();
        for (key, index) in order {
            let point = points[index as usize];
            vertices[index as usize] =
                if let Some(corner) = corners.iter().position(|&c| c == point) {
                    4 + corner as u32
                } else {
                    if mesh.points.last() != Some(&point) {
                        mesh.points.push(point);
                        mesh.hints.keys.push(key);
                    }
                    mesh.points.len() as u32 - 1
                };
        }
        mesh.spokes.try_reserve(mesh.points.len())?;
        mesh.spokes.resize(mesh.points.len(), 0);
        mesh.edges.try_reserve(6 * mesh.points.len())?;
        mesh.connect_all();
        Ok((mesh, vertices))
    }

    fn of_bounds(bounds: Rect) -> Self {
        let frame = Rect::default().inflate(4.0 * MAX_COORDINATE);
        let mut mesh =
            Self { points: frame.corners().into(), spokes: alloc::vec![0; 4], ..Self::default() };
        let [top, right, bottom, left, diagonal] =
            [BOUNDS, BOUNDS, BOUNDS, BOUNDS, CLEAR].map(|m| mesh.new_edge(m));
        mesh.link([top, right, diagonal], [0, 1, 2]);
        mesh.link([bottom, left, diagonal ^ 1], [2, 3, 0]);
        for corner in bounds.corners() {
            mesh.insert_from(diagonal, corner);
        }
        for side in 0..4 {
            mesh.constrain(4 + side, 4 + (side + 1) % 4, BOUNDS + side);
        }
        mesh
    }

    fn connect_all(&mut self) {
        let mut last = 4;
        for vertex in in_rounds(FIRST_POINT..self.points.len() as u32) {
            let edge = self.locate_from(self.spokes[last as usize], self.point(vertex));
            self.connect(vertex, edge);
            last = vertex;
        }
    }

    /// A half-edge near `point`, from which to walk to it.
    #[inline]
    pub(super) fn hint(&self, point: Point) -> u32 {
        let key = self.hints.key(point);
        let after = self.hints.keys.partition_point(|&other| other < key) + FIRST_POINT as usize;
        let distance =
            |vertex: usize| (self.points[vertex] - point).dot(self.points[vertex] - point);
        let nearer = after < self.points.len() && distance(after) < distance(after - 1);
        self.spokes[after - usize::from(!nearer)]
    }
}

/// `numbers` as random samples that grow fourfold, each in order.
///
/// The samples bound the expected work on any input, lattices and lines included, and the order
/// keeps it local (Amenta, Choi and Rote, "Incremental Constructions con BRIO", 2003).
pub(in crate::sight) fn in_rounds(numbers: Range<u32>) -> impl Iterator<Item = u32> {
    let round_of = |number: u32| {
        let mixed = number.wrapping_add(1).wrapping_mul(0x9e37_79b1);
        (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca77).leading_zeros() / 2
    };
    let rounds = (0..=numbers.clone().map(round_of).max().unwrap_or(0)).rev();
    rounds.flat_map(move |round| numbers.clone().filter(move |&number| round_of(number) == round))
}
