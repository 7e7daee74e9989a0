use alloc::collections::BTreeMap;
use core::fmt;

use super::{Behavior, Engine, LifeError, Pattern, Topology, Universe};

/// What a pattern turns out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Identity {
    /// Nothing is left.
    Dies {
        /// The generations that takes.
        after: u64,
    },
    /// It is, or becomes, a still life, an oscillator or a spaceship.
    Settles {
        /// The generations that takes: 0 if it is one already.
        after: u64,
        /// Which it is.
        behavior: Behavior,
    },
    /// As a whole it has not repeated. Anything that sends out a glider never does.
    Unsettled {
        /// The generations that were tried.
        after: u64,
    },
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Dies { after: 0 } => f.write_str("empty"),
            Self::Dies { after } => write!(f, "dies after {after} generations"),
            Self::Unsettled { after } => write!(f, "not settled after {after} generations"),
            Self::Settles { after, behavior } => {
                match (behavior, behavior.speed()) {
                    (Behavior::Oscillator { period }, _) => {
                        write!(f, "oscillator of period {period}")?;
                    }
                    (Behavior::Spaceship { period, .. }, Some(speed)) => {
                        write!(f, "spaceship of speed {speed} and period {period}")?;
                    }
                    _ => f.write_str("still life")?,
                }
                if after > 0 { write!(f, ", after {after} generations") } else { Ok(()) }
            }
        }
    }
}

/// Identifies a pattern one generation at a time, so that the work can be spread out or stopped.
///
/// States are told apart by a 128-bit hash. On a bounded board a state must come back to the same
/// place, so a glider on a torus is an oscillator.
///
/// ```
/// use cavelight_core::{Identifier, Identity};
///
/// let mut identifier = Identifier::new(&"2o!".parse()?)?;
/// while let Identity::Unsettled { .. } = identifier.step()? {}
/// assert_eq!(identifier.step()?, Identity::Dies { after: 1 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Identifier {
    universe: Universe,
    /// When and where each shape was seen.
    seen: BTreeMap<[u64; 2], (u64, i64, i64)>,
}

impl Identifier {
    /// Starts from `pattern` as it is.
    ///
    /// # Errors
    /// As for [`Universe::new`].
    pub fn new(pattern: &Pattern) -> Result<Self, LifeError> {
        let mut universe = Universe::new(pattern)?;
        universe.state.generation = 0;
        universe.set_engine(if pattern.tree.block_count() > 1 << 14 {
            Engine::Hash
        } else {
            Engine::Tiles
        });
        Ok(Self { universe, seen: BTreeMap::new() })
    }

    /// Looks at one more generation. Once the answer is not [`Identity::Unsettled`], it is final.
    ///
    /// # Errors
    /// As for [`Universe::advance`].
    pub fn step(&mut self) -> Result<Identity, LifeError> {
        let (now, bounds) = (self.universe.generation(), self.universe.bounds());
        if bounds.is_none() && !self.universe.rule().next(false, 0) {
            return Ok(Identity::Dies { after: now });
        }
        let (x, y) = bounds
            .filter(|_| self.universe.topology() == Topology::Plane)
            .map_or((0, 0), |area| (area.x, area.y));
        let shape = self.universe.state.moved(-x, -y)?.tree.fingerprint();
        let (after, from_x, from_y) = *self.seen.entry(shape).or_insert((now, x, y));
        let behavior = match (now - after, x - from_x, y - from_y) {
            (0, ..) => {
                return self.universe.advance(1).map(|()| Identity::Unsettled { after: now });
            }
            (1, 0, 0) => Behavior::StillLife,
            (period, 0, 0) => Behavior::Oscillator { period },
            (period, dx, dy) => Behavior::Spaceship { period, dx, dy },
        };
        Ok(Identity::Settles { after, behavior })
    }
}

impl Pattern {
    /// What it is, or becomes within `generations`.
    ///
    /// ```
    /// let glider: cavelight_core::Pattern = "xq4_153".parse()?;
    /// assert_eq!(glider.identify(100)?.to_string(), "spaceship of speed c/4 diagonal and period 4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Universe::advance`].
    pub fn identify(&self, generations: u64) -> Result<Identity, LifeError> {
        let mut identifier = Identifier::new(self)?;
        loop {
            match identifier.step()? {
                Identity::Unsettled { after } if after < generations => {}
                identity => return Ok(identity),
            }
        }
    }
}
