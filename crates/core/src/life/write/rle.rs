//! Writes a pattern in run-length encoding: `x = 3, y = 3, rule = B3/S23`, then `bo$2bo$3o!`.
//!
//! The length is checked in two steps. A lower bound from the tree's distinct squares refuses dense
//! patterns at once. The exact length depends on the gaps between squares and on where lines break,
//! so it is then counted in a walk over the tree that keeps no text, and stops at the limit.

use alloc::string::String;
use core::fmt;

use super::{NO_CELLS, append, check_length, notes, start_text};
use crate::life::tree::{Block, Leaf};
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
        check_length(least_body_length(self, area)?)?;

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

/// A lower bound on the length of the runs: a symbol for each that ends within a leaf, and a digit
/// for each of those that is longer than one cell.
fn least_body_length(pattern: &Pattern, area: Bounds) -> Result<u128, LifeError> {
    fn of_leaf(leaf: &Leaf) -> u32 {
        let ends = Leaf::from_fn(|y| (leaf.row(y) ^ leaf.row(y) >> 1) & u32::MAX >> 1);
        let long_ends = Leaf::from_fn(|y| ends.row(y) & !(ends.row(y) << 1 | 1));
        ends.population() + long_ends.population()
    }
    let counted = pattern.tree.sum_over_blocks(|leaves| leaves.into_iter().map(of_leaf).sum())?;
    // The dead run before a row's first cell may not be written.
    let rows = (Block::SIDE as u128 * pattern.tree.block_count()?).min(area.height.into());
    Ok(counted.saturating_sub(2 * rows))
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

    fn append_to(self, text: &mut String) {
        if self.starts_line {
            text.push('\n');
        }
        if self.digits > 0 {
            append(text, self.count);
        }
        text.push(self.symbol);
    }
}

/// Wraps tokens into lines, and hands them on.
struct LineWrapper<F> {
    line_length: usize,
    visit: F,
}

impl<F: FnMut(Token) -> Result<(), LifeError>> LineWrapper<F> {
    #[inline]
    fn put(&mut self, count: u64, symbol: char) -> Result<(), LifeError> {
        let digits = match count {
            0 => return Ok(()),
            1 => 0,
            _ => count.ilog10() as usize + 1,
        };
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
