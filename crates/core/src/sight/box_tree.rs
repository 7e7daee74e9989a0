//! A bounding-volume hierarchy: finds the items whose boxes pass a test, without trying them all.

use alloc::collections::TryReserveError;
use alloc::vec::Vec;

use crate::fallible;
use crate::geometry::Rect;

/// A fixed set of items, in a tree of their bounding boxes.
#[derive(Clone, Debug)]
pub(super) struct BoxTree<T> {
    items: Vec<T>,
    /// Each node is followed by its descendants.
    nodes: Vec<Node>,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    bounds: Rect,
    first_item: u32,
    item_count: u32,
}

impl<T> BoxTree<T> {
    pub(super) fn new(
        mut items: Vec<T>,
        bounds_of: fn(&T) -> Rect,
    ) -> Result<Self, TryReserveError> {
        let mut nodes = fallible::with_capacity(2 * items.len())?;
        split(&mut items, 0, bounds_of, &mut nodes);
        Ok(Self { items, nodes })
    }

    /// The box round all the items.
    pub(super) fn bounds(&self) -> Option<Rect> {
        self.nodes.first().map(|root| root.bounds)
    }

    /// The items whose boxes pass `test`. If a box passes, every box that contains it must pass too.
    pub(super) fn search(&self, test: impl Fn(Rect) -> bool) -> impl Iterator<Item = &T> {
        let mut next = 0;
        core::iter::from_fn(move || {
            loop {
                let node = self.nodes.get(next)?;
                let passes = test(node.bounds);
                // A subtree of n items has 2n − 1 nodes, which are all skipped if its box fails.
                next += if passes { 1 } else { 2 * node.item_count as usize - 1 };
                if passes && node.item_count == 1 {
                    return Some(&self.items[node.first_item as usize]);
                }
            }
        })
    }
}

/// Adds the node of `items`, and then the subtrees of their halves along its longer side.
fn split<T>(items: &mut [T], first_item: usize, bounds_of: fn(&T) -> Rect, nodes: &mut Vec<Node>) {
    let Some(bounds) = Rect::around(items.iter().map(bounds_of).flat_map(|r| [r.min, r.max]))
    else {
        return;
    };
    nodes.push(Node { bounds, first_item: first_item as u32, item_count: items.len() as u32 });
    if items.len() > 1 {
        let place = |item: &T| {
            let middle = bounds_of(item).min + bounds_of(item).max;
            if bounds.width() > bounds.height() { middle.x } else { middle.y }
        };
        let half = items.len() / 2;
        items.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
        let (low, high) = items.split_at_mut(half);
        split(low, first_item, bounds_of, nodes);
        split(high, first_item + half, bounds_of, nodes);
    }
}
