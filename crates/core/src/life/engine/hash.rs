//! HashLife (Gosper, "Exploiting Regularities in Large Cellular Spaces", 1984).
//!
//! A quadtree square of side n determines its centre square of side n/2 for n/4 generations. That
//! result, its *future*, is computed from the futures of thirteen half-size squares and cached in the
//! node. A *jump* advances the whole tree by a power of two generations.
//!
//! A jump can be interrupted at any node. Cached futures stay in the tree, so restarting it resumes it.

use alloc::vec::Vec;

use super::{Budget, Kernel};
use crate::life::tree::{BLOCK_LEVEL, EMPTY, Halt, Id, KeepFutures, MemoryLimit, Root, Tree};

/// The cost, in `Budget` units, of computing the future of a node, and of a 64×64 block.
const NODE_WORK: u64 = 350;
const BLOCK_WORK: u64 = 650;

#[derive(Clone, Debug, Default)]
pub(in crate::life) struct HashLife {
    /// The next jump is no longer than this. It grows with the generations run, so that progress
    /// shows early.
    max_jump: u64,
    /// The nodes that an interrupted jump was working on, which garbage collection must keep: at most
    /// 13 for each level.
    pinned: Vec<Id>,
}

impl HashLife {
    /// The length of the next jump toward `generations`, which is above 0. It is a power of two.
    pub(in crate::life) fn next_jump(&self, generations: u64) -> u64 {
        1 << generations.min(self.max_jump.max(1)).ilog2()
    }

    /// Works on one jump of at most `generations`, until `budget` is used up.
    /// Returns the jump's length, or 0 if it is not finished.
    pub(in crate::life) fn jump(
        &mut self,
        tree: &mut Tree,
        kernel: &Kernel,
        generations: u64,
        budget: &mut Budget,
    ) -> Result<u64, Halt> {
        let length = self.next_jump(generations);
        self.pinned.clear();
        let mut jump = Jump {
            tree,
            kernel,
            pinned: &mut self.pinned,
            power: length.ilog2(),
            // Starting is charged as one node. `max_work` always allows one more, to ensure progress.
            work: NODE_WORK,
            max_work: budget.remaining().max(2 * NODE_WORK),
        };
        let result = jump.future_of_root();
        budget.spend(jump.work);
        match result {
            Ok(root) => {
                tree.root = root;
                self.max_jump = self.max_jump.saturating_add(length);
                Ok(length)
            }
            Err(Halt::Paused) => Ok(0),
            Err(Halt::OutOfMemory(limit)) => {
                budget.spend(tree.bytes() as u64 / 2);
                self.free_memory(tree, length, limit)?;
                Ok(0)
            }
            Err(Halt::Overflow) => Err(Halt::Overflow),
        }
    }

    /// Frees memory in stages until half is free: garbage, then cached futures, and then the partial
    /// results of this jump, which is abandoned for a shorter one. Fails if nothing more can help.
    fn free_memory(
        &mut self,
        tree: &mut Tree,
        jump_length: u64,
        limit: MemoryLimit,
    ) -> Result<(), Halt> {
        let available = match limit {
            MemoryLimit::Cap => tree.cap,
            MemoryLimit::Allocator => tree.bytes(),
        };
        let is_half_free = |tree: &Tree| tree.bytes() <= available / 2;
        let had_begun = !self.pinned.is_empty();
        for keep in [KeepFutures::All, KeepFutures::Pinned] {
            tree.collect_garbage_except(&mut self.pinned, keep)?;
            if had_begun && is_half_free(tree) {
                return Ok(());
            }
        }
        let bytes_before = tree.bytes();
        tree.collect_garbage()?;
        self.max_jump = jump_length / 4;
        let can_shorten = jump_length > 1;
        let can_begin_now = !had_begun && is_half_free(tree) && tree.bytes() < bytes_before;
        if can_shorten || can_begin_now { Ok(()) } else { Err(Halt::OutOfMemory(limit)) }
    }
}

/// One attempt to move a tree on by 2^`power` generations.
struct Jump<'a> {
    tree: &'a mut Tree,
    kernel: &'a Kernel,
    pinned: &'a mut Vec<Id>,
    power: u32,
    work: u64,
    max_work: u64,
}

impl Jump<'_> {
    fn future_of_root(&mut self) -> Result<Root, Halt> {
        // Pad the root until the cells span at most a quarter of its side. At one cell a generation,
        // they then cannot leave the centre square that is the result.
        let level = (self.tree.root.level + 2).max(self.power + 3);
        let root = self.tree.widen(self.tree.root, level)?;
        let id = self.future(root.id, level)?;
        let result = self.tree.narrow(Root { id, level: level - 1 });
        if result.is_err() {
            self.pinned.push(root.id);
        }
        result
    }

    /// The centre of a square, advanced by the jump's length or by the most that its size allows.
    #[inline(always)]
    fn future(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        let node = self.tree.node(id);
        let span = self.power.min(level - 2) + 1;
        if id == EMPTY || node.span == span {
            Ok(node.future)
        } else {
            self.compute_future(id, level, span)
        }
    }

    /// Finds a square's future, 2^(`span` − 1) generations on, and caches it.
    fn compute_future(&mut self, id: Id, level: u32, span: u32) -> Result<Id, Halt> {
        if self.work >= self.max_work {
            return Err(Halt::Paused);
        }
        let future = if level == BLOCK_LEVEL {
            self.work += BLOCK_WORK;
            let leaf = self.kernel.future(self.tree, self.tree.quarters(id), 1 << (span - 1));
            self.tree.add_leaf(&leaf)?
        } else {
            let mut subsquares = [EMPTY; 13];
            let future = self
                .future_from_subsquares(id, level, span, &mut subsquares)
                .inspect_err(|_| self.pinned.extend(subsquares))?;
            self.work += NODE_WORK;
            future
        };
        let node = self.tree.node_mut(id);
        node.future = future;
        node.span = span;
        Ok(future)
    }

    /// Advances nine overlapping half-size squares, and then the four that their futures form. It
    /// records those thirteen in `subsquares`, for the caller to pin if the jump is interrupted.
    #[inline(always)]
    fn future_from_subsquares(
        &mut self,
        id: Id,
        level: u32,
        span: u32,
        subsquares: &mut [Id; 13],
    ) -> Result<Id, Halt> {
        let [nw, ne, sw, se] = self.tree.quarters(id);
        let [in_nw, in_ne, in_sw, in_se] = [nw, ne, sw, se].map(|id| self.tree.quarters(id));
        let [north, west, middle, east, south] = self.tree.join_all([
            [in_nw[1], in_ne[0], in_nw[3], in_ne[2]],
            [in_nw[2], in_nw[3], in_sw[0], in_sw[1]],
            [in_nw[3], in_ne[2], in_sw[1], in_se[0]],
            [in_ne[2], in_ne[3], in_se[0], in_se[1]],
            [in_sw[1], in_se[0], in_sw[3], in_se[2]],
        ])?;
        let mut nine = [nw, north, ne, west, middle, east, sw, south, se];
        subsquares[..9].copy_from_slice(&nine);
        for square in &mut nine {
            *square = self.future(*square, level - 1)?;
        }

        // The four 2×2 groups of that 3×3 grid, by their top-left squares.
        let groups = [0, 1, 3, 4].map(|i| [nine[i], nine[i + 1], nine[i + 3], nine[i + 4]]);
        let has_gone_far_enough = span < level - 1;
        if has_gone_far_enough {
            return self.tree.join_with(|tree, i| tree.middle(groups[i], level - 2));
        }
        let mut four = self.tree.join_all(groups)?;
        subsquares[9..].copy_from_slice(&four);
        for square in &mut four {
            *square = self.future(*square, level - 1)?;
        }
        self.tree.join(four)
    }
}
