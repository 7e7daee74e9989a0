//! [`RuleSpec`]: a Life rule together with its topology (the plane, a rectangle or a torus), parsed
//! and printed in Golly's notation.

use alloc::string::ToString;
use core::fmt;
use core::str::FromStr;

use super::{PatternError, PatternErrorKind, Topology};
use crate::automaton::Rule;
use crate::text::trim;

/// A rule with the surface that it runs on, such as `B3/S23:T64,48`.
///
/// Before the colon stands any spelling of a [`Rule`]. `LifeHistory`, or nothing at all, is read
/// as Life. After it stands a [`Topology`]; without one, the surface is the plane.
///
/// ```
/// use cavelight_core::{RuleSpec, Topology};
///
/// let spec: RuleSpec = "highlife:t64".parse()?;
/// assert_eq!(spec.to_string(), "B36/S23:T64,64");
/// assert_eq!(spec.topology(), Topology::Torus { width: 64, height: 64 });
/// # Ok::<(), cavelight_core::PatternError>(())
/// ```
// It is not `Copy`, so that rule families which own a table can be added without breaking the API.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
#[doc(alias = "rulestring")]
pub struct RuleSpec {
    rule: Rule,
    topology: Topology,
}

impl RuleSpec {
    /// Returns the rule, if it is Life-like: two states, decided by a count of eight neighbours.
    #[must_use]
    pub fn life_like(&self) -> Option<Rule> {
        Some(self.rule)
    }

    /// Returns the surface.
    #[must_use]
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// Returns the same rule on another surface.
    ///
    /// # Errors
    /// If a board's size is outside the limits of a [`Grid`](crate::Grid).
    pub fn with_topology(self, topology: Topology) -> Result<Self, PatternError> {
        if !topology.is_supported() {
            return Err(PatternErrorKind::Topology(topology.to_string()).into());
        }
        Ok(Self { topology, ..self })
    }

    /// The rule that the two-state engines run.
    pub(super) fn rule(&self) -> Rule {
        self.rule
    }

    /// Whether a dead cell with no live neighbours is born: the rule has B0.
    pub(super) fn has_birth_on_zero(&self) -> bool {
        self.rule.next(false, 0)
    }

    /// Whether `text` names LifeHistory, whose files give cells seven states.
    pub(super) fn names_life_history(text: &str) -> bool {
        let (rule, _) = split_at_colon(text);
        rule.eq_ignore_ascii_case("LifeHistory")
    }

    pub(super) fn parse(text: &str) -> Result<Self, PatternErrorKind> {
        let (rule, board) = split_at_colon(text);
        let rule = if rule.is_empty() || Self::names_life_history(text) {
            Rule::LIFE
        } else {
            rule.parse().map_err(PatternErrorKind::Rule)?
        };
        let topology = match board {
            Some(board) => Topology::parse(board)?,
            None => Topology::Plane,
        };
        Ok(Self { rule, topology })
    }
}

/// Splits `B3/S23:T64,48` into its rule and its board.
fn split_at_colon(text: &str) -> (&str, Option<&str>) {
    match text.split_once(':') {
        Some((rule, board)) => (trim(rule), Some(board)),
        None => (trim(text), None),
    }
}

/// The rule on the plane.
impl From<Rule> for RuleSpec {
    fn from(rule: Rule) -> Self {
        Self { rule, topology: Topology::Plane }
    }
}

impl FromStr for RuleSpec {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        Ok(Self::parse(text)?)
    }
}

impl fmt::Display for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rule, self.topology)
    }
}

impl fmt::Debug for RuleSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
