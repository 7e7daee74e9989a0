//! Walls that stay out of the mesh, because they cross another or they move.

use alloc::vec::Vec;

use super::angles::Strip;
use super::mesh::Mesh;
use super::{Scene, SightError, WallId};
use crate::geometry::Segment;
use crate::sort::sort_by;

/// Each loose wall is listed in the triangles along one side of it. Whatever reaches the wall from
/// the other side either enters those triangles or has been stopped at the same place.
#[derive(Clone, Debug, Default)]
pub(super) struct Loose {
    /// For each triangle, one more than the index of its list, or 0.
    list_of: Vec<u32>,
    lists: Vec<Vec<WallId>>,
    /// For each wall, by its index, the triangles that list it.
    trails: Vec<Vec<u32>>,
    listings: usize,
}

impl Loose {
    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.listings == 0
    }

    #[inline]
    pub(super) fn in_triangle(&self, triangle: u32) -> &[WallId] {
        match self.list_of.get(triangle as usize) {
            None | Some(0) => &[],
            Some(&list) => &self.lists[list as usize - 1],
        }
    }

    /// Lists a wall, in place of wherever it was listed. On an error it is listed where it was.
    pub(super) fn list(
        &mut self,
        mesh: &Mesh,
        id: WallId,
        wall: Segment,
    ) -> Result<(), SightError> {
        let trail = trail(mesh, wall);
        if self.listings + trail.len()
            > Scene::MAX_LISTINGS + self.trails.get(id.index()).map_or(0, Vec::len)
        {
            return Err(SightError::TooManyCrossings);
        }
        self.list_of.try_reserve(mesh.edges.len() - self.list_of.len())?;
        self.enter(mesh, id, trail);
        Ok(())
    }

    /// Lists anew the walls of the triangles that had these half-edges, now that those have changed.
    pub(super) fn refresh(
        &mut self,
        mesh: &Mesh,
        changed: &[u32],
        segment_of: impl Fn(WallId) -> Segment,
    ) {
        let mut stale: Vec<WallId> =
            changed.iter().flat_map(|&edge| self.in_triangle(edge)).copied().collect();
        sort_by(&mut stale, Ord::cmp);
        stale.dedup();
        for id in stale {
            self.enter(mesh, id, trail(mesh, segment_of(id)));
        }
    }

    pub(super) fn unlist(&mut self, id: WallId) {
        for triangle in self.trails.get_mut(id.index()).map(core::mem::take).unwrap_or_default() {
            self.lists[self.list_of[triangle as usize] as usize - 1].retain(|&other| other != id);
            self.listings -= 1;
        }
    }

    fn enter(&mut self, mesh: &Mesh, id: WallId, trail: Vec<u32>) {
        self.unlist(id);
        self.list_of.resize(mesh.edges.len(), 0);
        for &triangle in &trail {
            let list = &mut self.list_of[triangle as usize];
            if *list == 0 {
                self.lists.push(Vec::new());
                *list = self.lists.len() as u32;
            }
            self.lists[*list as usize - 1].push(id);
        }
        self.listings += trail.len();
        self.trails.resize(self.trails.len().max(id.index() + 1), Vec::new());
        self.trails[id.index()] = trail;
    }
}

fn trail(mesh: &Mesh, wall: Segment) -> Vec<u32> {
    let mut triangles = Vec::new();
    for exit in mesh.exits(Strip { from: wall.a, through: wall.b, above: true }) {
        triangles.push(mesh.triangle(exit));
        if !mesh.is_beyond(exit, wall.b) {
            break;
        }
    }
    triangles
}
