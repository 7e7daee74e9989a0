//! The built-in library of well-known Life patterns, and [`Behavior`], which says what a pattern does.

use alloc::format;
use alloc::string::{String, ToString};

use self::Behavior::{Gun, Methuselah, Oscillator, StillLife};
use super::Pattern;
use crate::automaton::name_key;

/// What a pattern does under Conway's rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Behavior {
    /// It never changes.
    StillLife,
    /// It comes back in the same place.
    Oscillator {
        /// The length of one cycle, in generations.
        period: u64,
    },
    /// It comes back in another place.
    Spaceship {
        /// The length of one cycle, in generations.
        period: u64,
        /// How far right it has then moved.
        dx: i64,
        /// How far down it has then moved.
        dy: i64,
    },
    /// It comes back in the same place, having sent out a glider.
    Gun {
        /// The length of one cycle, in generations.
        period: u64,
    },
    /// It is small, and takes long to settle or die.
    Methuselah {
        /// The generation from which it is settled.
        lifespan: u64,
    },
}

impl Behavior {
    /// Returns a spaceship's speed as it is usually written: `c/4 diagonal`, `2c/7 orthogonal` or `(2,1)c/6`.
    #[must_use]
    pub fn speed(self) -> Option<String> {
        let Self::Spaceship { period, dx, dy } = self else { return None };
        let far = dx.unsigned_abs().max(dy.unsigned_abs());
        let near = dx.unsigned_abs().min(dy.unsigned_abs());
        let is_oblique = near != 0 && near != far;
        if is_oblique {
            return Some(format!("({far},{near})c/{period}"));
        }
        let divisor = greatest_common_divisor(period.max(1), far);
        let numerator = match far / divisor {
            1 => String::new(),
            cells => cells.to_string(),
        };
        let denominator = match period / divisor {
            1 => String::new(),
            generations => format!("/{generations}"),
        };
        let direction = if near == 0 { "orthogonal" } else { "diagonal" };
        Some(format!("{numerator}c{denominator} {direction}"))
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// A well-known pattern from the built-in library.
///
/// ```
/// use cavelight_core::NamedPattern;
///
/// let gun = NamedPattern::find("gosper-glider-gun").unwrap();
/// assert_eq!(gun.pattern().population(), 36);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NamedPattern {
    name: &'static str,
    behavior: Behavior,
    credit: &'static str,
    rle: &'static str,
}

impl NamedPattern {
    /// Returns the library: spaceships, still lifes, oscillators, guns and methuselahs, in that order.
    #[must_use]
    pub fn all() -> &'static [Self] {
        LIBRARY
    }

    /// Finds the pattern of this name. Letter case, spaces and punctuation do not matter.
    #[must_use]
    pub fn find(name: &str) -> Option<&'static Self> {
        LIBRARY.iter().find(|entry| name_key(entry.name).eq(name_key(name)))
    }

    /// Returns its usual English name.
    #[must_use]
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Returns what it does.
    #[must_use]
    pub fn behavior(&self) -> Behavior {
        self.behavior
    }

    /// Returns who found it and when, where that is known.
    #[must_use]
    pub fn credit(&self) -> Option<&'static str> {
        if self.credit.is_empty() { None } else { Some(self.credit) }
    }

    /// Returns its cells, from (0, 0), with its name and credit.
    #[must_use]
    pub fn pattern(&self) -> Pattern {
        Pattern {
            name: Some(self.name.to_string()),
            comments: self.credit().map(|credit| format!("{credit}\n")).unwrap_or_default(),
            ..self.rle.parse().expect("the tests run every library pattern")
        }
    }
}

const fn entry(
    name: &'static str,
    credit: &'static str,
    behavior: Behavior,
    rle: &'static str,
) -> NamedPattern {
    NamedPattern { name, behavior, credit, rle }
}

const fn ship(period: u64, dx: i64, dy: i64) -> Behavior {
    Behavior::Spaceship { period, dx, dy }
}

const CONWAY: &str = "John Conway, 1970";
const CAMBRIDGE: &str = "John Conway's group, 1970";

#[rustfmt::skip]
const LIBRARY: &[NamedPattern] = &[
    entry("Glider", "Richard Guy, 1970", ship(4, 1, 1), "bo$2bo$3o!"),
    entry("Lightweight spaceship", CONWAY, ship(4, 2, 0), "o2bo$4bo$o3bo$b4o!"),
    entry("Middleweight spaceship", CONWAY, ship(4, 2, 0), "2bo$o3bo$5bo$o4bo$b5o!"),
    entry("Heavyweight spaceship", CONWAY, ship(4, 2, 0), "2b2o$o4bo$6bo$o5bo$b6o!"),
    entry("Loafer", "Josh Ball, 2013", ship(7, -1, 0), "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"),
    entry("Copperhead", "zdr, 2016", ship(10, 0, -1), "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"),
    entry("Weekender", "David Eppstein, 2000", ship(7, 0, -2), "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!"),
    entry("Block", CAMBRIDGE, StillLife, "2o$2o!"),
    entry("Beehive", CAMBRIDGE, StillLife, "b2o$o2bo$b2o!"),
    entry("Loaf", CAMBRIDGE, StillLife, "b2o$o2bo$bobo$2bo!"),
    entry("Boat", CAMBRIDGE, StillLife, "2o$obo$bo!"),
    entry("Ship", CAMBRIDGE, StillLife, "2o$obo$b2o!"),
    entry("Tub", CAMBRIDGE, StillLife, "bo$obo$bo!"),
    entry("Pond", CAMBRIDGE, StillLife, "b2o$o2bo$o2bo$b2o!"),
    entry("Eater", "Bill Gosper, 1971", StillLife, "2o$obo$2bo$2b2o!"),
    entry("Blinker", CONWAY, Oscillator { period: 2 }, "3o!"),
    entry("Toad", "Simon Norton, 1970", Oscillator { period: 2 }, "b3o$3o!"),
    entry("Beacon", CONWAY, Oscillator { period: 2 }, "2o$2o$2b2o$2b2o!"),
    entry("Clock", "Simon Norton, 1970", Oscillator { period: 2 }, "2bo$obo$bobo$bo!"),
    entry("Pulsar", CONWAY, Oscillator { period: 3 }, "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"),
    entry("Mold", "Achim Flammenkamp, 1988", Oscillator { period: 4 }, "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!"),
    entry("Octagon 2", "Sol Goodman and Arthur Taber, 1971", Oscillator { period: 5 }, "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!"),
    entry("Unix", "David Buckingham, 1976", Oscillator { period: 6 }, "b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o!"),
    entry("Figure eight", "Simon Norton, 1970", Oscillator { period: 8 }, "3o$3o$3o$3b3o$3b3o$3b3o!"),
    entry("Kok's galaxy", "Jan Kok, 1971", Oscillator { period: 8 }, "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"),
    entry("Tumbler", "George Collins, 1970", Oscillator { period: 14 }, "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"),
    entry("Pentadecathlon", CONWAY, Oscillator { period: 15 }, "2bo4bo$2ob4ob2o$2bo4bo!"),
    entry("Queen bee shuttle", "Bill Gosper, 1970", Oscillator { period: 30 }, "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"),
    entry("Gosper glider gun", "Bill Gosper, 1970", Gun { period: 30 }, "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"),
    entry("Simkin glider gun", "Michael Simkin, 2015", Gun { period: 120 }, "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!"),
    entry("R-pentomino", CAMBRIDGE, Methuselah { lifespan: 1103 }, "b2o$2o$bo!"),
    entry("Acorn", "Charles Corderman, 1971", Methuselah { lifespan: 5206 }, "bo$3bo$2o2b3o!"),
    entry("Diehard", "", Methuselah { lifespan: 130 }, "6bo$2o$bo3b3o!"),
    entry("B-heptomino", CAMBRIDGE, Methuselah { lifespan: 148 }, "ob2o$3o$bo!"),
    entry("Pi-heptomino", CAMBRIDGE, Methuselah { lifespan: 173 }, "3o$obo$obo!"),
    entry("Herschel", CAMBRIDGE, Methuselah { lifespan: 128 }, "o$3o$obo$2bo!"),
];
