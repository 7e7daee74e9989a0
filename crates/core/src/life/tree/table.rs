use alloc::vec::Vec;

use super::Halt;

/// Something that a [`Table`] holds once.
pub(super) trait Entry: Copy + Default {
    fn hash(&self) -> u64;
    fn same(&self, other: &Self) -> bool;
}

/// Stirs `word` into a hash. The high bits come out best mixed.
#[inline]
pub(in crate::life) fn stir(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
    (product as u64) ^ (product >> 64) as u64
}

const INDEX_BITS: u32 = 27;
const INDEX_MASK: u32 = (1 << INDEX_BITS) - 1;

/// Entries in the order that they came, and an open-addressed index of them. Entry 0 is the empty one.
///
/// A slot holds an entry's number and five bits of its hash, so a probe seldom reads a wrong entry.
#[derive(Clone, Debug)]
pub(super) struct Table<T> {
    pub(super) entries: Vec<T>,
    slots: Vec<u32>,
    /// How many entries there is room for.
    room: usize,
}

impl<T: Entry> Default for Table<T> {
    fn default() -> Self {
        Self { entries: alloc::vec![T::default()], slots: alloc::vec![0; 2], room: 1 }
    }
}

impl<T: Entry> Table<T> {
    const BYTES_EACH: usize = size_of::<T>() + 6;

    pub(super) fn bytes(&self) -> usize {
        self.room * Self::BYTES_EACH
    }

    pub(super) fn bytes_in_use(&self) -> usize {
        self.entries.len() * Self::BYTES_EACH
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    /// Reads the slot at which a search for `entry` will start, so that several cache misses overlap.
    #[inline]
    pub(super) fn touch(&self, entry: &T) -> u32 {
        self.slots[self.home(entry.hash())]
    }

    /// The number of `entry`, which is not the empty one. `None` if it is new and there is no room.
    #[inline]
    pub(super) fn intern(&mut self, entry: &T) -> Option<u32> {
        let hash = entry.hash();
        let (mut at, tag) = (self.home(hash), hash as u32 & !INDEX_MASK);
        loop {
            let slot = self.slots[at];
            if slot == 0 {
                let number = Some(self.entries.len()).filter(|&count| count < self.room)? as u32;
                self.slots[at] = tag | number;
                self.entries.push(*entry);
                return Some(number);
            }
            if slot & !INDEX_MASK == tag && self.entries[(slot & INDEX_MASK) as usize].same(entry) {
                return Some(slot & INDEX_MASK);
            }
            at = if at + 1 == self.slots.len() { 0 } else { at + 1 };
        }
    }

    /// Doubles the room, or takes half of `spare` bytes if that is less.
    #[cold]
    pub(super) fn grow(&mut self, spare: usize) -> Result<(), Halt> {
        let more = self
            .room
            .max(16)
            .min(spare / 2 / Self::BYTES_EACH)
            .min(INDEX_MASK as usize - self.room);
        if more <= self.room / 16 {
            return Err(Halt::Full);
        }
        self.entries.try_reserve_exact(more).map_err(|_| Halt::Full)?;
        self.index_for(self.room + more)
    }

    /// Indexes the entries afresh, with this much room.
    pub(super) fn index_for(&mut self, room: usize) -> Result<(), Halt> {
        let count = room + room / 2 + 1;
        self.slots
            .try_reserve_exact(count.saturating_sub(self.slots.len()))
            .map_err(|_| Halt::Full)?;
        self.slots.clear();
        self.slots.resize(count, 0);
        self.slots.shrink_to_fit();
        self.entries.shrink_to(room);
        self.room = room;
        for number in 1..self.entries.len() {
            let hash = self.entries[number].hash();
            let mut at = self.home(hash);
            while self.slots[at] != 0 {
                at = if at + 1 == count { 0 } else { at + 1 };
            }
            self.slots[at] = hash as u32 & !INDEX_MASK | number as u32;
        }
        Ok(())
    }
}
