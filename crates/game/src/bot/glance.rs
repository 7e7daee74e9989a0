//! The dangers that a bot sees or hears at one moment, and those that it still remembers.

use cavelight_core::{Cell, Point};

use crate::floor::cells_around;
use crate::{Flame, Game, Guard, Mood, Temper};

/// The decisions for which a bot remembers a guard that it no longer sees or hears.
const MEMORY: u32 = 20;
/// It attends to fire within this many cells.
const FIRE_RANGE: f64 = 7.0;

/// A guard, as a bot last saw or heard it.
#[derive(Clone, Copy)]
pub struct Threat {
    pub at: Point,
    /// The direction that it faces, as a unit vector, or zero if that is not known.
    pub heading: Point,
    pub is_chasing: bool,
    pub is_suspicious: bool,
    pub is_seen: bool,
    /// Whether it stands or searches, and so may turn any way.
    pub may_turn: bool,
    decisions_left: u32,
}

#[derive(Clone, Copy)]
pub struct DragonSeen {
    pub at: Point,
    pub is_awake: bool,
    /// The direction in which its fire is about to be.
    pub aim: Option<Point>,
}

#[derive(Clone, Default)]
pub struct Glance {
    /// In the guards' order.
    guards: Vec<Option<Threat>>,
    pub dragon: Option<DragonSeen>,
    /// The cells nearby that burn, or are about to.
    pub flames: Vec<(Cell, Flame)>,
}

impl Glance {
    /// `view` is how far the screen reaches across and down from the thief.
    pub fn new(game: &Game, view: Point, last: Option<&Self>) -> Self {
        let Game { floor, thief, .. } = game;
        let is_on_screen = |at: Point| {
            let offset = at - thief.at;
            offset.x.abs() <= view.x && offset.y.abs() <= view.y
        };
        let guards = floor.guards.iter().enumerate().map(|(index, guard)| {
            let old = last.and_then(|last| *last.guards.get(index)?);
            // The screen's edge has a mark for a guard that is suspicious or in chase.
            let is_marked = guard.is_hunting() || guard.mood == Mood::Suspicious;
            if is_marked || (guard.is_heard && is_on_screen(guard.at)) {
                return Some(Threat::of(guard, old));
            }
            let old = old?;
            Some(Threat { decisions_left: old.decisions_left.checked_sub(1)?, ..old })
        });
        let dragon = floor.dragon.as_ref().and_then(|dragon| {
            let is_awake = dragon.temper != Temper::Asleep;
            let is_known =
                is_on_screen(dragon.at) && floor.is_explored(Cell::containing(dragon.at));
            let aim = dragon.aim().map(|_| Point::from_angle(dragon.facing));
            (is_awake || is_known).then_some(DragonSeen { at: dragon.at, is_awake, aim })
        });
        let flames = floor.fire.iter().flat_map(|fire| {
            let states =
                cells_around(thief.at, FIRE_RANGE).filter_map(|it| Some((it, fire.at(it)?)));
            states.filter(|(_, flame)| matches!(flame, Flame::Smouldering | Flame::Burning))
        });
        Self { guards: guards.collect(), dragon, flames: flames.collect() }
    }

    pub fn threats(&self) -> impl Iterator<Item = &Threat> {
        self.guards.iter().flatten()
    }

    pub fn chaser_within(&self, me: Point, range: f64) -> Option<Threat> {
        self.threats().copied().find(|threat| threat.is_chasing && threat.at.distance(me) < range)
    }
}

impl Threat {
    fn of(guard: &Guard, old: Option<Self>) -> Self {
        // A guard that is only heard shows as footsteps, which tell the way that it goes.
        let heading = match old {
            _ if guard.is_seen => Point::from_angle(guard.facing),
            Some(old) => (guard.at - old.at).try_normalize().unwrap_or(old.heading),
            None => Point::ZERO,
        };
        Self {
            at: guard.at,
            heading,
            is_chasing: guard.is_hunting(),
            is_suspicious: guard.mood == Mood::Suspicious,
            is_seen: guard.is_seen,
            may_turn: !guard.is_walking || guard.mood != Mood::Patrolling || heading == Point::ZERO,
            decisions_left: MEMORY,
        }
    }
}
