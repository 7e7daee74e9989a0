//! Reads a run that release 0.1 recorded, and tells how it ended.

use super::{Action, Game, Phase, TICK};
use crate::{MAX_STEPS, RecordError};

/// A run under the rules of release 0.1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OldRecord {
    /// The seed of its cave.
    pub seed: u64,
    steps: u64,
    /// Each action, with the number of steps that came before it.
    actions: Vec<(u64, Action)>,
}

/// Where a run under the rules of release 0.1 stood at its last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OldEnding {
    /// Whether it was won or lost, rather than left unfinished.
    pub is_over: bool,
    /// Whether it was won.
    pub is_won: bool,
    /// The floor that it reached, from 1.
    pub floor: u32,
    /// Its points.
    pub score: u32,
    /// How long it lasted.
    pub seconds: u32,
}

impl OldRecord {
    /// Reads the words after the header, as far as the first that does not start like an action.
    pub(crate) fn from_words<'a>(
        mut words: impl Iterator<Item = &'a str>,
    ) -> Result<Self, RecordError> {
        let mut number = || words.next()?.trim_end_matches(',').parse().ok();
        let seed = number().ok_or(RecordError::CutShort)?;
        let steps = number().ok_or(RecordError::CutShort)?;
        if steps > MAX_STEPS {
            return Err(RecordError::TooLong);
        }
        let starts_like_action = |word: &&str| {
            let (step, rest) = word.split_once(',').unwrap_or_default();
            step.parse::<u64>().is_ok() && rest.starts_with(['w', 't', 'l'])
        };
        let actions = words.take_while(starts_like_action).map(parse_action).collect::<Option<_>>();
        Ok(Self { seed, steps, actions: actions.ok_or(RecordError::CutShort)? })
    }

    /// Plays the whole run.
    ///
    /// # Errors
    /// If the run ends before its last step, or an action does nothing. Its text has no checksum, and
    /// those are the signs that some of it is missing.
    pub fn ending(&self) -> Result<OldEnding, RecordError> {
        let game = self.replay()?;
        Ok(OldEnding {
            is_over: game.is_over(),
            is_won: game.phase == Phase::Won,
            floor: game.floor.depth as u32 + 1,
            score: game.score,
            seconds: (game.steps as f64 * TICK) as u32,
        })
    }

    fn replay(&self) -> Result<Game, RecordError> {
        let mut game = Game::new(self.seed);
        let mut actions = self.actions.iter().peekable();
        loop {
            while let Some(&(_, action)) = actions.next_if(|(due, _)| *due <= game.steps) {
                if !game.apply(action) {
                    return Err(RecordError::Damaged);
                }
            }
            if game.steps == self.steps {
                return Ok(game);
            }
            if game.is_over() {
                return Err(RecordError::CutShort);
            }
            game.tick();
        }
    }
}

fn parse_action(word: &str) -> Option<(u64, Action)> {
    let (step, rest) = word.trim_end_matches(',').split_once(',')?;
    let fields: Vec<_> = rest.split(',').collect();
    let action = match fields[..] {
        ["l"] => Action::Lantern,
        ["w", x, y] => Action::Walk(x.parse().ok()?, y.parse().ok()?),
        ["t", x, y] => Action::Throw(x.parse().ok()?, y.parse().ok()?),
        _ => return None,
    };
    Some((step.parse().ok()?, action))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Recording;

    const RELEASED: &str = include_str!("../../../../xtask/compat/0.1/files/run.txt");

    fn read(text: &str) -> OldRecord {
        match Recording::find(text) {
            Ok(Recording::Old(record)) => record,
            other => panic!("{other:?}"),
        }
    }

    /// The ending, with a checksum of the walls, the moss, and where everyone stands.
    fn describe(text: &str) -> String {
        let Game { phase, floor, thief, lives, score, steps, .. } = read(text).replay().unwrap();
        let guards: Vec<_> = floor.guards.iter().map(|it| (it.at, it.facing, it.alarm)).collect();
        let state = format!("{:?} {guards:?} {}{}", thief.at, floor.walls, floor.moss.cells());
        let checksum = cavelight_core::seed_from_text(&state);
        format!("{phase:?} {} {lives} {score} {steps} {checksum:016x}", floor.depth + 1)
    }

    #[test]
    fn runs_end_as_they_did_in_release_0_1() {
        assert_eq!(describe(RELEASED), "Won 5 3 4752 46884 c65063907d49d48e");
        let lost = include_str!("../../runs/lost-v1.txt");
        assert_eq!(describe(lost), "Lost 3 0 1546 12721 4e8d44823f829350");
    }

    #[test]
    fn chat_round_a_run_does_no_harm() {
        let quoted = RELEASED.trim().replace('\n', "\r\n> ");
        assert_eq!(read(&format!("Look:\n> “{quoted}”, 4,752 points!")), read(RELEASED));
    }

    #[test]
    fn a_run_that_is_cut_short_gets_no_other_ending() {
        for lines in [2, 30] {
            let start = RELEASED.lines().take(lines).collect::<Vec<_>>().join("\n");
            let ending = read(&start).ending();
            assert!(!ending.is_ok_and(|ending| ending.is_over), "{ending:?}");
        }
    }
}
