//! Writes a Life pattern in run-length encoding (RLE): `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`.
//!
//! The output has a size limit, which is checked before allocating. Cheap lower bounds reject most
//! patterns that exceed it. The exact length depends on line wrapping, so a dry run then counts it.

use alloc::string::String;
use core::fmt;

use super::rle_length::{check_lower_bounds, digits_of};
use super::{NO_CELLS, check_length, notes, start_text};
use crate::life::{Bounds, LifeError, Pattern};

const MAX_LINE_LENGTH: usize = 70;

impl Pattern {
    /// Writes the pattern as RLE, with Golly's `#CXRLE` line.
    ///
    /// # Errors
    /// If the text would pass 256 MiB, or memory runs out.
    #[doc(alias = "save", alias = "export")]
    pub fn to_rle(&self) -> Result<String, LifeError> {
        let area = self.tree.bounds()?.unwrap_or(NO_CELLS);
        check_lower_bounds(self, area)?;

        let mut body_length = "\n".len();
        for_each_token(self, area, |token| {
            body_length += token.length();
            check_length(body_length as u128)
        })?;

        let header = fmt::from_fn(|f| {
            write!(f, "#CXRLE Pos={},{}", area.x, area.y)?;
            if self.generation > 0 {
                write!(f, " Gen={}", self.generation)?;
            }
            write!(f, "\n{}", notes(self, "#N ", "#C"))?;
            writeln!(f, "x = {}, y = {}, rule = {}", area.width, area.height, self.spec)
        });
        let mut text = start_text(header, body_length as u128)?;
        for_each_token(self, area, |token| {
            token.append_to(&mut text);
            Ok(())
        })?;
        text.push('\n');
        Ok(text)
    }
}

/// A symbol with its count, such as `12b`.
#[derive(Clone, Copy)]
struct Token {
    count: u64,
    symbol: char,
    /// The digits of `count`, or 0 if it is 1 and so is not written.
    digits: usize,
    /// Whether a line break comes before it.
    starts_line: bool,
}

impl Token {
    fn length(self) -> usize {
        usize::from(self.starts_line) + self.digits + 1
    }

    #[inline]
    fn append_to(self, text: &mut String) {
        if self.starts_line {
            text.push('\n');
        }
        if self.digits > 0 {
            push_decimal(text, self.count);
        }
        text.push(self.symbol);
    }
}

/// Appends a number. Most have one digit, for which `write!` would be slow.
fn push_decimal(text: &mut String, number: u64) {
    if number >= 10 {
        push_decimal(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

/// Wraps tokens into lines, and hands them on.
struct LineWrapper<F> {
    line_length: usize,
    visit: F,
}

impl<F: FnMut(Token) -> Result<(), LifeError>> LineWrapper<F> {
    #[inline(always)]
    fn put(&mut self, count: u64, symbol: char) -> Result<(), LifeError> {
        if count == 0 {
            return Ok(());
        }
        let digits = digits_of(count);
        let starts_line = self.line_length + digits + 1 > MAX_LINE_LENGTH;
        if starts_line {
            self.line_length = 0;
        }
        self.line_length += digits + 1;
        (self.visit)(Token { count, symbol, digits, starts_line })
    }
}

/// Calls `visit` with each token of the pattern, whose bounds are `area`, until it fails.
fn for_each_token(
    pattern: &Pattern,
    area: Bounds,
    visit: impl FnMut(Token) -> Result<(), LifeError>,
) -> Result<(), LifeError> {
    let mut lines = LineWrapper { line_length: 0, visit };
    let (mut x, mut y) = (area.x, area.y);
    pattern.bands()?.try_for_each_run(|run| {
        if run.y != y {
            lines.put(run.y.abs_diff(y), '$')?;
            (x, y) = (area.x, run.y);
        }
        lines.put(run.start.abs_diff(x), 'b')?;
        x = run.end;
        lines.put(run.length(), 'o')
    })?;
    lines.put(1, '!')
}
