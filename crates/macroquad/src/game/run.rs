//! A run as a document: its recorded text, from which it is played again up to where it stood. The
//! work is `null` when there is no run.

use cavelight_core::seed_from_text;
use cavelight_game::{MAX_STEPS, Record, Recording};
use serde::{Deserialize, Serialize};

use super::model::{Action, Model, Screen};
use crate::document::{Document, Work};

/// A run as it is stored. Version 1 has no `shared`, and only records under the rules of release 0.1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    /// The seed as the user typed it.
    pub seed: String,
    pub record: String,
    /// Whether it can earn a place among the best.
    #[serde(rename = "scored")]
    pub is_scored: bool,
    #[serde(rename = "over")]
    pub is_over: bool,
    /// Whether it was pasted or came by a link, and so is to be watched.
    #[serde(rename = "shared", default, skip_serializing_if = "std::ops::Not::not")]
    pub is_shared: bool,
}

impl Run {
    /// A run that is neither scored nor shared. One of over an hour is kept as it stood then.
    pub fn of(record: &Record, is_over: bool) -> Self {
        let mut kept = record.clone();
        kept.steps = kept.steps.min(MAX_STEPS);
        kept.actions.retain(|&(step, _)| step <= MAX_STEPS);
        Self {
            is_over: is_over && kept.steps == record.steps,
            record: kept.to_string(),
            seed: kept.seed,
            is_scored: false,
            is_shared: false,
        }
    }

    fn check(&self) -> Result<(), &'static str> {
        let is_of_seed = match Recording::find(&self.record) {
            Ok(Recording::Current(record)) => record.seed == self.seed,
            Ok(Recording::Old(record)) => record.seed == seed_from_text(&self.seed),
            Err(_) => return Err("record is not a recorded run"),
        };
        if is_of_seed { Ok(()) } else { Err("record is of another seed") }
    }
}

impl Document for Model {
    fn version(&self) -> u32 {
        2
    }

    fn edits(&self) -> u64 {
        self.edits
    }

    /// A run's start is a step of its own, and so is the play from one pause to the next.
    fn is_mid_edit(&self) -> bool {
        self.screen == Screen::Running && !self.game.is_over() && self.game.record.steps > 0
    }

    fn finish_edit(&mut self) {
        self.apply(Action::Pause);
    }

    fn take_fresh_start(&mut self) -> bool {
        std::mem::take(&mut self.is_fresh_start)
    }

    fn note_shared(&mut self) {
        self.watch_waiting_run();
    }

    fn work(&mut self) -> Work {
        Work::of(&self.run(), Vec::new())
    }

    /// The run waits on the title, since playing it again takes a moment.
    fn open(&mut self, work: &Work) -> Result<(), String> {
        let run: Option<Run> = work.parse()?;
        run.as_ref().map_or(Ok(()), Run::check)?;
        self.show_title(run);
        Ok(())
    }
}
