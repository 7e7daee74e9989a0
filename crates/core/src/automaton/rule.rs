use alloc::string::String;
use core::fmt;
use core::str::FromStr;

use crate::error::{Diagnostic, ErrorKind};

/// A Life-like rule: the neighbour counts at which a clear cell is born and a set one survives.
///
/// It parses from `B3/S23`, `b3s23`, `S23/B3`, `23/3` (survival first) and well-known names such
/// as `HighLife`, in any letter case.
///
/// ```
/// use cavelight_core::Rule;
///
/// let rule: Rule = "23/36".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23");
/// assert!(rule.next(false, 6) && !rule.next(true, 6));
/// # Ok::<(), cavelight_core::RuleError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit n stands for n set neighbours.
    birth: u16,
    survival: u16,
}

const NAMED: [(&str, Rule); 14] = [
    ("Life", Rule::LIFE),
    ("HighLife", Rule::of(b"36", b"23")),
    ("Day & Night", Rule::of(b"3678", b"34678")),
    ("Seeds", Rule::of(b"2", b"")),
    ("Life without Death", Rule::of(b"3", b"012345678")),
    ("Maze", Rule::of(b"3", b"12345")),
    ("Mazectric", Rule::of(b"3", b"1234")),
    ("2x2", Rule::of(b"36", b"125")),
    ("34 Life", Rule::of(b"34", b"34")),
    ("Morley", Rule::of(b"368", b"245")),
    ("Diamoeba", Rule::of(b"35678", b"5678")),
    ("Replicator", Rule::of(b"1357", b"1357")),
    ("Anneal", Rule::of(b"4678", b"35678")),
    ("Cave", Rule::CAVE),
];

impl Rule {
    /// Conway's Life, B3/S23.
    pub const LIFE: Self = Self::of(b"3", b"23");
    /// Cave smoothing, B5678/S45678: follow the majority of the neighbours, and stay on a tie.
    pub const CAVE: Self = Self::of(b"5678", b"45678");

    /// Both lists hold only the digits 0 to 8.
    const fn of(birth: &[u8], survival: &[u8]) -> Self {
        const fn mask(digits: &[u8]) -> u16 {
            match digits {
                [] => 0,
                [first, rest @ ..] => 1 << (*first - b'0') | mask(rest),
            }
        }
        Self { birth: mask(birth), survival: mask(survival) }
    }

    /// The rules that have a name, Life first.
    pub fn named() -> impl Iterator<Item = (&'static str, Self)> {
        NAMED.into_iter()
    }

    /// Whether a cell is set after a step, given its state and how many neighbours are set.
    #[must_use]
    #[inline]
    pub fn next(self, set: bool, neighbors: u32) -> bool {
        neighbors <= 8 && (if set { self.survival } else { self.birth }) >> neighbors & 1 != 0
    }

    /// `text` is in lower case and has no spaces.
    fn from_counts(text: &str) -> Option<Self> {
        let counts =
            |text: &str| text.bytes().all(|digit| matches!(digit, b'0'..=b'8')) && text.len() <= 9;
        fn halves(text: &str, first: char, second: char) -> Option<(&str, &str)> {
            let (head, tail) = text.strip_prefix(first)?.split_once(second)?;
            Some((head.strip_suffix(['/', '_']).unwrap_or(head), tail))
        }
        let (birth, survival) = halves(text, 'b', 's').or_else(|| {
            halves(text, 's', 'b').or_else(|| text.split_once('/')).map(|(s, b)| (b, s))
        })?;
        (counts(birth) && counts(survival)).then(|| Self::of(birth.as_bytes(), survival.as_bytes()))
    }

    fn from_name(text: &str) -> Option<Self> {
        let key = |name: &str| name_key(&name.replace('&', "and"));
        if text.contains(['/', ':', ',']) {
            return None;
        }
        let wanted = key(text);
        if ["conway", "conwayslife", "conwaylife", "gameoflife"].contains(&wanted.as_str()) {
            return Some(Self::LIFE);
        }
        Self::named().find(|(name, _)| key(name) == wanted).map(|(_, rule)| rule)
    }
}

/// `name` without its letter case, spaces and punctuation. Only ASCII is folded, which spares
/// WebAssembly builds the Unicode tables.
pub(crate) fn name_key(name: &str) -> String {
    let is_mark = |c: char| {
        c.is_ascii_punctuation() || c.is_whitespace() || ('\u{2010}'..='\u{201f}').contains(&c)
    };
    name.chars().filter(|&c| !is_mark(c)).map(|c| c.to_ascii_lowercase()).collect()
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let mut compact = text.to_ascii_lowercase();
        compact.retain(|c| !c.is_whitespace());
        Self::from_counts(&compact)
            .or_else(|| Self::from_name(&compact))
            .ok_or_else(|| RuleError::new(text))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (prefix, set) in [("B", false), ("/S", true)] {
            f.write_str(prefix)?;
            (0..=8).filter(|&n| self.next(set, n)).try_for_each(|n| write!(f, "{n}"))?;
        }
        Ok(())
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Text that is not a Life-like [`Rule`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleError {
    text: String,
}

impl RuleError {
    fn new(text: &str) -> Self {
        const LONGEST_QUOTE: usize = 60;
        Self { text: text.trim().chars().take(LONGEST_QUOTE).collect() }
    }

    /// The text that was refused, cut short if it is long.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for RuleError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the rule {:?} is not supported: use a two-state rule on 0 to 8 neighbours, such as B3/S23",
            self.text
        )
    }
}

impl core::error::Error for RuleError {}

impl Diagnostic for RuleError {
    fn error_kind(&self) -> ErrorKind {
        ErrorKind::Invalid
    }

    fn option(&self) -> Option<&'static str> {
        Some("rule")
    }
}
