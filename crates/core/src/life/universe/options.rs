//! [`UniverseOptions`]: the rule, engine and memory cap of a Life simulation, with the defaults and
//! ranges that all frontends share.

use core::ops::RangeInclusive;

use crate::life::{Engine, RuleSpec, Universe};

/// How a [`Universe`] runs its pattern.
///
/// ```
/// use cavelight_core::{Engine, Universe, UniverseOptions};
///
/// let options = UniverseOptions::default().rule("HighLife:T64,48".parse()?).engine(Engine::Tiles);
/// let life = Universe::with_options(&"3o!".parse()?, &options)?;
/// assert_eq!(life.rule_spec().to_string(), "B36/S23:T64,48");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct UniverseOptions {
    /// A rule and topology in place of the pattern's own. `None` by default.
    ///
    /// The cells stay where they are, unless they fit a new board only when centred on it.
    pub rule: Option<RuleSpec>,
    /// How the plane is run. [`Engine::Auto`] by default.
    pub engine: Engine,
    /// The memory cap in bytes, as for [`Universe::set_memory`]. [`Universe::DEFAULT_MEMORY`] by
    /// default. Any value is accepted: one that is too small is an error when it is reached.
    pub memory: usize,
}

const MIB: usize = 1 << 20;

impl UniverseOptions {
    /// The default memory cap, in MiB.
    pub const DEFAULT_MEMORY_MIB: u32 = (Universe::DEFAULT_MEMORY / MIB) as u32;
    /// The memory caps in MiB under which a pattern can run.
    pub const MEMORY_MIB: RangeInclusive<u32> = 1..=u32::MAX;

    /// Sets a rule and topology in place of the pattern's own.
    #[must_use]
    pub fn rule(self, rule: RuleSpec) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// Sets the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the memory cap, in bytes.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Sets the memory cap, in MiB. More than the platform can address is no cap.
    #[must_use]
    pub fn memory_mib(self, mebibytes: u32) -> Self {
        self.memory((mebibytes as usize).saturating_mul(MIB))
    }
}

impl Default for UniverseOptions {
    fn default() -> Self {
        Self { rule: None, engine: Engine::Auto, memory: Universe::DEFAULT_MEMORY }
    }
}
