use alloc::string::String;
use core::fmt;

use super::Pattern;
use crate::automaton::RuleError;

/// Why a [`Pattern`] could not be read, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PatternError {
    kind: PatternErrorKind,
    place: Option<(usize, usize)>,
}

/// What is wrong with a pattern file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PatternErrorKind {
    /// There is nothing but blank lines and comments.
    Empty,
    /// It is in no known format.
    UnknownFormat,
    /// A character that the format does not allow there.
    Unexpected(char),
    /// A line that should hold numbers does not. This names what was expected.
    Malformed(&'static str),
    /// The text ends with a count that nothing follows.
    CutShort,
    /// A count, coordinate or generation is too large.
    Overflow,
    /// The rule is not Life-like.
    Rule(RuleError),
    /// The board after the rule's colon is not a plain rectangle or torus within a grid's limits.
    Topology(String),
    /// LifeHistory's state 6, a cell that kills its neighbours, has no meaning in Life.
    HistoryBoundary,
    /// Some cells lie outside the pattern's own bounded board, of this size.
    DoesNotFit {
        /// The board's width.
        width: u32,
        /// The board's height.
        height: u32,
    },
    /// The allocator refused.
    OutOfMemory,
}

impl PatternError {
    /// What is wrong.
    #[must_use]
    pub fn kind(&self) -> &PatternErrorKind {
        &self.kind
    }

    /// The line and column of the fault, from 1, if it has a place.
    #[must_use]
    pub fn place(&self) -> Option<(usize, usize)> {
        self.place
    }
}

impl PatternErrorKind {
    pub(super) fn at(self, line: usize, column: usize) -> PatternError {
        PatternError { kind: self, place: Some((line, column)) }
    }
}

impl From<PatternErrorKind> for PatternError {
    fn from(kind: PatternErrorKind) -> Self {
        Self { kind, place: None }
    }
}

impl fmt::Display for PatternErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("there is no pattern in it, only blank lines or comments"),
            Self::UnknownFormat => {
                f.write_str("it is not a pattern in RLE, plaintext, or Life 1.05 or 1.06")
            }
            Self::Unexpected(found) => write!(f, "unexpected {found:?}"),
            Self::Malformed(expected) => write!(f, "expected {expected}"),
            Self::CutShort => f.write_str("the pattern ends in the middle of a run"),
            Self::Overflow => write!(
                f,
                "a number is too large: coordinates reach ±{} and generations {}",
                Pattern::MAX_COORDINATE,
                u64::MAX
            ),
            Self::Rule(error) => error.fmt(f),
            Self::Topology(board) => write!(
                f,
                "the board {board:?} is not supported: use :P (dead edges) or :T (a torus with no shift) with two sides of 1 to 65536 and at most 2^30 cells"
            ),
            Self::HistoryBoundary => {
                f.write_str("LifeHistory's state 6 (boundary cells) is not supported")
            }
            Self::DoesNotFit { width, height } => {
                write!(f, "the pattern does not fit its {width}×{height} board")
            }
            Self::OutOfMemory => f.write_str("there is not enough memory for this pattern"),
        }
    }
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(f, "line {line}, column {column}: ")?;
        }
        self.kind.fmt(f)
    }
}

impl core::error::Error for PatternError {}
