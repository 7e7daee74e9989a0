//! Sends what the user hands to the app to the scene that reads it: files that are dropped, picked or
//! named, pasted text, and links. The work that was in that scene is kept.

use cavelight_core::{Pattern, decode_text};
use cavelight_io::MapFiles;

use super::App;
use super::content::Content;
use super::scenes::Scenes;
use crate::document::{self, Fault, Snapshot, link};
use crate::scene::SceneId;
use crate::words::{self, Notice};

impl App {
    /// `companions` came with the file, as a tileset does with its map, or a rule with its pattern.
    pub(super) fn open_file(&mut self, name: &str, bytes: &[u8], companions: MapFiles) {
        match Content::of(bytes) {
            Content::Work => self.open_work(Snapshot::from_bytes(bytes)),
            Content::Link => self.open_work(link::read(&decode_text(bytes))),
            Content::Run => self.replay(&decode_text(bytes)),
            _ if self.shell.scene == SceneId::Cave && self.scenes.cave.import(bytes) => {}
            content if self.is_for_sight(content) => {
                self.replace(SceneId::Sight, |scenes| {
                    Some(scenes.sight.open_map(name, bytes, companions))
                });
            }
            _ => self.replace(SceneId::Life, |scenes| {
                Some(scenes.life.open_file(name, bytes, &companions))
            }),
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        let language = self.language();
        match Content::of(text.as_bytes()) {
            _ if self.shell.scene == SceneId::Life && self.scenes.life.is_own_copy(text) => {
                self.scenes.life.paste_own_copy();
            }
            _ if text.is_empty() => self.show_error(words::NO_CLIPBOARD, &[]),
            Content::Link => self.open_work(link::read(text)),
            Content::Run => self.replay(text),
            content if self.is_for_sight(content) => {
                self.open_file(
                    document::words::PASTED.say(language),
                    text.as_bytes(),
                    MapFiles::None,
                );
            }
            Content::Unknown
                if self.shell.scene != SceneId::Life && text.parse::<Pattern>().is_err() =>
            {
                self.show_error(document::words::NOT_UNDERSTOOD, &[]);
            }
            _ => {
                self.keepers.of(&mut self.scenes, SceneId::Life); // Its stored work comes first.
                let notice = self.scenes.life.paste(text);
                self.report_opening(SceneId::Life, Some(notice));
            }
        }
    }

    fn is_for_sight(&self, content: Content) -> bool {
        content == Content::Map || content == Content::Unknown && self.shell.scene == SceneId::Sight
    }

    pub(super) fn replay(&mut self, text: &str) {
        self.replace(SceneId::Game, |scenes| scenes.game.open_shared(text).err());
    }

    /// Opens the work of a link, or of a file that Share saved.
    pub(super) fn open_work(&mut self, snapshot: Result<Snapshot, Fault>) {
        match snapshot {
            Ok(snapshot) => {
                let (keeper, document) = self.keepers.of(&mut self.scenes, snapshot.scene);
                if keeper.open(document, &snapshot) {
                    self.go_to(snapshot.scene);
                }
            }
            Err(fault) => self.shell.notify(document::words::not_opened(&fault)),
        }
    }

    /// `open` puts other work in the scene `id`, unless it returns an error.
    pub(super) fn replace(
        &mut self,
        id: SceneId,
        open: impl FnOnce(&mut Scenes) -> Option<Notice>,
    ) {
        let (keeper, document) = self.keepers.of(&mut self.scenes, id);
        keeper.prepare_to_replace(document);
        let notice = open(&mut self.scenes);
        if is_success(notice.as_ref()) {
            let (keeper, document) = self.keepers.of(&mut self.scenes, id);
            keeper.note_replaced(document);
        }
        self.report_opening(id, notice); // Last, since a change of scene stores the work.
    }

    /// Shows the notice, and the scene `id` too unless that is an error.
    fn report_opening(&mut self, id: SceneId, notice: Option<Notice>) {
        if is_success(notice.as_ref()) {
            self.go_to(id);
        }
        if let Some(notice) = notice {
            self.shell.notify(notice);
        }
    }
}

fn is_success(notice: Option<&Notice>) -> bool {
    notice.is_none_or(|notice| !notice.is_error)
}
