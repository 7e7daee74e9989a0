//! A run as text, from which it can be played again.

use std::fmt;

use cavelight_core::seed_from_text;

use super::{Action, Game};

const HEAD: &str = "cavelight-run-1";
/// An hour.
const MOST_STEPS: u64 = 3600 * 120;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub seed: u64,
    pub steps: u64,
    /// Each after the number of steps that came before it.
    pub actions: Vec<(u64, Action)>,
}

/// The head, the seed and the steps, and then a word for each action.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{HEAD} {} {}", self.seed, self.steps)?;
        self.actions.iter().try_for_each(|&(step, action)| match action {
            Action::Walk(x, y) => write!(f, " {step},w,{x},{y}"),
            Action::Throw(x, y) => write!(f, " {step},t,{x},{y}"),
            Action::Lantern => write!(f, " {step},l"),
        })
    }
}

impl Record {
    pub fn new(seed: u64) -> Self {
        Self { seed, steps: 0, actions: Vec::new() }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.trim_start().strip_prefix(HEAD)?.split_whitespace();
        let (seed, steps) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
        let action = |word: &str| match word.split(',').collect::<Vec<_>>()[..] {
            [step, "l"] => Some((step.parse().ok()?, Action::Lantern)),
            [step, kind @ ("w" | "t"), x, y] => {
                let make = if kind == "w" { Action::Walk } else { Action::Throw };
                Some((step.parse().ok()?, make(x.parse().ok()?, y.parse().ok()?)))
            }
            _ => None,
        };
        (steps <= MOST_STEPS).then_some(Self {
            seed,
            steps,
            actions: words.map(action).collect::<Option<_>>()?,
        })
    }

    pub fn replay(&self) -> Game {
        let (mut game, mut actions) = (Game::new(self.seed), self.actions.iter().peekable());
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

impl Game {
    /// One line that differs if anything of the state does.
    pub fn digest(&self) -> String {
        let floor = &self.floor;
        let bodies: Vec<_> =
            floor.guards.iter().map(|guard| (guard.at, guard.facing, guard.alarm)).collect();
        let state = format!(
            "{:?} {bodies:?} {}{}{}",
            self.thief.at,
            floor.walls,
            floor.moss.cells(),
            floor.explored
        );
        let Self { phase, lives, score, .. } = self;
        format!(
            "{phase:?} on floor {} with {lives} lives and {score} points, {:016x}",
            floor.depth + 1,
            seed_from_text(&state)
        )
    }
}
