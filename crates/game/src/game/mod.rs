//! One run (playthrough) of the game: its phases and lives, and the fixed-timestep update.

mod hands;
mod walking;

use cavelight_core::{Cell, Point, seed_from_text};
pub use hands::{Flight, Task};

use crate::action::{throw_offset, walk_direction};
use crate::event::report;
use crate::{
    Action, Event, Flame, Floor, Happening, LootKind, Record, SENSE_STEPS, TICK, Tally, Theme,
    Thief, Tool,
};

/// The lives with which a run starts.
pub const LIVES: u32 = 3;
/// How many spores the thief has at the start of each floor and each life, and how many the pouch adds.
const SPORES: u32 = 3;
const POUCH_SPORES: u32 = 2;

/// The thief takes loot or the stairs from this many cells away.
const PICKUP_RANGE: f64 = 1.1;

/// The seconds that [`Phase::Arriving`] lasts.
pub const ARRIVAL_TIME: f64 = 3.0;
/// The seconds that [`Phase::Caught`] lasts.
pub const CAUGHT_TIME: f64 = 1.8;
/// Nobody notices the thief for this many seconds after each of those.
const GRACE_TIME: f64 = 2.5;
/// The thief burns after this many seconds in flames, and cools in twice as long.
const BURNING_TIME: f64 = 0.75;
/// The goal is chosen again once in this many steps.
const GOAL_STEPS: u64 = 240;

/// The stage that a run is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The intro to a floor: its generation is animated, and nothing moves yet.
    Arriving,
    /// The thief and everything else move.
    Playing,
    /// A short pause after a life is lost to this event.
    Caught(Event),
    /// The thief is on the stairs, and must take one of these tools. No steps are counted.
    Choosing([Tool; 2]),
    /// The thief has got out with the crown.
    Won,
    /// The run has ended with no life left.
    Lost,
}

/// The whole state of one run.
pub struct Game {
    /// The seed, and every action so far.
    pub record: Record,
    /// The stage that the run is in.
    pub phase: Phase,
    /// Seconds since the phase began.
    pub phase_time: f64,
    /// The floor that the thief is on.
    pub floor: Floor,
    /// The player's character.
    pub thief: Thief,
    /// The lives that are left.
    pub lives: u32,
    /// The spores that are left.
    pub spores: u32,
    /// The spores in the air.
    pub flights: Vec<Flight>,
    /// The points so far.
    pub tally: Tally,
    /// How much loot has been taken beyond what was needed, on all floors.
    pub greed: u32,
    /// What has happened. The front end drains this list.
    pub happenings: Vec<Happening>,
    /// Where the thief starts again: at the start, or where the crown lay.
    checkpoint: Point,
    /// Whether the thief was against a locked door in the last step.
    is_at_locked_door: bool,
    /// For how many seconds the thief has stood with the lantern open.
    lingering: f64,
}

impl Game {
    /// Starts a run on the first floor. `record` has its seed and date, and no steps.
    #[must_use]
    pub fn new(record: Record) -> Self {
        Self::on_floor(record, Theme::Grotto)
    }

    /// Starts further down, as for a picture. Such a run does not replay.
    #[must_use]
    pub fn on_floor(record: Record, theme: Theme) -> Self {
        let floor = Floor::new(seed_from_text(&record.seed), theme);
        let mut game = Self {
            record,
            phase: Phase::Arriving,
            phase_time: 0.0,
            thief: Thief::new(floor.start),
            checkpoint: floor.start,
            floor,
            lives: LIVES,
            spores: 0,
            flights: Vec::new(),
            tally: Tally::default(),
            greed: 0,
            happenings: Vec::new(),
            is_at_locked_door: false,
            lingering: 0.0,
        };
        game.arrive();
        game
    }

    /// Returns the game time since the run began.
    #[must_use]
    pub fn seconds(&self) -> f64 {
        self.record.steps as f64 * TICK
    }

    /// Returns whether the run has been won or lost.
    #[must_use]
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost)
    }

    /// Does an action, and records it. One that changes nothing is not recorded.
    pub fn apply(&mut self, action: Action) {
        let had_effect = match (action, self.phase) {
            (_, Phase::Won | Phase::Lost) => false,
            (Action::Choose(index), Phase::Choosing(offer)) => self.try_choose(offer, index),
            (_, Phase::Choosing(_)) => false,
            (Action::Walk(heading), _) => self.try_walk(walk_direction(heading)),
            (Action::Stop, _) => std::mem::take(&mut self.thief.is_walking),
            (Action::Lantern, Phase::Playing) => {
                self.thief.is_lantern_open = !self.thief.is_lantern_open;
                self.report(Event::Lantern);
                true
            }
            (Action::Throw(x, y), Phase::Playing) => self.try_throw(throw_offset(x, y)),
            (Action::Use, Phase::Playing) => self.try_task(),
            _ => false,
        };
        if had_effect {
            self.record.actions.push((self.record.steps, action));
        }
    }

    fn try_walk(&mut self, heading: Point) -> bool {
        let is_change = !self.thief.is_walking || self.thief.heading != heading;
        self.thief.is_walking = true;
        self.thief.heading = heading;
        is_change
    }

    fn try_choose(&mut self, offer: [Tool; 2], index: u8) -> bool {
        let Some((&tool, theme)) = offer.get(usize::from(index)).zip(self.floor.theme.below())
        else {
            return false;
        };
        self.thief.tools.add(tool);
        self.floor = Floor::new(seed_from_text(&self.record.seed), theme);
        self.arrive();
        true
    }

    /// Moves the game on by [`TICK`].
    pub fn tick(&mut self) {
        self.phase_time += TICK;
        if matches!(self.phase, Phase::Choosing(_) | Phase::Won | Phase::Lost) {
            return;
        }
        self.record.steps += 1;
        match self.phase {
            Phase::Arriving if self.phase_time >= ARRIVAL_TIME => self.set_phase(Phase::Playing),
            Phase::Caught(_) if self.phase_time >= CAUGHT_TIME => self.respawn_or_lose(),
            Phase::Playing => self.play(),
            _ => {}
        }
    }

    fn set_phase(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_time = 0.0;
    }

    /// Reports an event at the thief's position.
    fn report(&mut self, event: Event) {
        report(&mut self.happenings, event, self.thief.at);
    }

    fn arrive(&mut self) {
        if self.thief.tools.has(Tool::Chart) {
            self.floor.explored.fill(true);
        }
        self.checkpoint = self.floor.start;
        self.thief.is_lantern_open = true;
        self.put_thief_at_checkpoint();
        self.set_phase(Phase::Arriving);
        self.report(Event::Arrived);
    }

    fn respawn_or_lose(&mut self) {
        if self.lives == 0 {
            self.set_phase(Phase::Lost);
            self.report(Event::Lost);
        } else {
            self.floor.reset_enemies();
            self.put_thief_at_checkpoint();
            self.set_phase(Phase::Playing);
        }
    }

    fn put_thief_at_checkpoint(&mut self) {
        self.thief.at = self.checkpoint;
        self.thief.grace = GRACE_TIME;
        self.thief.heat = 0.0;
        self.thief.swing = None;
        self.spores = SPORES + if self.thief.tools.has(Tool::Pouch) { POUCH_SPORES } else { 0 };
        self.flights.clear();
        self.sense();
        self.floor.update_goal(self.thief.at);
    }

    /// One step of [`Phase::Playing`].
    fn play(&mut self) {
        let first_happening = self.happenings.len();
        self.thief.grace -= TICK;
        self.walk();
        self.linger();
        self.swing_pick();
        self.move_spores();
        self.take_loot_in_reach();
        self.feel_heat();
        self.floor.tick(&self.thief, self.greed, &mut self.happenings);
        if self.record.steps.is_multiple_of(SENSE_STEPS) {
            self.sense();
            self.floor.look_for_thief(&self.thief, &mut self.happenings);
        }
        self.floor.spread_noises(first_happening, self.thief.at, &mut self.happenings);
        if self.record.steps.is_multiple_of(GOAL_STEPS) {
            self.floor.update_goal(self.thief.at);
        }

        if self.floor.exit.distance(self.thief.at) < PICKUP_RANGE && self.floor.is_open() {
            self.leave_floor();
        } else if let Some(cause) = self.cause_of_death() {
            self.lives -= 1;
            self.set_phase(Phase::Caught(cause));
            self.report(cause);
        }
    }

    fn sense(&mut self) {
        self.thief.cover = self.floor.update_light(&self.thief);
        self.floor.reveal(&self.thief);
    }

    fn feel_heat(&mut self) {
        let flame =
            self.floor.fire.as_ref().and_then(|fire| fire.at(Cell::containing(self.thief.at)));
        if flame != Some(Flame::Burning) {
            self.thief.heat = (self.thief.heat - TICK / (2.0 * BURNING_TIME)).max(0.0);
            return;
        }
        if self.thief.heat == 0.0 {
            self.report(Event::Scorched);
        }
        self.thief.heat += TICK / BURNING_TIME;
    }

    fn cause_of_death(&self) -> Option<Event> {
        let Self { floor, thief, .. } = self;
        if floor.guards.iter().any(|guard| guard.has_caught(thief, floor.solids())) {
            Some(Event::Caught)
        } else if floor.dragon.as_ref().is_some_and(|it| it.has_burnt(thief, floor.solids())) {
            Some(Event::Roasted)
        } else {
            (thief.heat >= 1.0).then_some(Event::Consumed)
        }
    }

    fn take_loot_in_reach(&mut self) {
        let Self { floor, thief, .. } = self;
        let index = floor.loot.iter().position(|loot| {
            let is_near = loot.at.distance_squared(thief.at) < PICKUP_RANGE * PICKUP_RANGE;
            is_near && !floor.is_rock(loot.at) && floor.solids().line_of_sight(thief.at, loot.at)
        });
        let Some(index) = index else { return };
        let was_open = floor.is_open();
        let loot = floor.loot.remove(index);
        let event = match loot.kind {
            LootKind::Gem => {
                floor.gems_taken += 1;
                let extra = floor.gems_taken.saturating_sub(floor.gems_needed);
                self.tally.add_gem(extra, thief.tools);
                self.greed += u32::from(extra > 0);
                Event::Gem
            }
            LootKind::Gold => {
                self.tally.add_gold(thief.tools);
                self.greed += 1;
                Event::Gold
            }
            LootKind::Key(door) => {
                floor.doors[door].has_key = true;
                Event::Key
            }
            LootKind::Crown => {
                self.checkpoint = loot.at;
                floor.quake(thief.at, &mut self.happenings);
                Event::Crown
            }
        };
        report(&mut self.happenings, event, loot.at);
        if floor.is_open() && !was_open {
            report(&mut self.happenings, Event::Opened, floor.exit);
        }
        floor.update_goal(thief.at);
    }

    /// Scores the floor, and offers the tools or wins.
    fn leave_floor(&mut self) {
        self.tally.add_floor(self.floor.seconds, self.floor.was_spotted);
        self.thief.is_walking = false;
        if self.floor.theme.below().is_some() {
            let seed = seed_from_text(&self.record.seed) ^ u64::from(self.floor.theme.number());
            self.set_phase(Phase::Choosing(self.thief.tools.draw_offer(seed)));
            self.report(Event::Descended);
        } else {
            self.tally.add_win(self.lives);
            self.set_phase(Phase::Won);
            self.report(Event::Won);
        }
    }
}
