//! Pattern files, told apart by their content.

mod apgcode;
mod draft;
mod macrocell;
mod picture;
mod rle;
mod text;

use draft::Draft;
pub(super) use draft::with_rule;
pub(super) use text::decode;
use text::{after, lines, pair, tagged};

use super::{Pattern, PatternError, PatternErrorKind};

pub(super) fn pattern(text: &str) -> Result<Pattern, PatternError> {
    let mut draft = Draft::default();
    let format = Format::of(text).map_err(|kind| {
        let first =
            lines(text).find(|line| !line.text.is_empty() && !line.text.starts_with(['#', '!']));
        first
            .filter(|_| kind == PatternErrorKind::UnknownFormat)
            .map_or(kind.clone().into(), |line| line.error(kind))
    });
    match format? {
        Format::Rle { has_header } => rle::read(text, has_header, &mut draft)?,
        Format::Plaintext => picture::read_plaintext(text, &mut draft)?,
        Format::Life105 => picture::read_blocks(text, &mut draft)?,
        Format::Life106 => read_cell_list(text, &mut draft)?,
        Format::Macrocell => macrocell::read(text, &mut draft)?,
        Format::Apgcode => lines(text)
            .filter(|line| !line.text.is_empty())
            .try_for_each(|line| apgcode::read(line, &mut draft))?,
    }
    draft.finish()
}

enum Format {
    Rle { has_header: bool },
    Plaintext,
    Life105,
    Life106,
    Macrocell,
    Apgcode,
}

impl Format {
    fn of(text: &str) -> Result<Self, PatternErrorKind> {
        let filled = lines(text.trim_ascii()).map(|line| line.text).filter(|line| !line.is_empty());
        let first = filled.clone().next().ok_or(PatternErrorKind::Empty)?;
        match after(first, "#Life").map(str::trim) {
            Some("1.05") => return Ok(Self::Life105),
            Some("1.06") => return Ok(Self::Life106),
            _ if first.starts_with("#MCell") => {
                return Err(PatternErrorKind::UnsupportedFormat("MCell"));
            }
            _ if after(first, "[M2]").is_some() => return Ok(Self::Macrocell),
            _ if apgcode::body_start(first).is_some() && filled.clone().count() == 1 => {
                return Ok(Self::Apgcode);
            }
            _ => {}
        }
        let mut rest = filled.clone().filter(|line| !line.starts_with(['#', '!']));
        let Some(start) = rest.next() else {
            let has_mark = filled.clone().any(|line| line.starts_with('!'));
            return if has_mark { Ok(Self::Plaintext) } else { Err(PatternErrorKind::Empty) };
        };
        let mut data = core::iter::once(start).chain(rest);
        let has_marks = data.clone().any(|line| line.contains(['$', '!']));
        if rle::is_body(start)
            && has_marks
            && (start.contains('$') || !data.clone().any(rle::is_header))
        {
            Ok(Self::Rle { has_header: false })
        } else if data.any(rle::is_header) {
            Ok(Self::Rle { has_header: true })
        } else if first.starts_with('!') || picture::is_row(start) {
            let has_blocks = filled.clone().any(|line| after(line, "#P").and_then(pair).is_some());
            Ok(if has_blocks { Self::Life105 } else { Self::Plaintext })
        } else if pair(start).is_some() {
            Ok(Self::Life106)
        } else if has_marks
            && !start.contains(' ')
            && start.starts_with(|c: char| c.is_ascii_digit() || "bo".contains(c))
        {
            Ok(Self::Rle { has_header: false }) // Faulty, and the reader can say where.
        } else {
            Err(PatternErrorKind::UnknownFormat)
        }
    }
}

/// Life 1.06: one `x y` line for each live cell.
fn read_cell_list(text: &str, draft: &mut Draft) -> Result<(), PatternError> {
    for line in lines(text).filter(|line| !line.text.is_empty()) {
        let result = match (line.text.strip_prefix('#'), pair(line.text)) {
            (Some(note), _) => read_life_note(note, draft),
            (None, Some((x, y))) => draft.live(x, y, 1),
            (None, None) => Err(PatternErrorKind::Malformed("two whole numbers, x and y")),
        };
        result.map_err(|kind| line.error(kind))?;
    }
    Ok(draft.origin((0, 0))?)
}

/// A `#` line of Life 1.05, 1.06 or macrocell, without the mark. A bare `#N` there means the normal rule.
fn read_life_note(note: &str, draft: &mut Draft) -> Result<(), PatternErrorKind> {
    match tagged(note) {
        _ if after(note, "Life").is_some() => {}
        (b'R', rule) => draft.rule(rule)?,
        _ => read_words(note, draft),
    }
    Ok(())
}

/// A `#` line that is a name or a comment. A tag in lower case may be the first letter of a word.
fn read_words(note: &str, draft: &mut Draft) {
    let (tag, rest) = tagged(note);
    let is_tag = note.starts_with(char::from(tag)) || rest.is_empty() || rest.starts_with(' ');
    match tag {
        b'N' if is_tag => draft.name(rest),
        b'C' | b'D' | b'O' if is_tag => draft.comment(rest),
        _ => draft.comment(note),
    }
}
