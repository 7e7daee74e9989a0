//! Watches one document: makes each finished edit an undo step, and stores the work as it changes.
//! Undo goes on past the first step, into the earlier work on the shelf.

use std::io;
use std::rc::Rc;

use super::history::History;
use super::shelf::{Kind, Record, Shelf, Storage};
use super::{Document, Fault, Snapshot, words};
use crate::platform;
use crate::scene::SceneId;
use crate::words::Notice;

/// The least time between stores during a long edit or after a failure, in seconds.
const STORE_INTERVAL: f64 = 1.0;
/// After a store that took longer than this many seconds, the next waits `REST_FACTOR` times as long.
const QUICK_STORE: f64 = 0.02;
const REST_FACTOR: f64 = 20.0;
/// While storage keeps failing, a new edit brings the warning back after this many seconds.
const WARNING_INTERVAL: f64 = 20.0;

/// Where the work that a document starts with comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// The shelf, if it has any.
    Stored,
    /// The document already holds a link's work.
    Link,
}

/// How much the user has put into the work on show.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    /// It has just been started afresh, and that step is not yet in the history.
    Starting,
    /// It is as it started, so it is not worth keeping at the next fresh start.
    Untouched,
    Worked,
}

/// The last time that the user was told that storage fails.
#[derive(Clone, Copy)]
struct Warning {
    edits: u64,
    seconds_ago: f64,
}

pub struct Keeper {
    scene: SceneId,
    history: History,
    shelf: Shelf,
    /// The stored work that Undo reaches after the history's first step, the next last.
    earlier: Vec<Record>,
    kind: Kind,
    effort: Effort,
    /// The document's count of edits when the history last caught up with it.
    edits_in_history: u64,
    /// The same for the shelf, or `None` if that is behind whatever the count.
    edits_on_shelf: Option<u64>,
    /// The work that was last stored, or that needs no storing.
    stored: Option<Snapshot>,
    seconds_since_store: f64,
    seconds_to_rest: f64,
    /// Present while storage fails.
    warning: Option<Warning>,
    was_mid_edit: bool,
    notices: Vec<Notice>,
}

impl Keeper {
    pub fn new(
        storage: Rc<dyn Storage>,
        scene: SceneId,
        document: &mut dyn Document,
        origin: Origin,
    ) -> Self {
        let mut shelf = Shelf::new(storage, scene, document.version());
        let mut candidates = shelf.candidates().into_iter();
        let mut notices = Vec::new();
        let mut kind = Kind::Viewed;
        let mut opened = None;
        let mut is_another_windows = false;
        while origin == Origin::Stored
            && opened.is_none()
            && let Some(record) = candidates.next()
        {
            match shelf.load(record).and_then(|it| it.open_in(document).map(|()| it)) {
                Ok(snapshot) => {
                    is_another_windows = record.kind == Kind::Edited && !shelf.was_showing(record);
                    shelf.resume(record);
                    kind = record.kind;
                    opened = Some(snapshot);
                }
                Err(fault) => notices.push(pass_over(&shelf, record, &fault)),
            }
        }
        document.take_fresh_start(); // Setting a scene up sweeps nothing away.
        let present = Snapshot::of(scene, document, opened.as_ref());
        let mut keeper = Self {
            scene,
            stored: (origin == Origin::Stored).then(|| present.clone()),
            history: History::new(present),
            shelf,
            earlier: candidates.filter(|record| record.kind == Kind::Edited).rev().collect(),
            kind,
            effort: Effort::Worked,
            edits_in_history: document.edits(),
            edits_on_shelf: (origin == Origin::Stored).then(|| document.edits()),
            seconds_since_store: 0.0,
            seconds_to_rest: 0.0,
            warning: None,
            was_mid_edit: false,
            notices,
        };
        if is_another_windows {
            // That window would replace it at its next edit. Stored again, it is earlier work to both.
            keeper.store_again();
        }
        if origin == Origin::Link {
            keeper.forget_twins_of_present();
            if !keeper.earlier.is_empty() {
                keeper.notices.push(words::notice(words::OPENED_OVER_WORK));
            }
        }
        keeper
    }

    /// What there is to tell the user.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// Whether the work on show is the user's own, and not just a link's or the first view.
    pub fn is_edited(&self) -> bool {
        self.kind == Kind::Edited
    }

    pub fn can_undo(&self, document: &dyn Document) -> bool {
        self.history.previous().is_some()
            || !self.earlier.is_empty()
            || document.is_mid_edit() && document.edits() != self.edits_in_history
    }

    pub fn can_redo(&self) -> bool {
        self.history.next().is_some()
    }

    /// Call it after each frame, which took `seconds`. While `is_held`, as during a drag or typing,
    /// edits gather into one step. The end of the document's own edit still ends a step, as when a
    /// press stops a run.
    pub fn update(&mut self, document: &mut dyn Document, seconds: f64, is_held: bool) {
        let was_mid_edit = std::mem::replace(&mut self.was_mid_edit, document.is_mid_edit());
        if !is_held || was_mid_edit {
            self.end_step(document);
        }
        self.seconds_since_store += seconds;
        if let Some(warning) = &mut self.warning {
            warning.seconds_ago += seconds;
        }
        let is_settled = document.edits() == self.edits_in_history && self.warning.is_none();
        let interval = if is_settled { 0.0 } else { STORE_INTERVAL };
        if self.seconds_since_store >= self.seconds_to_rest.max(interval) {
            self.store(document);
        }
    }

    /// Makes the edits so far an undo step, unless the document is in the middle of one.
    pub fn end_step(&mut self, document: &mut dyn Document) {
        if !document.is_mid_edit() {
            self.catch_up(document);
        }
    }

    fn catch_up(&mut self, document: &mut dyn Document) {
        self.note_fresh_start(document);
        if document.edits() == self.edits_in_history {
            return;
        }
        let snapshot = Snapshot::of(self.scene, document, Some(self.history.present()));
        self.edits_in_history = document.edits();
        let has_changed = self.history.push(snapshot);
        self.effort = match self.effort {
            Effort::Starting => Effort::Untouched,
            _ if has_changed => Effort::Worked,
            effort => effort,
        };
        if has_changed && self.kind != Kind::Edited {
            self.kind = Kind::Edited;
            self.store_again();
        }
    }

    fn note_fresh_start(&mut self, document: &mut dyn Document) {
        if document.take_fresh_start() {
            if self.effort == Effort::Worked {
                self.keep_if_edited();
            }
            self.effort = Effort::Starting;
        }
    }

    /// Ends any edit that is under way, and returns the work.
    pub fn finish(&mut self, document: &mut dyn Document) -> &Snapshot {
        document.finish_edit();
        self.catch_up(document);
        self.history.present()
    }

    /// Stores the work now, if it has changed.
    pub fn store(&mut self, document: &mut dyn Document) {
        self.note_fresh_start(document);
        if self.edits_on_shelf == Some(document.edits()) {
            return;
        }
        let start = platform::clock();
        let snapshot = if document.edits() == self.edits_in_history {
            self.history.present().clone()
        } else {
            Snapshot::of(self.scene, document, Some(self.history.present()))
        };
        let is_stored = self.stored.as_ref() == Some(&snapshot);
        match if is_stored { Ok(()) } else { self.shelf.store(&snapshot, self.kind) } {
            Ok(()) => {
                self.stored = Some(snapshot);
                self.edits_on_shelf = Some(document.edits());
                self.warning = None;
            }
            Err(error) => self.warn(&error, document.edits()),
        }
        let cost = platform::clock() - start;
        self.seconds_to_rest = if cost > QUICK_STORE { cost * REST_FACTOR } else { 0.0 };
        self.seconds_since_store = 0.0;
    }

    fn warn(&mut self, error: &io::Error, edits: u64) {
        let is_due = |last: Warning| last.edits != edits && last.seconds_ago >= WARNING_INTERVAL;
        if self.warning.is_none_or(is_due) {
            self.warning = Some(Warning { edits, seconds_ago: 0.0 });
            self.notices.push(words::not_stored(error));
        }
    }

    /// Storage has failed after it seemed to succeed. The next edit tries again.
    pub fn note_late_failure(&mut self) {
        self.stored = None;
    }

    fn store_again(&mut self) {
        self.stored = None;
        self.edits_on_shelf = None;
    }

    /// Call it before other work may be put in the document, and `note_replaced` if it was.
    pub fn prepare_to_replace(&mut self, document: &mut dyn Document) {
        let kind = self.kind;
        self.catch_up(document);
        self.kind = kind; // A run that is cut short here was only watched.
        self.store(document);
    }

    /// Leaves the work that was replaced on the shelf, as well as in the history.
    pub fn note_replaced(&mut self, document: &mut dyn Document) {
        self.keep_if_edited();
        self.catch_up(document);
    }

    fn keep_if_edited(&mut self) {
        if self.is_edited() {
            self.shelf.keep_draft();
        }
    }

    /// Opens the work of a link or a file. Returns whether it could.
    pub fn open(&mut self, document: &mut dyn Document, snapshot: &Snapshot) -> bool {
        self.prepare_to_replace(document);
        let is_other = snapshot != self.history.present();
        let had_work = is_other && (self.is_edited() || !self.earlier.is_empty());
        if let Err(fault) = snapshot.open_in(document) {
            self.notices.push(words::not_opened(&fault));
            return false;
        }
        document.note_shared();
        self.note_replaced(document);
        self.kind = Kind::Viewed;
        self.notices.push(words::notice(if had_work {
            words::OPENED_OVER_WORK
        } else {
            words::OPENED
        }));
        true
    }

    /// Drops the next pieces of earlier work while they are the same as the work on show.
    fn forget_twins_of_present(&mut self) {
        while self.earlier.last().is_some_and(|record| record.holds(self.history.present())) {
            self.earlier.pop();
        }
    }

    pub fn undo(&mut self, document: &mut dyn Document) {
        self.finish(document);
        match self.history.previous().map(|previous| previous.open_in(document)) {
            Some(Ok(())) => {
                self.history.step_back();
                self.note_step(document);
            }
            Some(Err(fault)) => self.notices.push(words::not_opened(&fault)),
            None => self.open_earlier(document),
        }
    }

    fn open_earlier(&mut self, document: &mut dyn Document) {
        self.store(document);
        self.forget_twins_of_present();
        while let Some(record) = self.earlier.pop() {
            match self.shelf.load(record).and_then(|it| it.open_in(document).map(|()| it)) {
                Ok(snapshot) => {
                    self.keep_if_edited();
                    self.history.prepend(Snapshot::of(self.scene, document, Some(&snapshot)));
                    self.history.step_back();
                    self.note_step(document);
                    self.notices.push(words::notice(words::EARLIER_WORK));
                    return;
                }
                Err(Fault::Unavailable(_)) => {} // Another window has replaced it since.
                Err(fault) => self.notices.push(pass_over(&self.shelf, record, &fault)),
            }
        }
    }

    pub fn redo(&mut self, document: &mut dyn Document) {
        self.finish(document);
        match self.history.next().map(|next| next.open_in(document)) {
            Some(Ok(())) => {
                self.history.step_forward();
                self.note_step(document);
            }
            Some(Err(fault)) => self.notices.push(words::not_opened(&fault)),
            None => {}
        }
    }

    /// Notes that the document has just opened the history's present.
    fn note_step(&mut self, document: &dyn Document) {
        self.kind = Kind::Edited;
        self.effort = Effort::Worked;
        self.edits_in_history = document.edits();
        self.edits_on_shelf = None;
    }
}

/// Leaves a record that cannot be opened where nothing will remove it, and says so.
fn pass_over(shelf: &Shelf, record: Record, fault: &Fault) -> Notice {
    let may_open_later = matches!(fault, Fault::Newer | Fault::Unavailable(_));
    let aside = if may_open_later { None } else { shelf.set_aside(record).ok() };
    words::stored_work_not_opened(fault, aside.as_deref())
}
