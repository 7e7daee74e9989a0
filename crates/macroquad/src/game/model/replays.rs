//! Recorded runs in the front end. The player's own is played again unseen, to be continued. A shared
//! one is watched. One from release 0.1 is only told.

use cavelight_game::{Game, RecordError, Recording, Replay, Theme};

use super::{Action, Model, Page, Screen};
use crate::game::effects::Effects;
use crate::game::run::Run;

const FASTEST: u32 = 8;

/// A run that is being played again.
pub struct Playback {
    replay: Replay,
    purpose: Purpose,
    /// How many steps it takes in each of the app's.
    pub speed: u32,
    pub is_stopped: bool,
}

enum Purpose {
    /// To continue it. It has a game of its own until it has caught up.
    Continuing(Box<Game>),
    Watching,
    /// To watch it from the floor after this one.
    Skipping(Theme),
}

/// Why a pasted run was not opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    Unreadable(RecordError),
    /// It would end a run of the player's own.
    StillPlaying,
}

impl Model {
    /// How much of the run has been played again, from 0 to 1.
    pub fn playback_progress(&self) -> Option<f64> {
        let playback = self.playback.as_ref()?;
        Some(match &playback.purpose {
            Purpose::Continuing(game) => playback.replay.progress(game),
            Purpose::Watching | Purpose::Skipping(_) => playback.replay.progress(&self.game),
        })
    }

    /// Opens the run in `text` as someone else's. It earns no place among the best.
    pub fn open_shared(&mut self, text: &str) -> Result<(), Refusal> {
        let recording = Recording::find(text).map_err(Refusal::Unreadable)?;
        if self.is_players_run && !self.game.is_over() {
            return Err(Refusal::StillPlaying);
        }
        match recording {
            Recording::Current(record) => {
                self.show_title(Some(Run::of(&record, false)));
                self.watch_waiting_run();
            }
            Recording::Old(record) => {
                let ending = record.ending().map_err(Refusal::Unreadable)?;
                self.show_title(Some(Run {
                    seed: record.seed.to_string(),
                    record: text.into(),
                    is_scored: false,
                    is_over: true,
                    is_shared: true,
                }));
                self.page = Page::OldRun(Ok(ending));
            }
        }
        Ok(())
    }

    /// Treats the run that waits on the title as someone else's, and starts to play it back.
    pub fn watch_waiting_run(&mut self) {
        if let Some(run) = &mut self.waiting {
            run.is_shared = true;
            run.is_scored = false;
            self.apply(Action::Continue);
        }
    }

    pub(super) fn open_waiting_run(&mut self) {
        let is_loading = self.screen == Screen::Title && self.playback.is_some();
        let is_own_run_open = matches!(self.screen, Screen::Running | Screen::Paused);
        let Some(run) = self.waiting.as_ref().filter(|_| !is_loading && !is_own_run_open) else {
            return;
        };
        match Recording::find(&run.record) {
            Ok(Recording::Current(record)) => {
                let (replay, game) = Replay::start(record);
                let purpose = if run.is_shared {
                    self.begin(game, Screen::Watching);
                    Purpose::Watching
                } else {
                    Purpose::Continuing(Box::new(game))
                };
                self.playback = Some(Playback { replay, purpose, speed: 1, is_stopped: false });
            }
            Ok(Recording::Old(record)) => self.page = Page::OldRun(record.ending()),
            Err(error) => self.page = Page::OldRun(Err(error)),
        }
    }

    /// Plays what is to go unseen: at least one step, and more while `has_time`.
    pub fn catch_up(&mut self, has_time: impl Fn() -> bool) {
        while self.skip_step() && has_time() {}
    }

    /// Plays one step unseen. Returns whether there are more.
    fn skip_step(&mut self) -> bool {
        let Some(Playback { replay, purpose, .. }) = &mut self.playback else { return false };
        match purpose {
            Purpose::Watching => return false,
            Purpose::Continuing(game) => {
                let has_more = replay.advance(game);
                game.happenings.clear();
                if has_more {
                    return true;
                }
                self.enter_continued_run();
            }
            Purpose::Skipping(floor) => {
                self.game.happenings.clear();
                if replay.advance(&mut self.game) && self.game.floor.theme == *floor {
                    return true;
                }
                *purpose = Purpose::Watching;
                self.effects = Effects::new(&self.game);
            }
        }
        false
    }

    fn enter_continued_run(&mut self) {
        if let Some(Playback { purpose: Purpose::Continuing(game), .. }) = self.playback.take()
            && let Some(run) = self.waiting.take()
        {
            let screen = if game.is_over() { Screen::Running } else { Screen::Paused };
            self.begin(*game, screen);
            self.is_players_run = run.is_scored;
        }
    }

    pub(super) fn tick_playback(&mut self) {
        let Some(&Playback { purpose: Purpose::Watching, speed, is_stopped, .. }) =
            self.playback.as_ref()
        else {
            return;
        };
        if self.game.is_over() {
            self.game.tick();
            self.react(true);
            return;
        }
        for _ in 0..if is_stopped { 0 } else { speed } {
            if let Some(playback) = &mut self.playback {
                playback.is_stopped = !playback.replay.advance(&mut self.game);
            }
            self.react(speed == 1);
        }
    }

    pub(super) fn control_playback(&mut self, action: &Action) {
        let is_watching = self.screen == Screen::Watching;
        let Some(playback) = self.playback.as_mut().filter(|_| is_watching) else { return };
        match action {
            Action::TogglePlayback => playback.is_stopped = !playback.is_stopped,
            Action::ChangeSpeed if playback.speed == FASTEST => playback.speed = 1,
            Action::ChangeSpeed => playback.speed *= 2,
            Action::SkipFloor => playback.purpose = Purpose::Skipping(self.game.floor.theme),
            Action::TakeOver if !self.game.is_over() => {
                self.playback = None;
                self.waiting = None;
                self.screen = Screen::Paused;
                self.is_fresh_start = true;
            }
            _ => {}
        }
    }
}
