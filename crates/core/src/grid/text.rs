//! Grids as `#` and `.`, one line a row.

use core::fmt::{self, Write};
use core::str::FromStr;

use super::{Grid, GridError};

impl FromStr for Grid {
    type Err = GridError;

    /// Blank lines before and after the rows, spaces around a row and a byte-order mark are ignored.
    fn from_str(text: &str) -> Result<Self, GridError> {
        let text = text.trim_start_matches('\u{feff}').trim_end();
        let line_end = if text.contains('\n') { '\n' } else { '\r' };
        let rows = || (1..).zip(text.split(line_end)).skip_while(|(_, row)| row.trim().is_empty());
        let width = rows().next().map_or(0, |(_, row)| row.trim().chars().count());
        let mut grid = Self::sized(width as u64, rows().count() as u64)?;
        for (y, (line, row)) in (0..).zip(rows()) {
            let indent = row.chars().take_while(|c| c.is_whitespace()).count();
            let mut found = 0;
            for symbol in row.trim().chars() {
                if symbol != '#' && symbol != '.' {
                    return Err(GridError::Character {
                        line,
                        column: indent + found + 1,
                        found: symbol,
                    });
                }
                grid.set((found as i32, y), symbol == '#');
                found += 1;
            }
            if found != width {
                return Err(GridError::Ragged { line, expected: width, found });
            }
        }
        Ok(grid)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.rows() {
            for (first, word) in (0..).step_by(64).zip(row) {
                let symbols: [u8; 64] =
                    core::array::from_fn(|bit| b".#"[(word >> bit & 1) as usize]);
                let cells = &symbols[..64.min(self.width as usize - first)];
                f.write_str(str::from_utf8(cells).map_err(|_| fmt::Error)?)?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LARGEST_DRAWN: u32 = 300;
        write!(f, "Grid {}×{}", self.width, self.height)?;
        if self.width.max(self.height) <= LARGEST_DRAWN { write!(f, "\n{self}") } else { Ok(()) }
    }
}
