//! Union-find: keeps track of which numbers have been joined into one set.

use alloc::vec::Vec;

use crate::fallible;
use crate::grid::GridError;

/// Disjoint sets of numbers (union-find). A parent is never greater than its child.
pub(crate) struct Sets {
    pub(super) parents: Vec<u32>,
}

impl Sets {
    /// Each number below `count`, by itself.
    pub(crate) fn new(count: u32) -> Result<Self, GridError> {
        let mut parents = fallible::with_capacity(count as usize)?;
        parents.extend(0..count);
        Ok(Self { parents })
    }

    /// Makes one set of those of `a` and `b`. Returns whether they were two.
    #[inline(always)]
    pub(crate) fn join(&mut self, a: u32, b: u32) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.parents[a.max(b) as usize] = a.min(b);
        a != b
    }

    /// The least member of the set that holds `member`. Halves the path on the way.
    #[inline(always)]
    pub(crate) fn root(&mut self, mut member: u32) -> u32 {
        loop {
            let parent = self.parents[member as usize];
            let grandparent = self.parents[parent as usize];
            if parent == grandparent {
                return parent;
            }
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
    }
}
