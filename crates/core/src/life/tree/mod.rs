//! Cells as a quadtree in which equal squares are stored once.
//!
//! It holds every pattern and universe. A square of level n has 2^n cells a side, and the root is
//! centred on the origin.

mod block;
mod collect;
mod edit;
mod query;
mod runs;
mod table;

pub(super) use block::{Block, Leaf};
pub(super) use edit::{Blend, Known};
pub(super) use runs::{MAX_LISTED_BLOCKS, Run};
pub(super) use table::stir;
use table::{Entry, Table};

/// A square. The empty one is 0 at every level, and leaves have the top bit set.
pub(super) type Id = u32;
const LEAF_BIT: Id = 1 << 31;
pub(super) const LEAF_LEVEL: u32 = 5;
pub(super) const BLOCK_LEVEL: u32 = 6;
/// The largest root whose cells all have coordinates in range.
const TOP_LEVEL: u32 = 63;
pub(super) const DEFAULT_MEMORY: usize = super::Universe::DEFAULT_MEMORY;

/// Why work on a tree stopped. The tree is then as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// The memory cap was reached.
    Full,
    /// A cell would be out of range.
    Overflow,
    /// The slice of work was used up.
    Paused,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Node {
    pub(super) quarters: [Id; 4],
    /// The middle half of the square, 2^(`span` − 1) generations on. Unknown if `span` is 0.
    pub(super) future: Id,
    pub(super) span: u32,
}

impl Entry for Node {
    #[inline]
    fn hash(&self) -> u64 {
        let [a, b, c, d] = self.quarters.map(u64::from);
        stir(stir(0x243f_6a88_85a3_08d3, a | b << 32), c | d << 32)
    }

    #[inline]
    fn same(&self, other: &Self) -> bool {
        self.quarters == other.quarters
    }
}

/// A square that is centred on the origin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Root {
    pub(super) id: Id,
    pub(super) level: u32,
}

impl Root {
    pub(super) const EMPTY: Self = Self { id: 0, level: BLOCK_LEVEL + 1 };

    /// The coordinate of its left column, and of its top row.
    pub(super) fn corner(self) -> i128 {
        -(1 << (self.level - 1))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Tree {
    /// Always the smallest that holds the cells, and above the level of a block.
    pub(super) root: Root,
    nodes: Table<Node>,
    leaves: Table<Leaf>,
    /// The most bytes that the two tables may take.
    pub(super) cap: usize,
}

impl Default for Tree {
    fn default() -> Self {
        Self {
            root: Root::EMPTY,
            nodes: Table::default(),
            leaves: Table::default(),
            cap: DEFAULT_MEMORY,
        }
    }
}

impl Tree {
    pub(super) fn rooted(self, root: Root) -> Self {
        Self { root, ..self }
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes.bytes() + self.leaves.bytes()
    }

    pub(super) fn bytes_in_use(&self) -> usize {
        self.nodes.bytes_in_use() + self.leaves.bytes_in_use()
    }

    #[inline]
    pub(super) fn node(&self, id: Id) -> &Node {
        &self.nodes.entries[id as usize]
    }

    #[inline]
    pub(super) fn node_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes.entries[id as usize]
    }

    #[inline]
    pub(super) fn quarters(&self, id: Id) -> [Id; 4] {
        self.node(id).quarters
    }

    #[inline]
    pub(super) fn leaf(&self, id: Id) -> &Leaf {
        &self.leaves.entries[(id & !LEAF_BIT) as usize]
    }

    #[inline(always)]
    pub(super) fn block(&self, [nw, ne, sw, se]: [Id; 4]) -> Block {
        Block::of([self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)])
    }

    /// The square with these quarters.
    #[inline]
    pub(super) fn join(&mut self, quarters: [Id; 4]) -> Result<Id, Halt> {
        if quarters == [0; 4] {
            return Ok(0);
        }
        let node = Node { quarters, future: 0, span: 0 };
        loop {
            match self.nodes.intern(&node) {
                Some(id) => return Ok(id),
                None => self.nodes.grow(self.cap.saturating_sub(self.bytes()))?,
            }
        }
    }

    /// [`Tree::join`] for several squares, whose cache misses then overlap.
    #[inline(always)]
    pub(super) fn join_all<const N: usize>(
        &mut self,
        squares: [[Id; 4]; N],
    ) -> Result<[Id; N], Halt> {
        let slots = squares
            .iter()
            .map(|&quarters| self.nodes.touch(&Node { quarters, future: 0, span: 0 }));
        core::hint::black_box(slots.fold(0, |all, slot| all | slot));
        let mut ids = [0; N];
        for (id, quarters) in ids.iter_mut().zip(squares) {
            *id = self.join(quarters)?;
        }
        Ok(ids)
    }

    pub(super) fn add_leaf(&mut self, leaf: &Leaf) -> Result<Id, Halt> {
        if leaf.is_empty() {
            return Ok(0);
        }
        loop {
            match self.leaves.intern(leaf) {
                Some(number) => return Ok(number | LEAF_BIT),
                None => self.leaves.grow(self.cap.saturating_sub(self.bytes()))?,
            }
        }
    }

    pub(super) fn add_block(&mut self, block: &Block) -> Result<Id, Halt> {
        let leaves = [
            block.leaf_at(0, 0),
            block.leaf_at(32, 0),
            block.leaf_at(0, 32),
            block.leaf_at(32, 32),
        ];
        self.join_with(|tree, quarter| tree.add_leaf(&leaves[quarter]))
    }

    /// The square whose quarters `make` gives, by their number.
    #[inline]
    pub(super) fn join_with(
        &mut self,
        mut make: impl FnMut(&mut Self, usize) -> Result<Id, Halt>,
    ) -> Result<Id, Halt> {
        let quarters = [make(self, 0)?, make(self, 1)?, make(self, 2)?, make(self, 3)?];
        self.join(quarters)
    }

    /// The middle half of the square whose quarters, of this level, are given.
    #[inline]
    pub(super) fn middle(&mut self, quarters: [Id; 4], level: u32) -> Result<Id, Halt> {
        if level == LEAF_LEVEL {
            return self.add_leaf(&self.block(quarters).leaf_at(16, 16));
        }
        self.join(core::array::from_fn(|i| self.quarters(quarters[i])[3 - i]))
    }

    /// The same cells in a root of at least this level.
    pub(super) fn widen(&mut self, mut root: Root, level: u32) -> Result<Root, Halt> {
        while root.level < level {
            let inner = self.quarters(root.id);
            let id = self.join_with(|tree, i| {
                tree.join(core::array::from_fn(|j| if i + j == 3 { inner[i] } else { 0 }))
            })?;
            root = Root { id, level: root.level + 1 };
        }
        Ok(root)
    }

    /// The same cells in the smallest root.
    pub(super) fn narrow(&mut self, mut root: Root) -> Result<Root, Halt> {
        while root.level > Root::EMPTY.level {
            let quarters = self.quarters(root.id);
            if (0..4).any(|i| (0..4).any(|j| i + j != 3 && self.quarters(quarters[i])[j] != 0)) {
                break;
            }
            root = Root { id: self.middle(quarters, root.level - 1)?, level: root.level - 1 };
        }
        if root.level > TOP_LEVEL {
            Err(Halt::Overflow)
        } else {
            self.widen(root, Root::EMPTY.level)
        }
    }
}

/// The top-left cell of a quarter of the square of this level at `corner`.
fn quarter_at((x, y): (i128, i128), level: u32, quarter: usize) -> (i128, i128) {
    (x + ((quarter as i128 % 2) << (level - 1)), y + ((quarter as i128 / 2) << (level - 1)))
}
