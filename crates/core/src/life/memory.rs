//! Fallible allocation for the Life code: `Vec`, `String` and hash map helpers that return an error
//! when memory runs out, where the standard ones would abort the process.

use alloc::collections::TryReserveError;
use alloc::string::String;
use alloc::vec::Vec;
use core::hash::Hash;

use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::fallible;

/// The allocator refused a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct AllocError;

impl From<TryReserveError> for AllocError {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

/// Appends `item` to `list`.
#[inline]
pub(super) fn try_push<T>(list: &mut Vec<T>, item: T) -> Result<(), AllocError> {
    Ok(fallible::push(list, item)?)
}

/// Returns an empty list with room for `capacity` items.
pub(super) fn try_with_capacity<T>(capacity: usize) -> Result<Vec<T>, AllocError> {
    Ok(fallible::with_capacity(capacity)?)
}

/// Returns an empty string with room for `capacity` bytes.
pub(super) fn try_string_with_capacity(capacity: usize) -> Result<String, AllocError> {
    let mut text = String::new();
    text.try_reserve_exact(capacity)?;
    Ok(text)
}

/// Copies `text`.
pub(super) fn try_to_string(text: &str) -> Result<String, AllocError> {
    let mut copy = try_string_with_capacity(text.len())?;
    copy.push_str(text);
    Ok(copy)
}

/// Collects `characters` into a string.
pub(super) fn try_collect(characters: impl Iterator<Item = char>) -> Result<String, AllocError> {
    let mut text = String::new();
    for character in characters {
        text.try_reserve(character.len_utf8())?;
        text.push(character);
    }
    Ok(text)
}

/// A hash map. It cannot be iterated, so no result can depend on its order.
#[derive(Clone, Debug)]
pub(super) struct Map<K, V>(HashMap<K, V, FixedState>);

impl<K: Eq + Hash, V: Copy> Map<K, V> {
    pub(super) fn new() -> Self {
        Self(HashMap::default())
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn get(&self, key: &K) -> Option<V> {
        self.0.get(key).copied()
    }

    pub(super) fn insert(&mut self, key: K, value: V) -> Result<(), AllocError> {
        self.0.try_reserve(1).map_err(|_| AllocError)?;
        self.0.insert(key, value);
        Ok(())
    }

    /// Returns the value for `key`, computing and storing it the first time.
    /// `compute` is lent the map, so that it can recurse.
    pub(super) fn memoize<E: From<AllocError>>(
        &mut self,
        key: K,
        compute: impl FnOnce(&mut Self) -> Result<V, E>,
    ) -> Result<V, E> {
        if let Some(value) = self.get(&key) {
            return Ok(value);
        }
        let value = compute(self)?;
        self.insert(key, value)?;
        Ok(value)
    }
}
