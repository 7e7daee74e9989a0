//! The one mechanism that stores, undoes and shares the work of every scene and of the game.
//!
//! A [`Document`] only gives and takes its [`Work`]. Its [`Keeper`] takes a [`Snapshot`] after each
//! edit, adds that to the undo history, and puts it on the shelf of stored work. The same snapshot, as
//! bytes, is a file; deflated, it is a link.

mod history;
mod keeper;
pub mod link;
mod shelf;
mod snapshot;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
pub mod words;

use std::rc::Rc;

pub use keeper::{Keeper, Origin};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use shelf::Storage;
pub use snapshot::{Fault, Snapshot};
#[cfg(test)]
pub use testing::{Memory, check_random_undo};

/// What the user has made in a scene.
#[derive(Clone, Debug, PartialEq)]
pub struct Work {
    pub data: serde_json::Value,
    /// Heavy bytes. One that is handed over again is shared between undo steps, and stored only once.
    pub attachments: Vec<Rc<[u8]>>,
}

impl Work {
    /// `data` must be something that JSON can hold.
    pub fn of(data: &impl Serialize, attachments: Vec<Rc<[u8]>>) -> Self {
        let data = serde_json::to_value(data);
        debug_assert!(data.is_ok(), "{data:?}");
        Self { data: data.unwrap_or_default(), attachments }
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        T::deserialize(&self.data).map_err(|error| error.to_string())
    }
}

/// A scene or the game, as something that holds work.
pub trait Document {
    /// The version of this document's format. Work of a later one is never opened or overwritten.
    fn version(&self) -> u32;
    /// A count that rises whenever [`Document::work`] may have changed. It is asked every frame.
    fn edits(&self) -> u64;
    /// Whether a stroke, a drag or a run is under way. It becomes one undo step when it ends.
    fn is_mid_edit(&self) -> bool;
    /// Ends the stroke, or pauses the run. It is called before Undo, Redo and Share.
    fn finish_edit(&mut self) {}
    /// Whether the work has been swept away since the last call, as by Clear. What it was is then kept
    /// as earlier work, so that Undo reaches it after a reload too.
    fn take_fresh_start(&mut self) -> bool;
    /// The user's work, and not the view or an animation.
    fn work(&mut self) -> Work;
    /// The work that has just been opened came by a link or a file, and so is someone else's.
    fn note_shared(&mut self) {}
    /// Replaces the work with untrusted input, which [`Document::work`] then gives back equal. On an
    /// error nothing changes.
    fn open(&mut self, work: &Work) -> Result<(), String>;
}
