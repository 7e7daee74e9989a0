//! Where each wall is kept: along edges of the mesh, or loose.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::loose::Loose;
use super::mesh::{BOUNDS, CLEAR, Mesh, Way, in_rounds};
use super::walls::{Kind, Wall, Walls};
use super::{Scene, SightError, WallId};
use crate::geometry::{Point, Rect, Segment, orient};

/// Every edge along a wall in the mesh is marked, with that wall or another that covers the edge.
#[derive(Clone, Debug)]
pub(super) struct Index {
    pub(super) mesh: Mesh,
    pub(super) loose: Loose,
    bounds: Rect,
    /// For each wall in the mesh, its two vertices in the order of [`precedes`].
    ends: Vec<Option<[u32; 2]>>,
    /// The walls in the mesh that have shared an edge with another.
    overlapping: BTreeSet<WallId>,
    vertices_when_built: usize,
    ways: Vec<Way>,
}

/// Orders the points of any one line.
fn precedes(a: Point, b: Point) -> bool {
    (a.x, a.y) < (b.x, b.y)
}

fn covers(wall: Segment, part: Segment) -> bool {
    [part.a, part.b]
        .into_iter()
        .all(|end| wall.bounds().contains(end) && orient(wall.a, wall.b, end) == 0.0)
}

fn belongs_in_mesh(wall: &Wall, bounds: Rect) -> bool {
    wall.blocks()
        && wall.kind != Kind::Moving
        && bounds.contains(wall.segment.a)
        && bounds.contains(wall.segment.b)
}

impl Index {
    /// Every end goes in before any wall, so overlaps and T-junctions meet at vertices.
    pub(super) fn new(bounds: Rect, walls: &Walls) -> Result<Self, SightError> {
        let fixed = || walls.slots.iter().filter(|wall| belongs_in_mesh(wall, bounds));
        let (mut points, mut ends) = (Vec::new(), Vec::new());
        points.try_reserve_exact(2 * walls.slots.len())?;
        points.extend(fixed().flat_map(|wall| [wall.segment.a, wall.segment.b]));
        let (mesh, vertices) = Mesh::new(bounds, &points)?;
        ends.try_reserve_exact(walls.slots.len())?;
        ends.resize(walls.slots.len(), None);

        let vertices_when_built = mesh.points.len();
        let (loose, overlapping, ways) = Default::default();
        let mut index = Self { mesh, loose, bounds, ends, overlapping, vertices_when_built, ways };
        let ids: Vec<_> = fixed().map(|wall| wall.id).collect();
        // Any wall may stay loose. Once finding the crossings has cost as much as the limit allows, the rest do.
        let mut wasted = 0;
        for i in in_rounds(0..ids.len() as u32).map(|i| i as usize) {
            wasted += index.lay(ids[i], vertices[2 * i], vertices[2 * i + 1]);
            if wasted > Scene::MAX_LISTINGS {
                break;
            }
        }
        for wall in &walls.slots {
            index.list_if_loose(wall)?;
        }
        index.mesh.changed = Some(Vec::new());
        Ok(index)
    }

    /// Whether edits have doubled the vertices. None is ever removed, so it is time for a new index.
    pub(super) fn is_overgrown(&self) -> bool {
        const SLACK: usize = 256;
        self.mesh.points.len() > 2 * self.vertices_when_built + SLACK
    }

    /// Puts in a wall that is not in. On an error it stays out.
    pub(super) fn put(&mut self, walls: &Walls, wall: &Wall) -> Result<(), SightError> {
        self.ends.resize(walls.slots.len(), None);
        if belongs_in_mesh(wall, self.bounds) {
            let [a, b] = [wall.segment.a, wall.segment.b].map(|end| self.mesh.insert(end));
            self.lay(wall.id, a, b);
            let mut changed = self.mesh.changed.take().unwrap_or_default();
            self.loose.refresh(&self.mesh, &changed, |id| walls.segment(id));
            changed.clear();
            self.mesh.changed = Some(changed);
        }
        self.list_if_loose(wall)
    }

    /// Takes a wall out. Its edges stay in the mesh, and only lose their mark.
    pub(super) fn take(&mut self, walls: &Walls, id: WallId) {
        let Some([mut at, to]) = self.ends.get_mut(id.index()).and_then(Option::take) else {
            return self.loose.unlist(id);
        };
        let Segment { a, b } = walls.segment(id);
        let in_line = |other: &WallId| {
            [walls.segment(*other).a, walls.segment(*other).b].map(|end| orient(a, b, end))
                == [0.0; 2]
        };
        let heirs: Vec<_> = if self.overlapping.remove(&id) {
            self.overlapping.iter().copied().filter(in_line).collect()
        } else {
            Vec::new()
        };
        while let Some(Way::Along(edge)) = (at != to).then(|| self.mesh.way(at, to)) {
            if self.mesh.edge(edge).mark == id.0 {
                let part = self.mesh.segment(edge);
                let heir = heirs
                    .iter()
                    .find(|&&heir| covers(walls.segment(heir), part))
                    .map(|heir| heir.0);
                let side = || {
                    (BOUNDS..CLEAR).zip(self.bounds.sides()).find(|&(_, side)| covers(side, part))
                };
                self.mesh.set_mark(edge, heir.or_else(|| Some(side()?.0)).unwrap_or(CLEAR));
            }
            at = self.mesh.end(edge);
        }
    }

    fn list_if_loose(&mut self, wall: &Wall) -> Result<(), SightError> {
        let is_loose = wall.blocks() && self.ends[wall.id.index()].is_none();
        if is_loose && self.bounds.touches(wall.segment.bounds()) {
            self.loose.list(&self.mesh, wall.id, wall.segment)?;
        }
        Ok(())
    }

    /// Marks the edges from `a` to `b`, making them if need be. If a wall is in the way, it only
    /// returns how many edges it crossed to find that out.
    ///
    /// Where it meets a wall along the same line it jumps to that wall's far end, and marks the edge
    /// from which it jumped. That compresses the path, as in union-find, so that many walls on one
    /// line are not quadratic.
    fn lay(&mut self, id: WallId, a: u32, b: u32) -> usize {
        let mesh = &self.mesh;
        let ends = if precedes(mesh.point(a), mesh.point(b)) { [a, b] } else { [b, a] };
        let forward = !mesh.is_hub(ends[0]);
        let (mut at, to) = if forward { (ends[0], ends[1]) } else { (ends[1], ends[0]) };
        self.ways.clear();
        while at != to {
            let way = mesh.way(at, to);
            at = match way {
                Way::Barred(crossed) => {
                    self.overlapping.remove(&id);
                    return crossed;
                }
                Way::Across(_, next) => next,
                Way::Along(edge) => match WallId::of_mark(mesh.edge(edge).mark) {
                    None => mesh.end(edge),
                    Some(other) => {
                        self.overlapping.extend([id, other]);
                        let far =
                            self.ends[other.index()].map_or(to, |ends| ends[usize::from(forward)]);
                        if far == to || precedes(mesh.point(to), mesh.point(far)) == forward {
                            break;
                        }
                        far
                    }
                },
            };
            self.ways.push(way);
        }
        // The edges that exist are marked first, so that no flip takes them away.
        for way in &self.ways {
            if let Way::Along(edge) = *way {
                self.mesh.set_mark(edge, id.0);
            }
        }
        for way in &self.ways {
            if let Way::Across(from, to) = *way {
                self.mesh.constrain(from, to, id.0);
            }
        }
        self.ends[id.index()] = Some(ends);
        0
    }
}
