//! `GridError`: why a grid could not be made, read, written or combined.

use alloc::collections::TryReserveError;
use core::fmt;

use super::Grid;
use crate::error::{Diagnostic, ErrorKind};

/// Why a [`Grid`] could not be made, read or combined.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum GridError {
    /// A side is 0 or over [`Grid::MAX_SIDE`], or the area is over [`Grid::MAX_CELLS`].
    Size {
        /// The width asked for.
        width: u64,
        /// The height asked for.
        height: u64,
    },
    /// Two grids that must be the same size are not.
    Mismatch {
        /// The width and height needed.
        expected: (u32, u32),
        /// The width and height given.
        found: (u32, u32),
    },
    /// A density outside 0 to 1.
    Density(f64),
    /// Text holds something other than `#` and `.`.
    Character {
        /// The line, from 1.
        line: usize,
        /// The column, from 1.
        column: usize,
        /// The character found.
        found: char,
    },
    /// A line of text is not as long as the first.
    Ragged {
        /// The line, from 1.
        line: usize,
        /// The length of the first line.
        expected: usize,
        /// The length of this one.
        found: usize,
    },
    /// The grid's text would be longer than [`Grid::MAX_TEXT_BYTES`].
    TextTooLong,
    /// Memory ran out.
    OutOfMemory,
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size { width: 0, height: 0 } => {
                f.write_str("the grid is empty, 0×0: each side must be at least 1")
            }
            Self::Size { width, height } => write!(
                f,
                "a grid cannot be {width}×{height}: each side must be 1 to {}, with at most {} cells",
                Grid::MAX_SIDE,
                Grid::MAX_CELLS
            ),
            Self::Mismatch { expected, found } => write!(
                f,
                "the grid is {}×{} but must be {}×{}",
                found.0, found.1, expected.0, expected.1
            ),
            Self::Density(density) => write!(f, "density is {density} but must be 0 to 1"),
            Self::Character { line, column, found } => {
                write!(f, "line {line}, column {column}: expected '#' or '.', found {found:?}")
            }
            Self::Ragged { line, expected, found } => {
                write!(f, "line {line} has {found} cells but the first row has {expected}")
            }
            Self::TextTooLong => {
                write!(f, "the text would pass the limit of {} MiB", Grid::MAX_TEXT_BYTES >> 20)
            }
            Self::OutOfMemory => f.write_str("there is not enough memory for a grid this large"),
        }
    }
}

impl core::error::Error for GridError {}

impl Diagnostic for GridError {
    fn error_kind(&self) -> ErrorKind {
        match self {
            Self::Size { .. }
            | Self::Mismatch { .. }
            | Self::Density(_)
            | Self::Character { .. }
            | Self::Ragged { .. } => ErrorKind::Invalid,
            Self::TextTooLong => ErrorKind::Infeasible,
            Self::OutOfMemory => ErrorKind::OutOfMemory,
        }
    }

    fn option(&self) -> Option<&'static str> {
        match self {
            Self::Size { .. } => Some("size"),
            Self::Density(_) => Some("density"),
            Self::Mismatch { .. }
            | Self::Character { .. }
            | Self::Ragged { .. }
            | Self::TextTooLong
            | Self::OutOfMemory => None,
        }
    }
}

impl From<TryReserveError> for GridError {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}
