//! Garbage collection: mark what is wanted, then close the gaps.

use alloc::vec::Vec;

use super::table::{Entry, Table};
use super::{Halt, Id, LEAF_BIT, Tree};

/// For each node and each leaf: first whether it is kept, and then its new number.
struct Marks([Vec<u32>; 2]);

impl Marks {
    fn of(&mut self, id: Id) -> &mut u32 {
        &mut self.0[usize::from(id >= LEAF_BIT)][(id & !LEAF_BIT) as usize]
    }

    fn mark(&mut self, tree: &Tree, id: Id, with_futures: bool) {
        if id != 0 && core::mem::replace(self.of(id), 1) == 0 && id < LEAF_BIT {
            let node = tree.node(id);
            for part in node.quarters.into_iter().chain(with_futures.then_some(node.future)) {
                self.mark(tree, part, with_futures);
            }
        }
    }

    fn renamed(&mut self, id: Id) -> Id {
        let number = *self.of(id);
        if number == 0 { 0 } else { number | id & LEAF_BIT }
    }
}

impl Tree {
    /// Frees all but the root, the `pinned` nodes and their futures. With `all_futures`, whatever
    /// is kept also keeps its own. Every id changes, those in `pinned` included.
    pub(in crate::life) fn collect(
        &mut self,
        pinned: &mut [Id],
        all_futures: bool,
    ) -> Result<(), Halt> {
        let mut marks = Marks(Default::default());
        for (list, count) in
            marks.0.iter_mut().zip([self.nodes.entries.len(), self.leaves.entries.len()])
        {
            list.try_reserve_exact(count).map_err(|_| Halt::Full)?;
            list.resize(count, 0);
        }
        for id in pinned.iter().flat_map(|&id| [id, self.node(id).future]).chain([self.root.id]) {
            marks.mark(self, id, all_futures);
        }
        close_gaps(&mut self.nodes, &mut marks.0[0]);
        close_gaps(&mut self.leaves, &mut marks.0[1]);
        for node in &mut self.nodes.entries {
            let future = marks.renamed(node.future);
            node.span = if future == 0 && node.future != 0 { 0 } else { node.span };
            (node.quarters, node.future) = (node.quarters.map(|id| marks.renamed(id)), future);
        }
        for id in pinned.iter_mut().chain([&mut self.root.id]) {
            *id = marks.renamed(*id);
        }
        self.nodes.index_for(self.nodes.entries.len())?;
        self.leaves.index_for(self.leaves.entries.len())
    }
}

fn close_gaps<T: Entry>(table: &mut Table<T>, marks: &mut [u32]) {
    let mut kept = 1;
    for (old, mark) in marks.iter_mut().enumerate().filter(|(_, mark)| **mark != 0) {
        table.entries[kept] = table.entries[old];
        (*mark, kept) = (kept as u32, kept + 1);
    }
    table.entries.truncate(kept);
}
