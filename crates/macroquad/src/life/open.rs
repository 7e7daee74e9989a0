//! Opens a pattern file or pasted text in the Life scene, and builds the success or error message for
//! the user, in English and Korean.

use std::io::ErrorKind;

use cavelight_core::{Pattern, PatternError, PatternErrorKind as Kind};

use super::boards::MAX_CELLS;
use super::model::Model;
use super::words;
use crate::words::{Language, Notice, grouped};

/// A notice quotes this many characters of a pattern's name.
const MAX_TITLE_LENGTH: usize = 60;

/// The board is left as it was unless the whole pattern can be opened.
pub fn open(model: &mut Model, file: Option<&str>, bytes: &[u8]) -> Notice {
    let name = |language| file.unwrap_or(words::PASTED.say(language));
    let refuse = |cause: &dyn Fn(Language) -> String| {
        Notice::error(|language| {
            words::NOT_OPENED.fill(language, &[&name(language), &cause(language)])
        })
    };
    let pattern = match cavelight_io::read_input(bytes).map(|bytes| Pattern::from_bytes(&bytes)) {
        Ok(Ok(pattern)) => pattern,
        Ok(Err(error)) => return refuse(&|language| explain(&error, language)),
        Err(error) if error.kind() == ErrorKind::FileTooLarge => {
            return refuse(&|l| words::FILE_TOO_LARGE.say(l).into());
        }
        Err(_) => return refuse(&|language| words::BAD_GZIP.say(language).into()),
    };
    if let Some(board) = pattern.topology().bounds()
        && board.width * board.height > MAX_CELLS
    {
        return refuse(&|l| {
            words::BOARD_TOO_LARGE.fill(l, &[&board.width, &board.height, &grouped(MAX_CELLS)])
        });
    }
    match model.open(&pattern) {
        Ok(()) => Notice::new(|language| {
            let title = format!("{:.MAX_TITLE_LENGTH$}", pattern.name().unwrap_or(name(language)));
            words::OPENED.fill(language, &[&title, &grouped(pattern.population()), &pattern.rule()])
        }),
        Err(error) => refuse(&|language| words::life_error(error, language)),
    }
}

/// Describes a parse error in `language`. `cavelight_core` has only English, so Korean is added here.
fn explain(error: &PatternError, language: Language) -> String {
    if language == Language::English {
        return error.to_string();
    }
    let cause = words::korean_cause(error.kind()).unwrap_or_else(|| Kind::to_string(error.kind()));
    match error.place() {
        Some((line, column)) => words::korean_place(line, column) + &cause,
        None => cause,
    }
}
