//! HashLife (Gosper, "Exploiting Regularities in Large Cellular Spaces", 1984).
//!
//! A square fixes its own middle half for a quarter of its width in generations. That future is
//! found from the futures of thirteen squares of half the size, and is kept in the node.
//!
//! Work can stop anywhere. What was found stays in the tree, so starting the jump again resumes it.

use alloc::vec::Vec;

use super::Kernel;
use crate::life::tree::{BLOCK_LEVEL, Halt, Id, Root, Tree};

const NODE_WORK: u64 = 350;
const BLOCK_WORK: u64 = 650;

#[derive(Clone, Debug, Default)]
pub(in crate::life) struct HashLife {
    /// The generations run so far. A jump is no longer than that, so that progress shows early.
    run: u64,
    /// The nodes that the jump had in hand when memory ran out.
    pinned: Vec<Id>,
}

struct Jump<'a> {
    tree: &'a mut Tree,
    kernel: &'a Kernel,
    pinned: &'a mut Vec<Id>,
    /// The jump is 2^`power` generations.
    power: u32,
    work: u64,
    budget: u64,
}

impl HashLife {
    /// The length of the next jump toward `generations`, which is above 0.
    pub(in crate::life) fn next_jump(&self, generations: u64) -> u64 {
        1 << generations.min(self.run.max(1)).ilog2()
    }

    /// Makes one jump of at most `generations`, adding to `work` until that reaches `budget`.
    /// Returns the jump's length, or 0 if it is not finished.
    pub(in crate::life) fn jump(
        &mut self,
        tree: &mut Tree,
        kernel: &Kernel,
        generations: u64,
        work: &mut u64,
        budget: u64,
    ) -> Result<u64, Halt> {
        let power = self.next_jump(generations).ilog2();
        self.pinned.clear();
        let mut jump = Jump {
            tree,
            kernel,
            pinned: &mut self.pinned,
            power,
            work: *work + NODE_WORK,
            budget: budget.max(*work + 2 * NODE_WORK),
        };
        let result = jump.whole();
        *work = jump.work;
        match result {
            Ok(root) => {
                (tree.root, self.run) = (root, self.run.saturating_add(1 << power));
                Ok(1 << power)
            }
            Err(Halt::Paused) => Ok(0),
            Err(Halt::Full) => self.make_room(tree, power, work).map(|()| 0),
            Err(Halt::Overflow) => Err(Halt::Overflow),
        }
    }

    /// Forgets more and more until half of the memory is free: garbage, then futures, and then the
    /// jump itself, for a shorter one.
    fn make_room(&mut self, tree: &mut Tree, power: u32, work: &mut u64) -> Result<(), Halt> {
        *work += tree.bytes() as u64 / 2;
        let is_roomy = |tree: &Tree| tree.bytes() <= tree.cap / 2;
        for all_futures in [true, false] {
            tree.collect(&mut self.pinned, all_futures)?;
            if is_roomy(tree) && !self.pinned.is_empty() {
                return Ok(());
            }
        }
        let before = tree.bytes();
        tree.collect(&mut [], false)?;
        self.run = (1_u64 << power) / 4;
        let may_help =
            power > 0 || (self.pinned.is_empty() && is_roomy(tree) && tree.bytes() < before);
        if may_help { Ok(()) } else { Err(Halt::Full) }
    }
}

impl Jump<'_> {
    fn whole(&mut self) -> Result<Root, Halt> {
        // The cells fill at most the middle quarter, and light cannot carry them out of the middle half.
        let root =
            self.tree.widen(self.tree.root, (self.tree.root.level + 2).max(self.power + 3))?;
        let id = self.future(root.id, root.level)?;
        self.tree
            .narrow(Root { id, level: root.level - 1 })
            .inspect_err(|_| self.pinned.push(root.id))
    }

    #[inline(always)]
    fn future(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        let (node, span) = (self.tree.node(id), self.power.min(level - 2) + 1);
        if id == 0 || node.span == span { Ok(node.future) } else { self.find(id, level, span) }
    }

    fn find(&mut self, id: Id, level: u32, span: u32) -> Result<Id, Halt> {
        if self.work >= self.budget {
            return Err(Halt::Paused);
        }
        let future = if level == BLOCK_LEVEL {
            self.work += BLOCK_WORK;
            let leaf = self.kernel.future(self.tree, self.tree.quarters(id), 1 << (span - 1));
            self.tree.add_leaf(&leaf)?
        } else {
            let mut in_hand = [0; 13];
            let future = self
                .divide(id, level, span, &mut in_hand)
                .inspect_err(|_| self.pinned.extend(in_hand))?;
            self.work += NODE_WORK;
            future
        };
        let node = self.tree.node_mut(id);
        (node.future, node.span) = (future, span);
        Ok(future)
    }

    #[inline(always)]
    fn divide(
        &mut self,
        id: Id,
        level: u32,
        span: u32,
        in_hand: &mut [Id; 13],
    ) -> Result<Id, Halt> {
        let [nw, ne, sw, se] = self.tree.quarters(id);
        let [a, b, c, d] = [nw, ne, sw, se].map(|quarter| self.tree.quarters(quarter));
        let [n, w, middle, e, s] = self.tree.join_all([
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ])?;
        let mut nine = [nw, n, ne, w, middle, e, sw, s, se];
        in_hand[..9].copy_from_slice(&nine);
        for part in &mut nine {
            *part = self.future(*part, level - 1)?;
        }
        let fours = [0, 1, 3, 4].map(|i| [nine[i], nine[i + 1], nine[i + 3], nine[i + 4]]);
        if span < level - 1 {
            // A short jump has been made in full by now.
            return self.tree.join_with(|tree, i| tree.middle(fours[i], level - 2));
        }
        let mut four = self.tree.join_all(fours)?;
        in_hand[9..].copy_from_slice(&four);
        for part in &mut four {
            *part = self.future(*part, level - 1)?;
        }
        self.tree.join(four)
    }
}
