//! Catagolue's names for objects, such as `xq4_153`: strips five cells tall, a column to a digit.

use super::draft::Draft;
use super::text::{Line, after};
use crate::life::{PatternError, PatternErrorKind};

/// Where the cells start, if `text` is the code of a still life, oscillator or spaceship.
pub(super) fn body_start(text: &str) -> Option<usize> {
    let (kind, _) = text.split_once('_')?;
    let number = ["xs", "xp", "xq"].iter().find_map(|prefix| after(kind, prefix))?;
    number.parse::<u64>().is_ok().then_some(kind.len() + 1)
}

pub(super) fn read(line: Line<'_>, draft: &mut Draft) -> Result<(), PatternError> {
    draft.name(line.text);
    let (mut x, mut top) = (0, 0);
    let mut symbols = line.text.chars().enumerate().skip(body_start(line.text).unwrap_or(0));
    let value = |(index, symbol): (usize, char)| {
        symbol
            .to_digit(36)
            .map(i128::from)
            .ok_or_else(|| line.error_at(index, PatternErrorKind::Unexpected(symbol)))
    };
    while let Some(symbol) = symbols.next() {
        // After the 32 columns come w, x and y, for blank ones, and z, for the next strip.
        match value(symbol)? {
            blanks @ (32 | 33) => x += blanks - 30,
            34 => x += 4 + value(symbols.next().ok_or(PatternErrorKind::CutShort)?)?,
            35 => (x, top) = (0, top + 5),
            column => {
                (0..5)
                    .filter(|y| column >> y & 1 != 0)
                    .try_for_each(|y| draft.live(x, top + y, 1))?;
                x += 1;
            }
        }
    }
    Ok(())
}
