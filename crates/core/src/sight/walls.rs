//! The list of a scene's walls, and `WallId`, the generational handle that names one.

use alloc::vec::Vec;

use super::{Scene, SightError};
use crate::fallible;
use crate::geometry::Segment;

/// A handle's low bits are the index of its slot. The rest are its generation: how many walls the
/// slot has held before.
const INDEX_BITS: u32 = 22;
/// A slot is retired after this generation, so that no handle ever names two walls. Higher values are
/// reserved for the triangulation's edge labels (*marks*) that are not walls.
const LAST_GENERATION: u32 = (1 << (32 - INDEX_BITS)) - 2;

/// The handle of a wall in a [`Scene`]. Once the wall is removed, the handle never names another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WallId(pub(super) u32);

impl WallId {
    /// Returns a small number that no other wall has at the same time, for indexing your own data.
    ///
    /// The walls that a scene was built from are numbered from 0 in the order given, and the sides
    /// of its solids follow.
    #[must_use]
    pub fn index(self) -> usize {
        (self.0 & ((1 << INDEX_BITS) - 1)) as usize
    }

    /// Returns the handle as a number, to keep outside Rust. For the walls that a scene was built from,
    /// it is the index.
    #[must_use]
    pub const fn to_bits(self) -> u32 {
        self.0
    }

    /// Returns the handle whose [`WallId::to_bits`] is `bits`. Any other number names no wall.
    #[must_use]
    pub const fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    /// The wall that the mark of a triangulation edge names, or `None` for a reserved mark: no wall,
    /// or a side of the bounds.
    pub(super) fn of_mark(mark: u32) -> Option<Self> {
        (mark >> INDEX_BITS <= LAST_GENERATION).then_some(Self(mark))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// It is where it was added.
    Still,
    /// It has been moved, so it is not made an edge of the triangulation.
    Moving,
    /// A side of a solid or of a grid's rock, which no handle can change.
    Outline,
    Removed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Wall {
    pub(super) id: WallId,
    pub(super) segment: Segment,
    pub(super) kind: Kind,
    pub(super) open: bool,
}

impl Wall {
    /// Whether it is there, shut, and has a length.
    pub(super) fn blocks(&self) -> bool {
        self.kind != Kind::Removed && !self.open && self.segment.a != self.segment.b
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Walls {
    pub(super) slots: Vec<Wall>,
    /// The next handle of each slot that can be used again.
    free: Vec<WallId>,
    count: usize,
}

impl Walls {
    /// Makes sure that `more` walls can be added.
    pub(super) fn reserve(&mut self, more: usize) -> Result<(), SightError> {
        if self.count + more > Scene::MAX_WALLS || self.slots.len() + more > 1 << INDEX_BITS {
            return Err(SightError::TooManyWalls);
        }
        Ok(self.slots.try_reserve(more)?)
    }

    pub(super) fn add(&mut self, segment: Segment, kind: Kind) -> Result<WallId, SightError> {
        self.reserve(1)?;
        let id = self.free.pop().unwrap_or(WallId(self.slots.len() as u32));
        let wall = Wall { id, segment, kind, open: false };
        match self.slots.get_mut(id.index()) {
            Some(slot) => *slot = wall,
            None => self.slots.push(wall),
        }
        self.count += 1;
        Ok(id)
    }

    pub(super) fn remove(&mut self, id: WallId) {
        self.slots[id.index()].kind = Kind::Removed;
        if let Some(next) = WallId::of_mark(id.0 + (1 << INDEX_BITS)) {
            // If memory runs out, the slot is merely never used again.
            let _ = fallible::push(&mut self.free, next);
        }
        self.count -= 1;
    }

    pub(super) fn get(&self, id: WallId) -> Option<&Wall> {
        self.slots.get(id.index()).filter(|wall| wall.id == id && wall.kind != Kind::Removed)
    }

    #[inline]
    pub(super) fn segment(&self, id: WallId) -> Segment {
        self.slots[id.index()].segment
    }
}
