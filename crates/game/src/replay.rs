//! Plays a recorded run again, a step at a time.

use crate::{Game, Phase, Record};

/// A place in a recorded run.
pub struct Replay {
    record: Record,
    /// How many of the record's actions have been done.
    actions_done: usize,
}

impl Replay {
    /// Returns a replay at its start, and the game for it to move on.
    #[must_use]
    pub fn start(record: Record) -> (Self, Game) {
        let blank = Record { date: record.date.clone(), ..Record::new(&record.seed) };
        (Self { record, actions_done: 0 }, Game::new(blank))
    }

    /// Returns the whole run.
    #[must_use]
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Returns how much of the run `game` has played, from 0 to 1.
    #[must_use]
    pub fn progress(&self, game: &Game) -> f64 {
        game.record.steps as f64 / self.record.steps.max(1) as f64
    }

    /// Does the actions that are due, and then one step. Returns `false` if no step is left.
    pub fn advance(&mut self, game: &mut Game) -> bool {
        while let Some(&(due, action)) = self.record.actions.get(self.actions_done)
            && due <= game.record.steps
        {
            game.apply(action);
            self.actions_done += 1;
        }
        let is_waiting = game.is_over() || matches!(game.phase, Phase::Choosing(_));
        if is_waiting || game.record.steps >= self.record.steps {
            return false;
        }
        game.tick();
        true
    }
}

impl Record {
    /// Plays the run again, and returns the game as it stood at the end.
    #[must_use]
    pub fn replay(&self) -> Game {
        let (mut replay, mut game) = Replay::start(self.clone());
        while replay.advance(&mut game) {
            game.happenings.clear();
        }
        game.happenings.clear();
        game
    }
}
