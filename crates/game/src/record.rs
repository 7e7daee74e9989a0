//! A recorded run (playthrough) of the game, and its text.
//!
//! The text is `cavelight-run-2 seed=SEED date=DATE steps=STEPS`, a word for each action, and
//! `end=CHECKSUM`. The seed and the date are percent-encoded. An action is the steps since the one
//! before, and then `wHEADING`, `s` to stop, `l` for the lantern, `tX,Y`, `u` to use or `cTOOL`. The
//! checksum is the low 32 bits of `seed_from_text` of the words before it, with one space between them.

use std::fmt::{self, Write};

use cavelight_core::seed_from_text;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::{Action, OldRecord};

/// The version follows this.
const HEADER: &str = "cavelight-run-";
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-');
const CHECKSUM_DIGITS: usize = 8;

/// The longest run that can be read: an hour, at 120 steps a second.
pub const MAX_STEPS: u64 = 3600 * 120;

/// A run's seed and actions, from which it can be played again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The seed as the player typed it.
    pub seed: String,
    /// The day on which the run began, as `YYYY-MM-DD`, or empty. The rules never read it.
    pub date: String,
    /// How many steps the run has lasted.
    pub steps: u64,
    /// Each action, with the number of steps that came before it.
    pub actions: Vec<(u64, Action)>,
}

/// A run of any version.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Recording {
    /// Under today's rules.
    Current(Record),
    /// Under those of release 0.1.
    Old(OldRecord),
}

/// Why a text gave no run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordError {
    /// It has no run's header.
    NotARun,
    /// A later release wrote it.
    Newer,
    /// Its end is missing.
    CutShort,
    /// Something within it has been changed or lost.
    Damaged,
    /// It lasts over [`MAX_STEPS`].
    TooLong,
}

impl Recording {
    /// Returns whether `text` has the start of a run in it.
    #[must_use]
    pub fn is_in(text: &str) -> bool {
        from_header(text).is_some()
    }

    /// Reads the first run in `text`. Other text may stand before and after it, and quotation marks,
    /// such as a reply's `>`, between its words.
    ///
    /// # Errors
    /// If there is no run, or it cannot be read whole.
    pub fn find(text: &str) -> Result<Self, RecordError> {
        let is_in_word = |c: char| c.is_ascii_alphanumeric() || ",=%-".contains(c);
        let run = from_header(text).ok_or(RecordError::NotARun)?;
        let mut words = run.split(|c| !is_in_word(c)).filter(|word| !word.is_empty());
        match words.next().map(str::parse::<u64>) {
            Some(Ok(1)) => OldRecord::from_words(words).map(Self::Old),
            Some(Ok(2)) => Record::from_words(words).map(Self::Current),
            Some(Ok(3..)) => Err(RecordError::Newer),
            _ => Err(RecordError::Damaged),
        }
    }
}

/// The text from the version of its first run on.
fn from_header(text: &str) -> Option<&str> {
    text.match_indices(HEADER).map(|(at, _)| &text[at + HEADER.len()..]).find(|rest| {
        // A file's name, such as `cavelight-run-2.txt`, starts no run.
        let after_version = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        after_version.len() < rest.len()
            && after_version.chars().next().is_none_or(char::is_whitespace)
    })
}

impl Record {
    /// Returns the record of a run that has not begun, with no date.
    #[must_use]
    pub fn new(seed: &str) -> Self {
        Self { seed: seed.into(), date: String::new(), steps: 0, actions: Vec::new() }
    }

    fn from_words<'a>(words: impl Iterator<Item = &'a str> + Clone) -> Result<Self, RecordError> {
        let checksum = words.clone().find_map(|word| word.strip_prefix("end="));
        let checksum = checksum.and_then(|digits| digits.get(..CHECKSUM_DIGITS));
        let checksum = checksum.ok_or(RecordError::CutShort)?;
        let body = words.take_while(|word| !word.starts_with("end="));
        let record = Self::from_body(body).ok_or(RecordError::Damaged)?;
        if checksum != checksum_of(&record.body()) {
            return Err(RecordError::Damaged);
        }
        if record.steps > MAX_STEPS {
            return Err(RecordError::TooLong);
        }
        Ok(record)
    }

    fn from_body<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut field = |name: &str| {
            let value = percent_decode_str(words.next()?.strip_prefix(name)?);
            Some(value.decode_utf8().ok()?.into_owned())
        };
        let seed = field("seed=")?;
        let date = field("date=")?;
        let steps = field("steps=")?.parse().ok()?;
        let mut actions = Vec::new();
        let mut step = 0_u64;
        for word in words {
            let (wait, action) = word.split_at(word.find(char::is_alphabetic)?);
            step = step.checked_add(wait.parse().ok()?).filter(|&step| step <= steps)?;
            actions.push((step, parse_action(action)?));
        }
        Some(Self { seed, date, steps, actions })
    }

    /// The text before the checksum.
    fn body(&self) -> String {
        let seed = utf8_percent_encode(&self.seed, ENCODED);
        let date = utf8_percent_encode(&self.date, ENCODED);
        let mut text = format!("{HEADER}2 seed={seed} date={date} steps={}", self.steps);
        let mut last_step = 0;
        for &(step, action) in &self.actions {
            let wait = step - last_step;
            last_step = step;
            let written = match action {
                Action::Walk(heading) => write!(text, " {wait}w{heading}"),
                Action::Stop => write!(text, " {wait}s"),
                Action::Lantern => write!(text, " {wait}l"),
                Action::Throw(x, y) => write!(text, " {wait}t{x},{y}"),
                Action::Use => write!(text, " {wait}u"),
                Action::Choose(index) => write!(text, " {wait}c{index}"),
            };
            written.expect("a string takes any text");
        }
        text
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = self.body();
        write!(f, "{body} end={}", checksum_of(&body))
    }
}

fn checksum_of(body: &str) -> String {
    format!("{:0CHECKSUM_DIGITS$x}", seed_from_text(body) as u32)
}

fn parse_action(word: &str) -> Option<Action> {
    Some(match word.split_at(1) {
        ("w", heading) => Action::Walk(heading.parse().ok()?),
        ("s", "") => Action::Stop,
        ("l", "") => Action::Lantern,
        ("t", offset) => {
            let (x, y) = offset.split_once(',')?;
            Action::Throw(x.parse().ok()?, y.parse().ok()?)
        }
        ("u", "") => Action::Use,
        ("c", index) => Action::Choose(index.parse().ok()?),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Record {
        let actions = [
            Action::Walk(31),
            Action::Stop,
            Action::Lantern,
            Action::Throw(-30, 127),
            Action::Use,
            Action::Choose(1),
        ];
        let actions = (0..).step_by(7).zip(actions).collect();
        Record { seed: "용 *a_b* end=1".into(), date: "2026-12-25".into(), steps: 40, actions }
    }

    #[test]
    fn a_run_is_read_whatever_stands_round_it() {
        let text = sample().to_string();
        for wrapped in [
            text.clone(),
            format!("\u{feff}\"{text}\"\r\n"),
            format!("See cavelight-run-2.txt, or:\n```\n{text}\n```\nGood, no?"),
            format!("[12:01] “{text}”, 4,752 points"),
            format!("봐 봐:{text}입니다"),
            format!("> {}", text.replace(' ', "\r\n> ")),
            text.replace(' ', "\u{a0}"),
        ] {
            assert_eq!(Recording::find(&wrapped), Ok(Recording::Current(sample())), "{wrapped}");
        }
    }

    #[test]
    fn no_cut_and_no_lost_character_gives_another_run() {
        let text = sample().to_string();
        for at in HEADER.len() + 1..text.len() {
            assert_eq!(Recording::find(&text[..at]), Err(RecordError::CutShort), "{at}");
            assert!(Recording::find(&[&text[..at], &text[at + 1..]].concat()).is_err(), "{at}");
        }
    }

    #[test]
    fn each_refusal_names_its_cause() {
        let long = Record { steps: MAX_STEPS + 1, ..sample() }.to_string();
        for (text, error) in [
            ("hello", RecordError::NotARun),
            ("cavelight-run-3 seed=1", RecordError::Newer),
            (&sample().to_string().replace("w31", "w30"), RecordError::Damaged),
            (&long, RecordError::TooLong),
            ("cavelight-run-1 2 432001", RecordError::TooLong),
            ("cavelight-run-1 2 9 0,w,5", RecordError::CutShort),
        ] {
            assert_eq!(Recording::find(text), Err(error), "{text}");
        }
    }
}
