//! The two formats that draw a pattern one character to a cell: plaintext and Life 1.05.

use super::draft::Draft;
use super::text::{Line, after, integer, lines, noted_rule, pair};
use crate::life::{PatternError, PatternErrorKind};

const LIVE: [char; 4] = ['O', '*', 'o', 'X'];

/// Whether `text` could be a row of cells.
pub(super) fn is_row(text: &str) -> bool {
    text.chars().all(|c| c == '.' || c == ' ' || LIVE.contains(&c))
}

fn read_row(
    line: Line<'_>,
    (left, y): (i128, i128),
    dead: char,
    draft: &mut Draft,
) -> Result<(), PatternError> {
    for (index, symbol) in line.text.chars().enumerate() {
        let result = match symbol {
            _ if symbol == dead => Ok(()),
            _ if LIVE.contains(&symbol) => draft.live(left.saturating_add(index as i128), y, 1),
            _ => Err(PatternErrorKind::Unexpected(symbol)),
        };
        result.map_err(|kind| line.error_at(index, kind))?;
    }
    Ok(())
}

/// Plaintext: comments start with `!`, and a blank line is a row of dead cells.
pub(super) fn read_plaintext(text: &str, draft: &mut Draft) -> Result<(), PatternError> {
    let rows =
        lines(text).filter(|line| !line.text.is_empty() && !line.text.starts_with(['!', '#']));
    // Where dots draw the dead cells, blanks are only indentation. Otherwise blanks draw them.
    let dead = if rows.clone().any(|row| row.text.contains('.')) { '.' } else { ' ' };
    let margin = rows.map(|row| row.indent).min().unwrap_or(0);
    let (mut y, mut started) = (0, false);
    for line in lines(text) {
        if let Some(note) = line.text.strip_prefix(['!', '#']) {
            read_note(note, line.text.starts_with('#'), draft).map_err(|kind| line.error(kind))?;
            y = if started { y } else { 0 };
        } else {
            let left = if dead == ' ' { line.indent.saturating_sub(margin) } else { 0 };
            read_row(line, (left as i128, y), dead, draft)?;
            started |= !line.text.is_empty();
            y += 1;
        }
    }
    Ok(())
}

fn read_note(note: &str, is_hashed: bool, draft: &mut Draft) -> Result<(), PatternErrorKind> {
    let field = |key| after(note, key);
    if let Some(name) = field("Name:") {
        draft.name(name);
    } else if let Some(rule) = field("Rule:").or(noted_rule(note).filter(|_| is_hashed)) {
        draft.rule(rule)?;
    } else if let Some(origin) = field("Position:").and_then(pair) {
        draft.origin(origin)?;
    } else if let Some(generation) = field("Generation:").and_then(integer) {
        draft.generation(generation)?;
    } else {
        draft.comment(note);
    }
    Ok(())
}

/// Life 1.05: blocks of rows, each placed by a `#P x y` line.
pub(super) fn read_blocks(text: &str, draft: &mut Draft) -> Result<(), PatternError> {
    let mut next_row = (0, 0);
    let mut in_block = false;
    for line in lines(text) {
        if let Some(place) = after(line.text, "#P")
            .filter(|rest| line.text.starts_with("#P") || pair(rest).is_some())
        {
            let malformed = PatternErrorKind::Malformed("a position like \"#P -1 4\"");
            next_row =
                if place.is_empty() { (0, 0) } else { pair(place).ok_or(line.error(malformed))? };
            in_block = true;
        } else if let Some(note) = line.text.strip_prefix('#') {
            super::read_life_note(note, draft).map_err(|kind| line.error(kind))?;
        } else if in_block || !line.text.is_empty() {
            read_row(line, next_row, '.', draft)?;
            next_row.1 = next_row.1.saturating_add(1);
            in_block = true;
        }
    }
    Ok(draft.origin((0, 0))?)
}
