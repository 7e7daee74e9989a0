//! Opening a file or pasted text, and saying how it went.

use std::io::ErrorKind;

use cavelight_core::{Pattern, PatternError, PatternErrorKind as Kind};

use super::boards::MOST_CELLS;
use super::model::Model;
use super::words;
use crate::words::{Language, Notice, grouped};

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
    if let Some(board) =
        pattern.topology().bounds().filter(|board| board.width * board.height > MOST_CELLS)
    {
        return refuse(&|l| {
            words::BOARD_TOO_LARGE.fill(l, &[&board.width, &board.height, &grouped(MOST_CELLS)])
        });
    }
    match model.open(&pattern) {
        Ok(()) => Notice::new(|language| {
            let title = format!("{:.60}", pattern.name().unwrap_or(name(language)));
            words::OPENED.fill(language, &[&title, &grouped(pattern.population()), &pattern.rule()])
        }),
        Err(error) => refuse(&|language| words::life_error(error, language)),
    }
}

/// The core's errors are in English. This gives the same in Korean.
fn explain(error: &PatternError, language: Language) -> String {
    if language == Language::English {
        return error.to_string();
    }
    let cause = words::korean_cause(error.kind()).unwrap_or_else(|| Kind::to_string(error.kind()));
    error.place().map_or(cause.clone(), |(line, column)| words::korean_place(line, column) + &cause)
}
