//! Keeps the save in storage up to date, and never writes over one that it cannot read.

use super::save::{Save, Unreadable};
use super::words;
use crate::platform;
use crate::words::{NOT_SAVED, Notice};

pub struct Keeper {
    /// The save as it is in storage, or `None` if what is there must be left alone.
    stored: Option<Save>,
}

/// What is in storage, unless that must be left alone, and what there is to say about it.
/// A damaged save is set aside.
fn fetch() -> (Option<Save>, Option<Notice>) {
    let kept = || (None, Some(Notice::error(|l| words::SAVE_KEPT.say(l).into())));
    match platform::load().map(|bytes| bytes.map(|bytes| Save::read(&bytes))) {
        Ok(None) => (Some(Save::default()), None),
        Ok(Some(Ok(save))) => (Some(save), None),
        Ok(Some(Err(Unreadable::Damaged))) => match platform::set_aside() {
            Ok(name) => (
                Some(Save::default()),
                Some(Notice::error(|l| words::SAVE_DAMAGED.fill(l, &[&name]))),
            ),
            Err(_) => kept(),
        },
        Ok(Some(Err(Unreadable::Newer))) | Err(_) => kept(),
    }
}

impl Keeper {
    pub fn open() -> (Self, Save, Option<Notice>) {
        let (stored, notice) = fetch();
        let save = stored.clone().unwrap_or_default();
        (Self { stored }, save, notice)
    }

    /// Stores `save` if it has changed, with any scores that another window has added.
    pub fn store(&mut self, save: &mut Save) -> Option<Notice> {
        self.stored.as_ref().filter(|stored| *stored != save)?;
        let (found, notice) = fetch();
        self.stored = found.map(|other| {
            save.merge(other);
            save.clone()
        });
        let failure = self.stored.as_ref().and_then(|save| platform::store(&save.to_json()).err());
        failure.map(|cause| Notice::error(|l| NOT_SAVED.fill(l, &[&cause]))).or(notice)
    }
}
