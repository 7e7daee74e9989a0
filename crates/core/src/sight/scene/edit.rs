//! Adds, moves, opens and removes a scene's walls. An edit updates the scene's triangulation only
//! near the wall, and one that fails changes nothing.

use super::{Scene, checked_wall};
use crate::geometry::Segment;
use crate::sight::index::Index;
use crate::sight::walls::{Kind, Wall};
use crate::sight::{SightError, WallId};

impl Scene {
    /// Adds a wall.
    ///
    /// # Errors
    /// If a coordinate is out of range, a limit is passed, or memory runs out.
    pub fn add_wall(&mut self, wall: impl Into<Segment>) -> Result<WallId, SightError> {
        let index = self.walls.slots.len();
        let wall = checked_wall(wall.into()).map_err(|point| SightError::Wall { index, point })?;
        let id = self.add(wall, Kind::Still)?;
        self.rebuild_if_overgrown();
        Ok(id)
    }

    /// Moves a wall. This is cheap enough to do every frame.
    ///
    /// # Errors
    /// If the handle is stale or names a solid's side, a coordinate is out of range, a limit is
    /// passed, or memory runs out.
    pub fn move_wall(&mut self, id: WallId, to: impl Into<Segment>) -> Result<(), SightError> {
        let segment = checked_wall(to.into())
            .map_err(|point| SightError::Wall { index: id.index(), point })?;
        self.replace(Wall { segment, kind: Kind::Moving, ..self.editable(id)? })
    }

    /// Opens a wall, like a door, or shuts it again. An open wall blocks nothing.
    ///
    /// # Errors
    /// If the handle is stale or names a solid's side, a limit is passed, or memory runs out.
    #[doc(alias = "door")]
    pub fn set_open(&mut self, id: WallId, open: bool) -> Result<(), SightError> {
        let wall = self.editable(id)?;
        if wall.open == open { Ok(()) } else { self.replace(Wall { open, ..wall }) }
    }

    /// Removes a wall, and returns where it was.
    ///
    /// # Errors
    /// If the handle is stale or names a solid's side.
    pub fn remove_wall(&mut self, id: WallId) -> Result<Segment, SightError> {
        let wall = self.editable(id)?;
        self.remove(id);
        Ok(wall.segment)
    }

    fn editable(&self, id: WallId) -> Result<Wall, SightError> {
        let wall = *self.walls.get(id).ok_or(SightError::NoSuchWall(id))?;
        if wall.kind == Kind::Outline { Err(SightError::Outline(id)) } else { Ok(wall) }
    }

    pub(super) fn add(&mut self, segment: Segment, kind: Kind) -> Result<WallId, SightError> {
        let id = self.walls.add(segment, kind)?;
        if let Err(error) = self.index.insert(&self.walls, &self.walls.slots[id.index()]) {
            self.walls.remove(id);
            return Err(error);
        }
        Ok(id)
    }

    pub(super) fn remove(&mut self, id: WallId) {
        self.index.remove(&self.walls, id);
        self.walls.remove(id);
    }

    /// Puts `new` in place of the wall that has its handle.
    fn replace(&mut self, new: Wall) -> Result<(), SightError> {
        self.index.prepare_edit(&self.walls)?;
        self.index.remove(&self.walls, new.id);
        let old = core::mem::replace(&mut self.walls.slots[new.id.index()], new);
        if let Err(error) = self.index.insert(&self.walls, &new) {
            self.walls.slots[old.id.index()] = old;
            self.index.restore(&self.walls, &old);
            return Err(error);
        }
        Ok(())
    }

    /// Rebuilds the index once edits have doubled the mesh, so the amortised cost of each edit is
    /// constant. If that fails, the old index is still valid.
    pub(super) fn rebuild_if_overgrown(&mut self) {
        if self.index.is_overgrown()
            && let Ok(index) = Index::new(self.bounds(), &self.walls)
        {
            self.index = index;
        }
    }
}
