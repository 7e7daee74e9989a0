//! The game's save, as JSON: the settings and the best scores.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MAX_SCORES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Save {
    version: u32,
    pub muted: bool,
    /// `en` or `ko`, once one has been chosen.
    pub language: Option<String>,
    /// The highest first.
    pub best: Vec<Score>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub score: u32,
    pub seconds: u32,
    pub seed: String,
    /// The deepest level reached, counting from 1.
    pub floor: u32,
    pub won: bool,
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
        match head.version.cmp(&VERSION.into()) {
            Ordering::Equal => serde_json::from_str(&text).map_err(|_| Unreadable::Damaged),
            Ordering::Greater => Err(Unreadable::Newer),
            Ordering::Less => Err(Unreadable::Damaged),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&Self { version: VERSION, ..self.clone() }).unwrap_or_default()
    }

    /// Adds the scores from `other`, which another window or tab may have saved, skipping duplicates.
    pub fn merge(&mut self, other: Self) {
        for score in other.best {
            if !self.best.contains(&score) {
                self.add(score);
            }
        }
    }

    /// Adds a score if it is among the best, and then returns its rank, from 0.
    pub fn add(&mut self, score: Score) -> Option<usize> {
        let rank = self.best.iter().take_while(|old| old.score >= score.score).count();
        if rank >= MAX_SCORES || score.score == 0 {
            return None;
        }
        self.best.insert(rank, score);
        self.best.truncate(MAX_SCORES);
        Some(rank)
    }
}
