//! Bytes into text, and text into lines.

use alloc::borrow::Cow;
use alloc::string::String;

use crate::life::{PatternError, PatternErrorKind};

/// The text of a file in UTF-8 or UTF-16. Bytes that are not UTF-8 are read as Latin-1.
pub(in crate::life) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let unit = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => return str::from_utf8(bytes).map_or_else(|_| mixed(bytes).into(), Cow::Borrowed),
    };
    let units = bytes.chunks_exact(2).map(|pair| unit([pair[0], pair[1]]));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn mixed(bytes: &[u8]) -> String {
    let chunks = bytes.utf8_chunks();
    chunks
        .flat_map(|c| c.valid().chars().chain(c.invalid().iter().map(|&b| char::from(b))))
        .collect()
}

/// One line, without the blanks at its ends.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    /// From 1.
    number: usize,
    /// The number of blanks that stood before `text`.
    pub(super) indent: usize,
}

impl Line<'_> {
    /// An error at the character of this index.
    pub(super) fn error_at(self, index: usize, kind: PatternErrorKind) -> PatternError {
        kind.at(self.number, self.indent + index + 1)
    }

    /// An error in the line as a whole.
    pub(super) fn error(self, kind: PatternErrorKind) -> PatternError {
        self.error_at(0, kind)
    }
}

/// The lines of `text`, which may end in LF, CRLF or CR.
pub(super) fn lines(text: &str) -> Lines<'_> {
    Lines { rest: text.trim_start_matches('\u{feff}'), number: 0 }
}

#[derive(Clone)]
pub(super) struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    #[inline(never)] // It has many callers, and WebAssembly needs to be small.
    fn next(&mut self) -> Option<Line<'a>> {
        let rest = Some(self.rest).filter(|rest| !rest.is_empty())?;
        let end = rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
        let (line, rest) = rest.split_at(end.unwrap_or(rest.len()));
        self.rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default();
        self.number += 1;
        let number = self.number;
        if line.is_empty() {
            return Some(Line { text: line, number, indent: 0 });
        }
        // Old DOS editors end a file with Ctrl-Z; web pages leave zero-width characters.
        let blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}');
        // Mail and forums put their own marks round a pattern.
        let start = line.trim_start_matches(|c| blank(c) || c == '>');
        let start = after(start, "[code]").unwrap_or(start).trim_start_matches(blank);
        let text = start.trim_end_matches(blank);
        let text = text.strip_suffix("[/code]").unwrap_or(text).trim_end_matches(blank);
        Some(Line { text, number, indent: line[..line.len() - start.len()].chars().count() })
    }
}

/// `text` after `prefix`, which may be in any letter case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// A note's first letter, in upper case, and the rest of it.
pub(super) fn tagged(note: &str) -> (u8, &str) {
    note.get(1..).map_or((0, note), |rest| (note.as_bytes()[0].to_ascii_uppercase(), rest))
}

/// A whole number of any length. One that is too long for `i128` comes out as its limit.
pub(super) fn integer(text: &str) -> Option<i128> {
    let text = text.trim();
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
        .then(|| text.parse().unwrap_or(i128::MAX))
}

/// Two whole numbers, with blanks or a comma between them.
pub(super) fn pair(text: &str) -> Option<(i128, i128)> {
    let text = text.trim();
    let (x, y) = text.split_once(',').or_else(|| text.split_once(char::is_whitespace))?;
    Some((integer(x)?, integer(y)?))
}

/// The rule in a note such as `r 23/3`, from a line that began with `#`.
pub(super) fn noted_rule(note: &str) -> Option<&str> {
    let rule = after(note, "r")?;
    let is_one_word = rule.starts_with(' ') && !rule.trim().contains(' ');
    (pair(rule).is_none() && (is_one_word || rule.parse::<crate::Rule>().is_ok())).then_some(rule)
}
