//! The rules of Dragon's Cave: a seed and actions in, one fixed step at a time, with no window.
//!
//! A run must replay the same everywhere, so angles and lengths come only from the core's `Point`.

mod dragon;
mod floor;
mod guard;
mod moss;
mod record;
mod senses;
#[cfg(test)]
mod tests;

use cavelight_core::{Circle, Eye, Grid, Point};
pub use dragon::Dragon;
pub use floor::{FLOORS, Floor};
pub use guard::{Guard, Mood};
pub use moss::Moss;
pub use record::Record;

use crate::scene::TICK;

pub const LIVES: u32 = 3;
pub const GEMS_NEEDED: u32 = 3;
pub const SPORES: u32 = 3;
// In cells.
pub const LANTERN_REACH: f64 = 10.0;
const SHUTTERED_REACH: f64 = 2.8;
/// Whatever is lit can be seen from this far.
pub const SIGHT: f64 = 20.0;
const THROW_REACH: f64 = 8.0;
/// Wide enough to stay clear of the smoothed outline, which is what stops the light.
const BODY_RADIUS: f64 = 0.45;
const GRASP: f64 = 1.1;
/// Cells a second.
const PACE: f64 = 4.3;
// In seconds.
pub const ARRIVAL_TIME: f64 = 3.0;
pub const CAUGHT_TIME: f64 = 1.4;
const GRACE_TIME: f64 = 3.0;
const FLIGHT_TIME: f64 = 0.35;
/// Eyes and ears are used once in this many steps.
const GLANCE: u64 = 8;
const GLANCE_TIME: f64 = GLANCE as f64 * TICK;

/// What a player can do. The numbers are whole, so that a record holds them exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Keeps walking this way, in hundredths of the full pace.
    Walk(i8, i8),
    /// Opens or shutters the lantern.
    Lantern,
    /// Throws a spore this far, in tenths of a cell.
    Throw(i8, i8),
}

impl Action {
    pub fn walk(way: Point) -> Self {
        let way = way * (100.0 / way.length().max(1.0));
        Self::Walk(way.x.round() as i8, way.y.round() as i8)
    }

    pub fn throw(offset: Point) -> Self {
        let offset = offset * (10.0 / (offset.length() / THROW_REACH).max(1.0));
        Self::Throw(offset.x.round() as i8, offset.y.round() as i8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The floor is condensing from noise.
    Arriving,
    Playing,
    Caught,
    Won,
    Lost,
}

/// Something to be shown and heard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    Arrived,
    Gem,
    Opened,
    Lantern,
    Thrown,
    Sprouted,
    Burnt,
    Suspected,
    Spotted,
    Caught,
    Woke,
    Roared,
    Won,
    Lost,
}

#[derive(Clone, Copy)]
pub struct Thief {
    pub at: Point,
    /// As a share of the full pace.
    pub way: Point,
    /// The way last walked, as a unit vector.
    pub heading: Point,
    pub is_lantern_open: bool,
    /// For how many more seconds nobody notices it.
    pub grace: f64,
}

impl Thief {
    pub fn light(&self) -> Eye {
        Eye::at(self.at).range(self.reach())
    }

    pub fn reach(&self) -> f64 {
        if self.is_lantern_open { LANTERN_REACH } else { SHUTTERED_REACH }
    }
}

/// A spore in the air.
#[derive(Clone, Copy)]
pub struct Flight {
    pub from: Point,
    pub to: Point,
    /// From 0 to 1.
    pub share: f64,
}

pub struct Game {
    /// The seed, and every action so far.
    pub record: Record,
    pub phase: Phase,
    /// Seconds since the phase began.
    pub age: f64,
    pub floor: Floor,
    pub thief: Thief,
    pub lives: u32,
    pub spores: u32,
    pub flights: Vec<Flight>,
    pub score: u32,
    /// The gems taken beyond those needed, which the dragon feels.
    pub stir: u32,
    /// What has happened, and where. Whoever shows the game takes these.
    pub events: Vec<(Event, Point)>,
}

/// Where a body ends up.
fn slide(walls: &Grid, at: Point, motion: Point) -> Point {
    let moved =
        Circle::new(at, BODY_RADIUS).and_then(|mut body| body.slide(walls, motion).map(|_| body));
    moved.map_or(at, Circle::center)
}

impl Game {
    pub fn new(seed: u64) -> Self {
        let floor = Floor::new(seed, 0);
        let (way, heading) = (Point::default(), Point::new(1.0, 0.0));
        Self {
            record: Record::new(seed),
            phase: Phase::Arriving,
            age: 0.0,
            thief: Thief { at: floor.start, way, heading, is_lantern_open: false, grace: 0.0 },
            floor,
            lives: LIVES,
            spores: SPORES,
            flights: Vec::new(),
            score: 0,
            stir: 0,
            events: Vec::new(),
        }
    }

    pub fn seconds(&self) -> f64 {
        self.record.steps as f64 * TICK
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Won | Phase::Lost)
    }

    pub fn apply(&mut self, action: Action) {
        let vector = |x: i8, y: i8, unit: f64, most: f64| {
            let vector = Point::new(x.into(), y.into()) / unit;
            vector / (vector.length() / most).max(1.0)
        };
        match action {
            _ if self.is_over() => return,
            Action::Walk(x, y) if vector(x, y, 100.0, 1.0) == self.thief.way => return,
            Action::Walk(x, y) => self.thief.way = vector(x, y, 100.0, 1.0),
            _ if self.phase != Phase::Playing => return,
            Action::Lantern => {
                self.thief.is_lantern_open ^= true;
                self.events.push((Event::Lantern, self.thief.at));
            }
            Action::Throw(..) if self.spores == 0 => return,
            Action::Throw(x, y) => {
                let (from, offset) = (self.thief.at, vector(x, y, 10.0, THROW_REACH));
                let room = self
                    .floor
                    .rock
                    .ray_cast(from, from + offset)
                    .map_or(0.0, |hit| hit.distance - 1.5);
                let to = from + offset * (room / offset.length().max(0.1)).clamp(0.0, 1.0);
                // At the thief's feet it would only bring the guards there.
                if to.distance(from) < GRASP {
                    return;
                }
                self.spores -= 1;
                self.flights.push(Flight { from, to, share: 0.0 });
                self.events.push((Event::Thrown, from));
            }
        }
        self.record.actions.push((self.record.steps, action));
    }

    pub fn tick(&mut self) {
        self.age += TICK;
        if self.is_over() {
            return;
        }
        self.record.steps += 1;
        match self.phase {
            Phase::Arriving if self.age >= ARRIVAL_TIME => self.enter(Phase::Playing, None),
            Phase::Caught if self.age >= CAUGHT_TIME && self.lives == 0 => {
                self.enter(Phase::Lost, Some(Event::Lost));
            }
            Phase::Caught if self.age >= CAUGHT_TIME => {
                self.floor.call_off();
                self.begin(Phase::Playing, None);
            }
            Phase::Playing => self.play(),
            _ => {}
        }
    }

    fn enter(&mut self, phase: Phase, event: Option<Event>) {
        (self.phase, self.age) = (phase, 0.0);
        self.events.extend(event.map(|event| (event, self.thief.at)));
    }

    /// Puts the thief at the floor's start.
    fn begin(&mut self, phase: Phase, event: Option<Event>) {
        (self.thief.at, self.thief.grace, self.spores) = (self.floor.start, GRACE_TIME, SPORES);
        self.flights.clear();
        self.enter(phase, event);
    }

    fn play(&mut self) {
        let (thief, floor) = (&mut self.thief, &mut self.floor);
        thief.at = slide(&floor.walls, thief.at, thief.way * (PACE * TICK));
        thief.grace -= TICK;
        if thief.way != Point::default() {
            thief.heading = thief.way / thief.way.length();
        }
        for flight in &mut self.flights {
            flight.share += TICK / FLIGHT_TIME;
        }
        for Flight { from, to, .. } in self.flights.extract_if(.., |flight| flight.share >= 1.0) {
            floor.moss.sow(&floor.walls, to, to - from);
            floor.guards.iter_mut().for_each(|guard| guard.hear(&floor.walker, to));
            self.events.push((Event::Sprouted, to));
        }
        floor.tick(thief, self.stir, &mut self.events);
        if self.record.steps.is_multiple_of(GLANCE) {
            let is_caught = floor.watch(thief, &mut self.events);
            floor.reveal(thief);
            if is_caught {
                self.lives -= 1;
                return self.enter(Phase::Caught, Some(Event::Caught));
            }
        }
        self.plunder();
    }

    fn plunder(&mut self) {
        const GEM: u32 = 100;
        const EXTRA_GEM: u32 = 250;
        const LIFE: u32 = 500;
        /// A floor is worth this, less 2 for each second that it took.
        const FLOOR: u32 = 500;
        let (at, floor) = (self.thief.at, &mut self.floor);
        if let Some(index) = floor.gems.iter().position(|gem| gem.at.distance(at) < GRASP) {
            self.events.push((Event::Gem, floor.gems.remove(index).at));
            self.score += if floor.is_open() { EXTRA_GEM } else { GEM };
            self.stir += u32::from(floor.is_open());
            (floor.taken, floor.drought) = (floor.taken + 1, 0.0);
            self.events.extend((floor.taken == GEMS_NEEDED).then_some((Event::Opened, floor.exit)));
        }
        if floor.is_open() && floor.exit.distance(at) < GRASP {
            self.score += FLOOR.saturating_sub(2 * floor.seconds as u32);
            if floor.depth + 1 == FLOORS {
                self.score += LIFE * self.lives;
                return self.enter(Phase::Won, Some(Event::Won));
            }
            self.floor = Floor::new(self.record.seed, floor.depth + 1);
            self.begin(Phase::Arriving, Some(Event::Arrived));
        }
    }
}
