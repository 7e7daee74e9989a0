//! The hash table that interns a quadtree's nodes or leaves: each is stored once, and has an index.

use alloc::vec::Vec;

use super::Halt;
use crate::life::memory::AllocError;

/// Something that a [`Table`] holds once.
pub(super) trait Entry: Copy + Default {
    fn hash(&self) -> u64;
    /// Whether the two stand for the same cells, whatever else they cache.
    fn has_same_key(&self, other: &Self) -> bool;
}

/// Mixes `word` into a hash, by a folded multiplication. The high bits come out best mixed.
#[inline]
pub(super) fn mix(hash: u64, word: u64) -> u64 {
    const GOLDEN_RATIO: u128 = 0x9e37_79b9_7f4a_7c15;
    let product = u128::from(hash ^ word) * GOLDEN_RATIO;
    (product as u64) ^ (product >> 64) as u64
}

/// A slot holds an entry's index in these low bits, and a tag from its hash in the other five.
/// So a probe seldom reads a wrong entry.
const INDEX_MASK: u32 = (1 << 27) - 1;
const TAG_MASK: u32 = !INDEX_MASK;
const FREE_SLOT: u32 = 0;
/// The fewest entries that a table tries to grow by.
const MIN_GROWTH: usize = 16;

/// Entries in insertion order, and an open-addressing index (`slots`) with linear probing.
#[derive(Clone, Debug)]
pub(super) struct Table<T> {
    /// Entry 0 is the empty square, and has no slot.
    pub(super) entries: Vec<T>,
    slots: Vec<u32>,
    /// How many entries there is room for.
    capacity: usize,
}

impl<T: Entry> Default for Table<T> {
    fn default() -> Self {
        Self { entries: alloc::vec![T::default()], slots: alloc::vec![FREE_SLOT; 2], capacity: 1 }
    }
}

impl<T: Entry> Table<T> {
    /// An entry, and its one and a half slots.
    const BYTES_PER_ENTRY: usize = size_of::<T>() + size_of::<u32>() * 3 / 2;

    pub(super) fn bytes(&self) -> usize {
        self.capacity * Self::BYTES_PER_ENTRY
    }

    pub(super) fn bytes_in_use(&self) -> usize {
        self.entries.len() * Self::BYTES_PER_ENTRY
    }

    /// The slot at which the search for a hash starts.
    #[inline]
    fn first_slot(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn next_slot(&self, at: usize) -> usize {
        if at + 1 == self.slots.len() { 0 } else { at + 1 }
    }

    /// Reads the slot at which a search for `entry` will start, to bring it into the cache.
    #[inline]
    pub(super) fn prefetch(&self, entry: &T) -> u32 {
        self.slots[self.first_slot(entry.hash())]
    }

    /// Finds or adds `entry`, which is not the empty one, and returns its index.
    /// Returns `None` if it is new and the table is full.
    #[inline]
    pub(super) fn intern(&mut self, entry: &T) -> Option<u32> {
        let hash = entry.hash();
        let tag = hash as u32 & TAG_MASK;
        let mut at = self.first_slot(hash);
        loop {
            let slot = self.slots[at];
            if slot == FREE_SLOT {
                if self.entries.len() >= self.capacity {
                    return None;
                }
                let index = self.entries.len() as u32;
                self.slots[at] = tag | index;
                self.entries.push(*entry);
                return Some(index);
            }
            let index = slot & INDEX_MASK;
            if slot & TAG_MASK == tag && self.entries[index as usize].has_same_key(entry) {
                return Some(index);
            }
            at = self.next_slot(at);
        }
    }

    /// Doubles the capacity, or takes half of `spare_bytes` if that is less.
    #[cold]
    pub(super) fn grow(&mut self, spare_bytes: usize) -> Result<(), Halt> {
        let affordable = spare_bytes / 2 / Self::BYTES_PER_ENTRY;
        let indexable = INDEX_MASK as usize - self.capacity;
        let more = self.capacity.max(MIN_GROWTH).min(affordable).min(indexable);
        let is_worth_a_rehash = more > self.capacity / 16;
        if !is_worth_a_rehash {
            return Err(Halt::OVER_CAP);
        }
        self.entries.try_reserve_exact(more).map_err(AllocError::from)?;
        Ok(self.rehash(self.capacity + more)?)
    }

    /// Fills the slots afresh, and gives back all memory that the entries do not need.
    pub(super) fn shrink_and_rehash(&mut self) -> Result<(), AllocError> {
        self.rehash(self.entries.len())
    }

    fn rehash(&mut self, capacity: usize) -> Result<(), AllocError> {
        let slot_count = capacity + capacity / 2 + 1;
        self.slots.try_reserve_exact(slot_count.saturating_sub(self.slots.len()))?;
        self.slots.clear();
        self.slots.resize(slot_count, FREE_SLOT);
        self.slots.shrink_to_fit();
        self.entries.shrink_to(capacity);
        self.capacity = capacity;
        for index in 1..self.entries.len() {
            let hash = self.entries[index].hash();
            let mut at = self.first_slot(hash);
            while self.slots[at] != FREE_SLOT {
                at = self.next_slot(at);
            }
            self.slots[at] = hash as u32 & TAG_MASK | index as u32;
        }
        Ok(())
    }
}
