//! Decides when to garbage-collect a Life universe's quadtree. The tree is immutable, so each edit or
//! saved generation builds a new root and leaves old nodes behind.

use crate::life::tree::{Halt, Root, Tree};

/// Garbage is collected when the tree has grown by this factor, and by this many bytes besides.
const GROWTH: usize = 4;
const SPARE_BYTES: usize = 4 << 20;

#[derive(Clone, Debug)]
pub(super) struct Collector {
    /// The size of the tree when it was last known to hold no garbage.
    live_bytes: usize,
}

impl Collector {
    /// A collector for a tree that holds no garbage.
    pub(super) fn new(tree: &Tree) -> Self {
        Self { live_bytes: tree.bytes() }
    }

    /// Treats everything in the tree as live, so that HashLife's cached results do not trigger a
    /// collection.
    pub(super) fn count_all_as_live(&mut self, tree: &Tree) {
        self.live_bytes = tree.bytes_in_use();
    }

    /// Sets the tree's root to what `make` builds. Garbage is collected first if there is much of
    /// it, or before a second try if memory runs out. After an error, the cells are as they were.
    pub(super) fn replace_root(
        &mut self,
        tree: &mut Tree,
        make: impl Fn(&mut Tree) -> Result<Root, Halt>,
    ) -> Result<(), Halt> {
        let has_much_garbage = tree.bytes_in_use() > GROWTH * self.live_bytes + SPARE_BYTES;
        if has_much_garbage {
            self.collect(tree)?;
        }
        tree.root = match make(tree) {
            Err(Halt::OutOfMemory(_)) if !has_much_garbage => {
                self.collect(tree)?;
                make(tree)?
            }
            result => result?,
        };
        Ok(())
    }

    fn collect(&mut self, tree: &mut Tree) -> Result<(), Halt> {
        tree.collect_garbage()?;
        self.live_bytes = tree.bytes();
        Ok(())
    }
}
