//! Run-length encoding: `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`.

use super::draft::Draft;
use super::text::{Line, after, integer, lines, noted_rule, pair, tagged};
use crate::life::{PatternError, PatternErrorKind};

/// Whether `text` begins like the line `x = 3, y = 3`.
pub(super) fn is_header(text: &str) -> bool {
    after(text, "x").is_some_and(|rest| rest.trim_start().starts_with('='))
}

/// Whether `text` could be a line of runs.
pub(super) fn is_body(text: &str) -> bool {
    let runs = text.split('!').next().unwrap_or_default();
    runs.contains(['o', 'A', '$'])
        && runs.chars().all(|c| "bo.A$ ".contains(c) || c.is_ascii_digit())
}

/// With `has_header`, any prose before the header is a comment, as in text copied from a forum.
pub(super) fn read(text: &str, has_header: bool, draft: &mut Draft) -> Result<(), PatternError> {
    let mut cursor = Cursor::default();
    let mut awaits_header = has_header;
    for line in lines(text).filter(|line| !line.text.is_empty()) {
        if cursor.ended {
            draft.comment(
                ["#C", "#c", "#D"]
                    .iter()
                    .find_map(|mark| line.text.strip_prefix(mark))
                    .unwrap_or(line.text),
            );
        } else if let Some(note) = line.text.strip_prefix('#') {
            read_note(note, draft).map_err(|kind| line.error(kind))?;
        } else if awaits_header && is_header(line.text) {
            read_header(line.text, draft).map_err(|kind| line.error(kind))?;
            awaits_header = false;
        } else if let Some(rule) = rule_field(line.text).filter(|_| (cursor.x, cursor.y) == (0, 0))
        {
            draft.rule(rule).map_err(|kind| line.error(kind))?; // The header was wrapped.
        } else if awaits_header {
            draft.comment(line.text);
        } else {
            cursor.read(line, draft)?;
        }
    }
    // With no end mark, only the header can show that nothing is missing and no prose was read as cells.
    let is_whole = cursor.ended
        || draft.claimed_size.is_none_or(|(width, height)| cursor.reach == (width, height));
    if cursor.count.is_some() || !is_whole {
        Err(PatternErrorKind::CutShort.into())
    } else {
        Ok(())
    }
}

/// A line that starts with `#`, without the mark.
fn read_note(note: &str, draft: &mut Draft) -> Result<(), PatternErrorKind> {
    if let Some(fields) = after(note, "CXRLE") {
        return read_extended(fields, draft);
    }
    let (tag, rest) = tagged(note);
    match (tag, pair(rest)) {
        (b'P' | b'R', Some(origin)) => draft.origin(origin)?,
        _ if noted_rule(note).is_some() => draft.rule(rest)?,
        _ => super::read_words(note, draft),
    }
    Ok(())
}

/// Golly's `#CXRLE Pos=5,7 Gen=10`.
fn read_extended(fields: &str, draft: &mut Draft) -> Result<(), PatternErrorKind> {
    let malformed = PatternErrorKind::Malformed("Pos=X,Y and Gen=N");
    let fields = fields.to_ascii_lowercase();
    let value = |key: &str| {
        let rest = fields.split_once(key)?.1.trim_start().strip_prefix('=')?;
        rest.split("pos").next()?.split("gen").next()
    };
    if let Some(position) = value("pos") {
        draft.origin(pair(position).ok_or(malformed.clone())?)?;
    }
    if let Some(generation) = value("gen") {
        draft.generation(integer(&generation.replace(',', "")).ok_or(malformed)?)?;
    }
    Ok(())
}

fn rule_field(text: &str) -> Option<&str> {
    let rest = after(text.trim_start_matches([',', ' ', '\t']), "rule")?;
    rest.strip_prefix('s').unwrap_or(rest).trim_start().strip_prefix('=')
}

fn read_header(text: &str, draft: &mut Draft) -> Result<(), PatternErrorKind> {
    /// The number after `key =`, and the text that follows it.
    fn number<'a>(text: &'a str, key: &str) -> Option<(i128, &'a str)> {
        let rest = after(text.trim_start_matches([',', ' ', '\t', '\u{a0}']), key)?;
        let rest = rest.trim_start().strip_prefix('=')?.trim_start();
        let (digits, rest) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        Some((integer(digits)?, rest))
    }
    let malformed = PatternErrorKind::Malformed("a header like \"x = 3, y = 3, rule = B3/S23\"");
    let (width, rest) = number(text, "x").ok_or(malformed.clone())?;
    let (height, rest) = number(rest, "y").ok_or(malformed.clone())?;
    draft.claimed_size = Some((width, height));
    let rest = rest.trim_matches(|c: char| c == ',' || c.is_whitespace());
    match rule_field(rest) {
        Some(rule) => draft.rule(rule),
        None if rest.is_empty() => Ok(()),
        None => Err(malformed),
    }
}

/// The place reached in the runs. A count may be split from its cell, or in two, by a line end.
#[derive(Default)]
struct Cursor {
    x: i128,
    y: i128,
    count: Option<u64>,
    ended: bool,
    /// The columns and rows that the runs have covered.
    reach: (i128, i128),
}

impl Cursor {
    fn read(&mut self, line: Line<'_>, draft: &mut Draft) -> Result<(), PatternError> {
        for (index, (offset, symbol)) in line.text.char_indices().enumerate() {
            if symbol == '!' || symbol == '#' {
                let rest = line.text[offset + 1..].trim();
                if !rest.is_empty() {
                    draft.comment(rest);
                }
                self.ended = symbol == '!';
                self.count = self.count.filter(|_| !self.ended);
                break;
            }
            self.take(symbol, draft).map_err(|kind| line.error_at(index, kind))?;
        }
        Ok(())
    }

    fn take(&mut self, symbol: char, draft: &mut Draft) -> Result<(), PatternErrorKind> {
        if let Some(digit) = symbol.to_digit(10) {
            let count =
                self.count.unwrap_or(0).checked_mul(10).and_then(|n| n.checked_add(digit.into()));
            self.count = Some(count.ok_or(PatternErrorKind::Overflow)?);
            return Ok(());
        }
        if symbol.is_whitespace() || symbol == '\u{200b}' {
            return Ok(());
        }
        let count = self.count.take().unwrap_or(1);
        if count == 0 {
            return Err(PatternErrorKind::Malformed("a count above 0"));
        }
        let live = match symbol {
            '$' => {
                (self.x, self.y) = (0, self.y + i128::from(count));
                return Ok(());
            }
            'b' | '.' => false,
            'o' | 'x' | 'y' | 'A' => true,
            'B' | 'D' if draft.history => false,
            'C' | 'E' if draft.history => true,
            'F' if draft.history => return Err(PatternErrorKind::HistoryBoundary),
            _ => return Err(PatternErrorKind::Unexpected(symbol)),
        };
        if live {
            draft.live(self.x, self.y, count)?;
        }
        self.x += i128::from(count);
        self.reach = (self.reach.0.max(self.x), self.y + 1);
        Ok(())
    }
}
