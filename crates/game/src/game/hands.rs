//! What the thief does by hand: throwing spores, putting out braziers, and digging.

use std::f64::consts::FRAC_PI_4;

use cavelight_core::Point;

use super::Game;
use crate::event::report;
use crate::{Action, Event, LootKind, Phase, TICK, Theme, Tool};

// In cells.
const THROW_RANGE: f64 = 8.0;
const SLING_RANGE: f64 = 12.0;
/// A spore lands at least this far short of a wall, and this far from the thief.
const SPORE_CLEARANCE: f64 = 1.2;
/// A spore from the sling dazes guards within this distance.
const DAZE_RADIUS: f64 = 2.2;
/// A throw with no aim wants this much room.
const THROWING_ROOM: f64 = 4.0;
/// A throw at a chasing guard lands this far ahead of it.
const LEAD: f64 = 2.0;
const BRAZIER_REACH: f64 = 2.2;
/// The pick strikes this far ahead.
const PICK_REACH: f64 = 1.0;
/// It strikes a buried gem that is this near, whichever way the thief faces.
const VEIN_REACH: f64 = 1.9;

/// The directions that a throw with no aim tries, in eighths of a turn from the best.
const THROWING_TURNS: [f64; 8] = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0];

// In seconds.
const FLIGHT_TIME: f64 = 0.35;
const SWING_TIME: f64 = 0.6;

/// A spore in the air.
#[derive(Clone, Copy, Debug)]
pub struct Flight {
    /// Where it was thrown from.
    pub from: Point,
    /// Where it will land.
    pub to: Point,
    /// How far it has come, from 0 to 1.
    pub progress: f64,
}

/// What [`Action::Use`] would do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    /// Puts out the brazier with this index.
    Douse(usize),
    /// Swings the pick at this point. Only the Mine's rock is soft enough.
    Dig(Point),
}

impl Game {
    /// Returns what there is to do where the thief stands.
    #[must_use]
    pub fn task(&self) -> Option<Task> {
        let Self { floor, thief, .. } = self;
        if self.phase != Phase::Playing || thief.swing.is_some() {
            return None;
        }
        let brazier = floor.braziers.iter().position(|brazier| {
            let is_near = brazier.at.distance(thief.at) < BRAZIER_REACH;
            brazier.is_lit && is_near && floor.solids().line_of_sight(thief.at, brazier.at)
        });
        brazier.map(Task::Douse).or(self.rock_in_reach().map(Task::Dig))
    }

    fn rock_in_reach(&self) -> Option<Point> {
        let Self { floor, thief, .. } = self;
        if floor.theme != Theme::Mine {
            return None;
        }
        let gems = floor.loot.iter().filter(|loot| loot.kind == LootKind::Gem);
        let mut veins = gems.map(|gem| gem.at).filter(|&at| floor.is_rock(at));
        let vein = veins.find(|at| at.distance(thief.at) < VEIN_REACH);
        let ahead = thief.at + thief.heading * PICK_REACH;
        let is_blocked = !floor.solids().line_of_sight(thief.at, ahead);
        vein.or(is_blocked.then_some(ahead)).filter(|&at| floor.diggable(at).next().is_some())
    }

    pub(super) fn try_task(&mut self) -> bool {
        match self.task() {
            None => return false,
            Some(Task::Dig(_)) => self.thief.swing = Some(0.0),
            Some(Task::Douse(index)) => {
                let brazier = &mut self.floor.braziers[index];
                brazier.is_lit = false;
                brazier.cold_time = 0.0;
                report(&mut self.happenings, Event::Doused, brazier.at);
            }
        }
        true
    }

    pub(super) fn swing_pick(&mut self) {
        let Some(swing) = self.thief.swing.take() else { return };
        if swing < 1.0 {
            self.thief.swing = Some(swing + TICK / SWING_TIME);
        } else if let Some(at) = self.rock_in_reach() {
            self.floor.dig(at);
            self.report(Event::Dug);
        }
    }

    /// Returns a throw for a player who has not aimed: into the way of the nearest guard in chase, or
    /// else wherever there is room, as nearly ahead as may be.
    #[must_use]
    pub fn unaimed_throw(&self) -> Action {
        let Self { floor, thief, .. } = self;
        let chasers = floor.guards.iter().filter(|guard| guard.is_heard && guard.is_hunting());
        let offsets = chasers.map(|guard| guard.at - thief.at);
        let nearest = offsets.min_by(|a, b| a.length().total_cmp(&b.length()));
        let short_of = |offset: Point| {
            offset.normalize_or_zero() * (offset.length() - LEAD).max(SPORE_CLEARANCE + 0.2)
        };
        if let Some(aim) = nearest.map(short_of).filter(|&aim| self.landing(aim).is_ok()) {
            return Action::throw(aim);
        }
        // A guard who is round a corner will come by the way that the thief has.
        let first = if nearest.is_some() { -thief.heading } else { thief.heading };
        let range = if nearest.is_some() { THROWING_ROOM - SPORE_CLEARANCE } else { SLING_RANGE };
        let mut ways = THROWING_TURNS.iter().map(|turn| first.rotated(turn * FRAC_PI_4));
        let has_room =
            |way: &Point| floor.solids().line_of_sight(thief.at, thief.at + *way * THROWING_ROOM);
        Action::throw(ways.find(has_room).unwrap_or(first) * range)
    }

    /// Returns where a spore that is aimed at `offset` from the thief would land.
    ///
    /// # Errors
    /// The event that says why it cannot be thrown.
    pub fn landing(&self, offset: Point) -> Result<Point, Event> {
        let from = self.thief.at;
        let range = if self.thief.tools.has(Tool::Sling) { SLING_RANGE } else { THROW_RANGE };
        let wall = self.floor.solids().ray_cast(from, from + offset);
        let room = wall.map_or(0.0, |hit| hit.distance - SPORE_CLEARANCE);
        if self.spores == 0 {
            Err(Event::NoSpores)
        } else if offset.length() < SPORE_CLEARANCE {
            Err(Event::TooNear)
        } else if room < SPORE_CLEARANCE {
            Err(Event::NoRoom)
        } else {
            Ok(from + offset.clamp_length_max(room.min(range)))
        }
    }

    pub(super) fn try_throw(&mut self, offset: Point) -> bool {
        let from = self.thief.at;
        match self.landing(offset) {
            Ok(to) => {
                self.spores -= 1;
                self.flights.push(Flight { from, to, progress: 0.0 });
                self.report(Event::Thrown);
                true
            }
            Err(refusal) => {
                report(&mut self.happenings, refusal, from + offset.clamp_length_max(2.0));
                false
            }
        }
    }

    pub(super) fn move_spores(&mut self) {
        for flight in &mut self.flights {
            flight.progress += TICK / FLIGHT_TIME;
        }
        let floor = &mut self.floor;
        for Flight { from, to, .. } in self.flights.extract_if(.., |flight| flight.progress >= 1.0)
        {
            floor.moss.add_glider(&floor.walls, to, to - from);
            report(&mut self.happenings, Event::Sprouted, to);
            for guard in &mut floor.guards {
                if self.thief.tools.has(Tool::Sling) && guard.at.distance(to) < DAZE_RADIUS {
                    guard.daze();
                    report(&mut self.happenings, Event::Dazed, guard.at);
                }
            }
        }
    }
}
