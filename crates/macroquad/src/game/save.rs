//! The game's save, as JSON: the settings and the best scores.
//!
//! Version 1 has one list of scores, under the rules of release 0.1 and with no dates. Version 2 keeps
//! that list apart, as `old_best`, since its points cannot be compared with today's.

use serde::{Deserialize, Serialize};

const VERSION: u32 = 2;
const MAX_SCORES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Save {
    version: u32,
    pub muted: bool,
    /// `en` or `ko`, once one has been chosen.
    pub language: Option<String>,
    /// Until it has been chosen, the system's setting holds.
    pub reduced_motion: Option<bool>,
    /// The highest first.
    pub best: Vec<Score>,
    #[serde(default)]
    pub old_best: Vec<Score>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub score: u32,
    pub seconds: u32,
    pub seed: String,
    /// The deepest level reached, counting from 1.
    pub floor: u32,
    pub won: bool,
    /// `YYYY-MM-DD` in UTC, or empty if that is not known.
    #[serde(default)]
    pub date: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unreadable {
    Damaged,
    /// A later version wrote it.
    Newer,
}

impl Save {
    pub fn read(bytes: &[u8]) -> Result<Self, Unreadable> {
        #[derive(Deserialize)]
        struct Head {
            version: u64,
        }
        let text = cavelight_core::decode_text(bytes);
        let head: Head = serde_json::from_str(&text).map_err(|_| Unreadable::Damaged)?;
        let whole = || serde_json::from_str::<Self>(&text).map_err(|_| Unreadable::Damaged);
        match head.version {
            0 => Err(Unreadable::Damaged),
            1 => whole().map(Self::into_version_2),
            2 => whole(),
            _ => Err(Unreadable::Newer),
        }
    }

    fn into_version_2(self) -> Self {
        Self { version: VERSION, old_best: self.best, best: Vec::new(), ..self }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&Self { version: VERSION, ..self.clone() }).unwrap_or_default()
    }

    /// Adds the scores from `other`, which another window or tab may have saved, skipping duplicates.
    pub fn merge(&mut self, other: Self) {
        for (list, scores) in [(&mut self.best, other.best), (&mut self.old_best, other.old_best)] {
            for score in scores {
                insert(list, score);
            }
        }
    }

    /// Adds a score if it is among the best and not there yet, and then returns its rank, from 0.
    pub fn add(&mut self, score: Score) -> Option<usize> {
        insert(&mut self.best, score)
    }
}

fn insert(list: &mut Vec<Score>, score: Score) -> Option<usize> {
    if let Some(rank) = list.iter().position(|old| *old == score) {
        return Some(rank);
    }
    let rank = list.iter().take_while(|old| old.score >= score.score).count();
    if rank >= MAX_SCORES || score.score == 0 {
        return None;
    }
    list.insert(rank, score);
    list.truncate(MAX_SCORES);
    Some(rank)
}
