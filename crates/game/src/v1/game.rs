//! One run (playthrough) of the stealth game: its phases, lives and score, what each action does, and
//! the fixed-timestep update. The player, a thief, collects gems to open the exit of each floor
//! (level), and can throw spores, which distract guards and grow into cover.

use cavelight_core::Point;

use super::action::{throw_offset, walk_velocity};
use super::{Action, FLOORS, Floor, SENSE_STEPS, TICK, Thief};

/// The lives with which a run starts.
pub const LIVES: u32 = 3;
/// How many spores the thief has at the start of each floor and each life.
const SPORES: u32 = 3;

/// The thief takes a gem or the exit from this many cells away.
const PICKUP_RANGE: f64 = 1.1;
/// A spore lands at least this many cells short of a wall.
const WALL_CLEARANCE: f64 = 1.5;
/// Keeps a throw of no length from dividing by zero.
const MIN_THROW_LENGTH: f64 = 0.1;

/// The seconds that [`Phase::Arriving`] lasts.
pub const ARRIVAL_TIME: f64 = 3.0;
/// The seconds that [`Phase::Caught`] lasts.
pub const CAUGHT_TIME: f64 = 1.4;
/// Nobody notices the thief for this many seconds after it is put at the start.
const GRACE_TIME: f64 = 3.0;
/// The seconds that a spore is in the air.
const FLIGHT_TIME: f64 = 0.35;

const GEM_POINTS: u32 = 100;
const EXTRA_GEM_POINTS: u32 = 250;
const LIFE_POINTS: u32 = 500;
const FLOOR_POINTS: u32 = 500;
const FLOOR_POINTS_LOST_A_SECOND: u32 = 2;

/// The stage that a run is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The intro to a floor: its generation is animated, and nothing moves yet.
    Arriving,
    /// The thief and everything else move.
    Playing,
    /// A short pause after a life is lost.
    Caught,
    /// The thief has reached the treasure on the last floor.
    Won,
    /// The run has ended with no life left.
    Lost,
}

/// A spore in the air.
#[derive(Clone, Copy)]
pub struct Flight {
    /// Where it was thrown from.
    pub from: Point,
    /// Where it will land.
    pub to: Point,
    /// How far it has come, from 0 to 1.
    pub progress: f64,
}

/// The whole state of one run.
pub struct Game {
    seed: u64,
    /// How many steps the run has lasted.
    pub steps: u64,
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
    pub score: u32,
    /// The gems taken beyond those needed, on all floors. They make the dragon more active.
    pub extra_gems: u32,
}

impl Game {
    /// Starts a run on the first floor of the cave that `seed` gives.
    pub fn new(seed: u64) -> Self {
        let floor = Floor::new(seed, 0);
        Self {
            seed,
            steps: 0,
            phase: Phase::Arriving,
            phase_time: 0.0,
            thief: Thief::new(floor.start),
            floor,
            lives: LIVES,
            spores: SPORES,
            flights: Vec::new(),
            score: 0,
            extra_gems: 0,
        }
    }

    /// Returns whether the run has been won or lost.
    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost)
    }

    /// Does an action. Returns whether it changed anything, as every recorded action did.
    pub fn apply(&mut self, action: Action) -> bool {
        if self.is_over() {
            return false;
        }
        match action {
            Action::Walk(x, y) => self.try_walk(walk_velocity(x, y)),
            Action::Lantern => self.try_toggle_lantern(),
            Action::Throw(x, y) => self.try_throw(throw_offset(x, y)),
        }
    }

    fn try_walk(&mut self, velocity: Point) -> bool {
        if velocity == self.thief.velocity {
            return false;
        }
        self.thief.velocity = velocity;
        true
    }

    fn try_toggle_lantern(&mut self) -> bool {
        if self.phase != Phase::Playing {
            return false;
        }
        self.thief.is_lantern_open = !self.thief.is_lantern_open;
        true
    }

    fn try_throw(&mut self, offset: Point) -> bool {
        if self.phase != Phase::Playing || self.spores == 0 {
            return false;
        }
        let from = self.thief.at;
        let wall = self.floor.rock.ray_cast(from, from + offset);
        let room = wall.map_or(0.0, |hit| hit.distance - WALL_CLEARANCE);
        let to = from + offset * (room / offset.length().max(MIN_THROW_LENGTH)).clamp(0.0, 1.0);
        // Refuse a throw that lands at the thief's feet: it would only draw the guards there.
        if to.distance(from) < PICKUP_RANGE {
            return false;
        }
        self.spores -= 1;
        self.flights.push(Flight { from, to, progress: 0.0 });
        true
    }

    /// Moves the game on by [`TICK`].
    pub fn tick(&mut self) {
        self.phase_time += TICK;
        if self.is_over() {
            return;
        }
        self.steps += 1;
        match self.phase {
            Phase::Arriving if self.phase_time >= ARRIVAL_TIME => self.set_phase(Phase::Playing),
            Phase::Caught if self.phase_time >= CAUGHT_TIME => self.respawn_or_lose(),
            Phase::Playing => self.play(),
            Phase::Arriving | Phase::Caught | Phase::Won | Phase::Lost => {}
        }
    }

    fn set_phase(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_time = 0.0;
    }

    fn respawn_or_lose(&mut self) {
        if self.lives == 0 {
            self.set_phase(Phase::Lost);
        } else {
            self.floor.reset_enemies();
            self.put_thief_at_start();
            self.set_phase(Phase::Playing);
        }
    }

    fn put_thief_at_start(&mut self) {
        self.thief.at = self.floor.start;
        self.thief.grace = GRACE_TIME;
        self.spores = SPORES;
        self.flights.clear();
    }

    /// One step of [`Phase::Playing`].
    fn play(&mut self) {
        self.thief.tick(&self.floor.walls);
        self.move_spores();
        self.floor.tick(&self.thief, self.extra_gems);
        if self.steps.is_multiple_of(SENSE_STEPS) {
            self.floor.look_for_thief(&self.thief);
            if self.floor.has_caught(&self.thief) {
                self.lives -= 1;
                self.set_phase(Phase::Caught);
                return;
            }
        }
        self.take_gem_in_reach();
        if self.floor.is_open() && self.floor.exit.distance(self.thief.at) < PICKUP_RANGE {
            self.leave_floor();
        }
    }

    fn move_spores(&mut self) {
        for flight in &mut self.flights {
            flight.progress += TICK / FLIGHT_TIME;
        }
        for landed in self.flights.extract_if(.., |flight| flight.progress >= 1.0) {
            self.floor.land_spore(landed.to, landed.to - landed.from);
        }
    }

    fn take_gem_in_reach(&mut self) {
        let floor = &mut self.floor;
        let index = floor.gems.iter().position(|gem| gem.distance(self.thief.at) < PICKUP_RANGE);
        let Some(index) = index else { return };
        floor.gems.remove(index);
        if floor.is_open() {
            self.score += EXTRA_GEM_POINTS;
            self.extra_gems += 1;
        } else {
            self.score += GEM_POINTS;
        }
        floor.gems_taken += 1;
    }

    /// Scores the floor, and goes down to the next or wins.
    fn leave_floor(&mut self) {
        let penalty = FLOOR_POINTS_LOST_A_SECOND * self.floor.seconds as u32;
        self.score += FLOOR_POINTS.saturating_sub(penalty);
        let next_depth = self.floor.depth + 1;
        if next_depth == FLOORS {
            self.score += LIFE_POINTS * self.lives;
            self.set_phase(Phase::Won);
        } else {
            self.floor = Floor::new(self.seed, next_depth);
            self.put_thief_at_start();
            self.set_phase(Phase::Arriving);
        }
    }
}
