//! What is kept between visits: settings and the best scores.

use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;
const MOST_SCORES: usize = 5;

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
    /// The deepest reached, from 1.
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
        let text = cavelight_io::decode_text(bytes);
        match serde_json::from_str::<Head>(&text).map(|head| head.version.cmp(&VERSION.into())) {
            Ok(std::cmp::Ordering::Equal) => {
                serde_json::from_str(&text).map_err(|_| Unreadable::Damaged)
            }
            Ok(std::cmp::Ordering::Greater) => Err(Unreadable::Newer),
            _ => Err(Unreadable::Damaged),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(&Self { version: VERSION, ..self.clone() }).unwrap_or_default()
    }

    /// Takes in the scores that another window has saved.
    pub fn merge(&mut self, other: Self) {
        for score in other.best {
            if !self.best.contains(&score) {
                self.add(score);
            }
        }
    }

    /// Returns its place among the best, from 0, if it has one.
    pub fn add(&mut self, score: Score) -> Option<usize> {
        let place = self.best.iter().take_while(|old| old.score >= score.score).count();
        (place < MOST_SCORES && score.score > 0).then(|| {
            self.best.insert(place, score);
            self.best.truncate(MOST_SCORES);
            place
        })
    }
}
