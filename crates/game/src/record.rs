//! A recorded run (playthrough) of the game: its seed and actions, their text format, and replaying
//! it.
//!
//! The text is `cavelight-run-1 SEED STEPS`, and then a word for each action: `STEP,w,X,Y` for a
//! walk, `STEP,t,X,Y` for a throw and `STEP,l` for the lantern.

use std::fmt;

use crate::{Action, Game};

const HEADER: &str = "cavelight-run-1";
/// The longest run that `parse` accepts: an hour, at 120 steps a second.
const MAX_STEPS: u64 = 3600 * 120;

/// A run's seed and actions, from which it can be played again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The seed of the cave.
    pub seed: u64,
    /// How many steps the run has lasted.
    pub steps: u64,
    /// Each action, with the number of steps that came before it.
    pub actions: Vec<(u64, Action)>,
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{HEADER} {} {}", self.seed, self.steps)?;
        for &(step, action) in &self.actions {
            match action {
                Action::Walk(x, y) => write!(f, " {step},w,{x},{y}")?,
                Action::Throw(x, y) => write!(f, " {step},t,{x},{y}")?,
                Action::Lantern => write!(f, " {step},l")?,
            }
        }
        Ok(())
    }
}

impl Record {
    /// Returns the record of a run that has not begun.
    #[must_use]
    pub fn new(seed: u64) -> Self {
        Self { seed, steps: 0, actions: Vec::new() }
    }

    /// Reads the text that `Display` writes. Returns `None` for any other, and for over an hour of play.
    #[must_use]
    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.trim_start().strip_prefix(HEADER)?.split_whitespace();
        let seed = words.next()?.parse().ok()?;
        let steps = words.next()?.parse().ok()?;
        if steps > MAX_STEPS {
            return None;
        }
        let actions = words.map(parse_action).collect::<Option<_>>()?;
        Some(Self { seed, steps, actions })
    }

    /// Plays the run again, and returns the game as it stood at the end.
    #[must_use]
    pub fn replay(&self) -> Game {
        let mut game = Game::new(self.seed);
        let mut actions = self.actions.iter().peekable();
        for step in 0..=self.steps {
            while let Some(&(_, action)) = actions.next_if(|(due, _)| *due <= step) {
                game.apply(action);
            }
            if step < self.steps {
                game.tick();
            }
            game.events.clear();
        }
        game
    }
}

fn parse_action(word: &str) -> Option<(u64, Action)> {
    let (step, rest) = word.split_once(',')?;
    let fields: Vec<_> = rest.split(',').collect();
    let action = match fields[..] {
        ["l"] => Action::Lantern,
        ["w", x, y] => Action::Walk(x.parse().ok()?, y.parse().ok()?),
        ["t", x, y] => Action::Throw(x.parse().ok()?, y.parse().ok()?),
        _ => return None,
    };
    Some((step.parse().ok()?, action))
}
