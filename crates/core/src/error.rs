//! What all of the crate's errors have in common, so that a frontend can report any of them.

use alloc::string::{String, ToString};

/// The three ways in which a call can fail. The list is closed, so match it without a wildcard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    /// A value is out of range, or text is malformed.
    Invalid,
    /// Every value is in range, but the job cannot be done: a cave with no floor, say.
    Infeasible,
    /// The allocator refused, or a cap on memory was reached.
    OutOfMemory,
}

/// How a frontend writes an option whose name has several words.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spelling {
    /// `min_floor`, as in Rust and C.
    #[default]
    Snake,
    /// `minFloor`, as in JavaScript and JSON.
    Camel,
    /// `min-floor`, as in links.
    Kebab,
    /// `--min-floor`, as on a command line.
    Flag,
}

impl Spelling {
    /// Rewrites an option's name from snake case.
    ///
    /// ```
    /// use cavelight_core::Spelling;
    ///
    /// assert_eq!(Spelling::Camel.of("min_floor"), "minFloor");
    /// assert_eq!(Spelling::Flag.of("min_floor"), "--min-floor");
    /// ```
    #[must_use]
    pub fn of(self, option: &str) -> String {
        match self {
            Self::Snake => option.into(),
            Self::Camel => camel_case(option),
            Self::Kebab => option.replace('_', "-"),
            Self::Flag => String::from("--") + &Self::Kebab.of(option),
        }
    }
}

fn camel_case(snake_case: &str) -> String {
    let mut words = snake_case.split('_');
    let mut name = String::from(words.next().unwrap_or_default());
    for word in words {
        let mut letters = word.chars();
        name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
        name.extend(letters);
    }
    name
}

/// An error's kind and the option at fault, as data. Every error of this crate implements it.
///
/// ```
/// use cavelight_core::{Cave, CaveOptions, Diagnostic, ErrorKind, Spelling};
///
/// let error = Cave::generate(1, &CaveOptions::classic().min_floor(2.0)).unwrap_err();
/// assert_eq!(error.error_kind(), ErrorKind::Invalid);
/// assert_eq!(error.option(), Some("min_floor"));
/// assert_eq!(error.message(Spelling::Camel), "minFloor is 2 but must be 0 to 1");
/// ```
pub trait Diagnostic: core::error::Error {
    /// Whether the input was wrong, the job cannot be done, or memory ran out.
    fn error_kind(&self) -> ErrorKind;

    /// The option or argument at fault, in snake case, if it is one alone.
    fn option(&self) -> Option<&'static str>;

    /// The message, with any options in it spelt as the caller spells them.
    fn message(&self, _spelling: Spelling) -> String {
        self.to_string()
    }
}
