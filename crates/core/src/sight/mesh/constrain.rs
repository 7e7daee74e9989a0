//! Making the line between two vertices an edge.

use alloc::vec::Vec;

use super::{CLEAR, HalfEdge, Mesh};
use crate::geometry::orient;
use crate::sight::angles::same_way;

/// How a straight line goes on from one vertex to the next that lies on it.
#[derive(Clone, Copy, Debug)]
pub(in crate::sight) enum Way {
    Along(u32),
    /// Across clear edges, from one of these vertices to the other.
    Across(u32, u32),
    /// Across a wall, after this many clear edges.
    Barred(usize),
}

impl Mesh {
    /// The half-edges that leave `vertex`, round and round by increasing angle.
    fn round(&self, vertex: u32) -> impl Iterator<Item = u32> {
        core::iter::successors(Some(self.spokes[vertex as usize]), |&edge| {
            Some(self.edge(edge).prev ^ 1)
        })
    }

    /// Whether so many edges meet at `vertex` that turning round it is slow.
    pub(in crate::sight) fn is_hub(&self, vertex: u32) -> bool {
        const MANY: usize = 24;
        self.round(vertex).skip(1).take(MANY).all(|edge| edge != self.spokes[vertex as usize])
    }

    /// The half-edge that leaves `from` toward `to`, or else the first that the line crosses.
    fn set_out(&self, from: u32, to: u32) -> Result<u32, u32> {
        let (origin, target) = (self.point(from), self.point(to));
        let found = self.round(from).find_map(|edge| {
            let (end, apex) = (self.end(edge), self.edge(edge).apex);
            let turn = if end == to { 0.0 } else { orient(origin, self.point(end), target) };
            if turn == 0.0 && same_way(origin, self.point(end), target) {
                return Some(Ok(edge));
            }
            let between =
                turn > 0.0 && apex != to && orient(origin, self.point(apex), target) < 0.0;
            between.then(|| Err(self.edge(edge).next))
        });
        found.expect("the search round a vertex has no end")
    }

    /// `first` and the edges that the line crosses after it, until it meets a vertex.
    fn crossed(&self, first: u32, from: u32, to: u32) -> impl Iterator<Item = u32> {
        core::iter::successors(Some(first), move |&edge| {
            let HalfEdge { next, prev, apex, .. } = self.edge(edge ^ 1);
            let side = orient(self.point(from), self.point(to), self.point(apex));
            (side != 0.0).then_some(if side > 0.0 { next } else { prev })
        })
    }

    pub(in crate::sight) fn way(&self, from: u32, to: u32) -> Way {
        self.set_out(from, to).map_or_else(
            |first| {
                let clear = |_, (count, edge): (usize, u32)| {
                    if self.edge(edge).mark == CLEAR { Ok(edge) } else { Err(count) }
                };
                let last = self.crossed(first, from, to).enumerate().try_fold(first, clear);
                last.map_or_else(Way::Barred, |last| Way::Across(from, self.edge(last ^ 1).apex))
            },
            Way::Along,
        )
    }

    /// Joins two vertices by a marked edge. No vertex and no wall may lie between them.
    pub(in crate::sight) fn constrain(&mut self, from: u32, to: u32, mark: u32) {
        let first = match self.set_out(from, to) {
            Ok(edge) => return self.set_mark(edge, mark),
            Err(first) => first,
        };
        let mut spare: Vec<u32> = self.crossed(first, from, to).collect();

        // The two shores of the cavity, as (half-edge, its start). Each runs round it.
        let shore = |edge: u32| (edge, self.start(edge));
        let (mut out, mut back) =
            (alloc::vec![shore(self.edge(first).prev)], alloc::vec![shore(self.edge(first).next)]);
        for (i, &edge) in spare.iter().enumerate() {
            let HalfEdge { next, prev, .. } = self.edge(edge ^ 1);
            out.extend((spare.get(i + 1) != Some(&next)).then(|| shore(next)));
            back.extend((spare.get(i + 1) != Some(&prev)).then(|| shore(prev)));
        }
        back.reverse();

        self.suspects.extend(&spare);
        let base = spare.swap_remove(0);
        self.set_mark(base, mark);
        self.fill(&out, to, base, &mut spare);
        self.fill(&back, from, base ^ 1, &mut spare);

        // Flips only improve the shapes, so they can stop before a bad case makes them quadratic.
        let mut budget = 64 * self.suspects.len();
        while let Some(edge) = self.suspects.pop() {
            if let Some(around) = (budget > 0).then(|| self.improve(edge)).flatten() {
                self.suspects.extend(around);
                budget -= 1;
            }
        }
    }

    /// Triangulates the polygon that `shore` makes with `base`, which runs back from `end`.
    ///
    /// Every corner sees the base, so any convex corner is an ear, and one pass cuts them all
    /// (Toussaint and Avis, 1982).
    fn fill(&mut self, shore: &[(u32, u32)], end: u32, base: u32, spare: &mut Vec<u32>) {
        let mut stack: Vec<(u32, u32)> = Vec::new();
        for (i, &(mut edge, mut b)) in shore.iter().enumerate() {
            let c = shore.get(i + 1).map_or(end, |&(_, start)| start);
            while let Some((before, a)) = stack
                .pop_if(|&mut (_, a)| orient(self.point(a), self.point(b), self.point(c)) > 0.0)
            {
                let closes = stack.is_empty() && c == end;
                let cut = if closes {
                    base
                } else {
                    spare.pop().expect("the cavity has as many edges as before")
                };
                self.link([before, edge, cut], [a, b, c]);
                (edge, b) = (cut ^ 1, a);
            }
            stack.push((edge, b));
        }
    }
}
