//! The dragon on the last floor. Light and noise disturb its sleep, and the theft of its crown ends it.
//! Awake, it follows the thief, and breathes fire along a line that it shows beforehand.

use cavelight_core::{Eye, Point, Scene};

use crate::event::report;
use crate::route::{Route, Ways, turned};
use crate::{Cover, Event, Happening, SENSE_TIME, TICK, Thief};

// In cells.
/// The radius that its routes keep clear.
const RADIUS: f64 = 0.9;
/// In its sleep, a lantern that is this near disturbs it.
const LANTERN_RANGE: f64 = 12.0;
/// It draws breath at a thief this near.
const STRIKING_RANGE: f64 = 7.0;
/// It comes no nearer than this to a thief that it sees.
const STANDOFF: f64 = 3.5;
/// It sees a thief in the dark from this far.
const DARK_RANGE: f64 = 8.0;
/// Its body has a joint at each this distance.
const JOINT_LENGTH: f64 = 0.55;
const JOINTS: usize = 16;

// In cells a second. Greed, which is the extra loot of the whole run, makes it faster.
const PACE: f64 = 5.0;
const PACE_PER_GREED: f64 = 0.04;
const PROWLING_PACE: f64 = 2.6;
/// In radians a second.
const TURN_SPEED: f64 = 3.5;

// In seconds.
/// A lantern wakes it in this time.
const LANTERN_TIME: f64 = 5.0;
const SETTLING_TIME: f64 = 25.0;
/// Unless it has been robbed, it goes back to sleep after this long with no sign of the thief.
const PATIENCE: f64 = 5.0;
const RECOVERY_TIME: f64 = 0.9;
const REPLAN_TIME: f64 = 0.5;

/// Each noise that it hears brings it this much nearer to waking.
const UNREST_PER_NOISE: f64 = 0.3;
/// It stirs, as a warning, at this much.
const STIRRING_UNREST: f64 = 0.5;

/// What the dragon is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    /// It lies curled on its gold.
    Asleep,
    /// It rears up, which is the thief's head start.
    Waking,
    /// It follows the thief.
    Hunting,
    /// It stands, with its aim fixed.
    Inhaling,
    /// Its fire fills the cone before it.
    Breathing,
    /// It goes back to its gold.
    Returning,
}

/// The dragon.
#[derive(Clone, Debug)]
pub struct Dragon {
    /// The position of its head, in cells.
    pub at: Point,
    /// The direction of its gaze, in radians.
    pub facing: f64,
    /// The joints of its body, from its neck to the tip of its tail.
    pub spine: Vec<Point>,
    /// The middle of its gold.
    pub lair: Point,
    /// What it is doing.
    pub temper: Temper,
    /// Seconds since that began.
    pub temper_time: f64,
    /// How near it is to waking, from 0 to 1.
    pub unrest: f64,
    /// Where it last saw or heard the thief.
    quarry: Point,
    /// Seconds since then.
    trail_age: f64,
    route: Route,
    route_age: f64,
}

impl Dragon {
    /// The width of its gaze, in radians.
    pub const GAZE_CONE: f64 = 1.9;
    /// It sees a thief who is lit from this many cells away.
    pub const GAZE_RANGE: f64 = 16.0;
    /// The width of its fire, in radians.
    pub const FIRE_CONE: f64 = 0.42;
    /// The length of its fire, in cells.
    pub const FIRE_RANGE: f64 = 10.5;
    /// The seconds that [`Temper::Waking`] lasts.
    pub const WAKING_TIME: f64 = 2.5;
    /// The seconds that [`Temper::Inhaling`] lasts.
    pub const INHALING_TIME: f64 = 1.0;
    /// The seconds that [`Temper::Breathing`] lasts.
    pub const BREATHING_TIME: f64 = 0.7;

    pub(crate) fn new(lair: Point) -> Self {
        /// It lies in an arc of this radius, from this angle on.
        const COIL_RADIUS: f64 = 2.0;
        const HEAD_ANGLE: f64 = 2.3;
        let on_coil = |joint: usize| {
            let angle = HEAD_ANGLE + joint as f64 * JOINT_LENGTH / COIL_RADIUS;
            lair + Point::from_angle(angle) * COIL_RADIUS
        };
        Self {
            at: on_coil(0),
            facing: (on_coil(0) - on_coil(1)).angle(),
            spine: (1..=JOINTS).map(on_coil).collect(),
            lair,
            temper: Temper::Asleep,
            temper_time: 0.0,
            unrest: 0.0,
            quarry: lair,
            trail_age: 0.0,
            route: Route::default(),
            route_age: REPLAN_TIME,
        }
    }

    /// Puts it back on its gold. It wakes again at once if it `is_robbed`.
    pub(crate) fn return_home(&mut self, is_robbed: bool) {
        *self = Self::new(self.lair);
        if is_robbed {
            self.unrest = 1.0;
        }
    }

    /// Returns the cone of its fire, while it draws breath or breathes.
    #[must_use]
    pub fn aim(&self) -> Option<Eye> {
        let cone = Eye::at(self.at).cone(self.facing, Self::FIRE_CONE).range(Self::FIRE_RANGE);
        matches!(self.temper, Temper::Inhaling | Temper::Breathing).then_some(cone)
    }

    pub(crate) fn has_burnt(&self, thief: &Thief, solids: &Scene) -> bool {
        let is_in_fire = |aim| solids.sees(&aim, thief.at) == Ok(true);
        self.temper == Temper::Breathing
            && thief.can_be_noticed()
            && self.aim().is_some_and(is_in_fire)
    }

    fn set_temper(&mut self, temper: Temper) {
        self.temper = temper;
        self.temper_time = 0.0;
        self.route_age = REPLAN_TIME;
    }

    fn note_trail(&mut self, at: Point) {
        self.quarry = at;
        self.trail_age = 0.0;
    }

    /// Moves on by one step. Once it `is_robbed` it smells its crown, and always knows the way.
    pub(crate) fn tick(
        &mut self,
        thief: &Thief,
        is_robbed: bool,
        greed: u32,
        ways: &mut Ways,
        happenings: &mut Vec<Happening>,
    ) {
        self.temper_time += TICK;
        self.trail_age += TICK;
        if is_robbed {
            self.note_trail(thief.at);
            self.unrest = 1.0;
        }
        match self.temper {
            Temper::Asleep if self.unrest >= 1.0 => {
                self.set_temper(Temper::Waking);
                report(happenings, Event::Woke, self.at);
            }
            Temper::Asleep => self.unrest = (self.unrest - TICK / SETTLING_TIME).max(0.0),
            Temper::Waking if self.temper_time < Self::WAKING_TIME => self.turn_to(self.quarry),
            Temper::Inhaling if self.temper_time < Self::INHALING_TIME => {}
            Temper::Inhaling => {
                self.set_temper(Temper::Breathing);
                report(happenings, Event::Breathed, self.at);
            }
            Temper::Breathing if self.temper_time < Self::BREATHING_TIME => {}
            Temper::Waking | Temper::Breathing => self.set_temper(Temper::Hunting),
            Temper::Hunting if self.trail_age > PATIENCE => self.set_temper(Temper::Returning),
            Temper::Hunting => self.hunt(is_robbed, greed, ways),
            Temper::Returning if self.trail_age < PATIENCE => self.set_temper(Temper::Hunting),
            Temper::Returning => {
                self.fly_to(self.lair, PROWLING_PACE, ways);
                if self.route.is_done() {
                    self.set_temper(Temper::Asleep);
                    self.unrest = 0.0;
                }
            }
        }
    }

    fn hunt(&mut self, is_robbed: bool, greed: u32, ways: &mut Ways) {
        let is_close = self.at.distance(self.quarry) < STANDOFF;
        if is_close && ways.scene.line_of_sight(self.at, self.quarry) {
            self.turn_to(self.quarry);
        } else if is_robbed {
            self.fly_to(self.quarry, PACE + PACE_PER_GREED * f64::from(greed), ways);
        } else {
            self.fly_to(self.quarry, PROWLING_PACE, ways);
        }
    }

    fn fly_to(&mut self, goal: Point, pace: f64, ways: &mut Ways) {
        self.route_age += TICK;
        if self.route_age >= REPLAN_TIME {
            self.route_age = 0.0;
            let from = ways.slide(self.at, Point::ZERO, RADIUS);
            let to = ways.slide(goal, Point::ZERO, RADIUS);
            self.route = ways.route(from, to, RADIUS);
        }
        let from = self.at;
        self.at = self.route.advance(from, pace * TICK);
        self.facing = turned(self.facing, self.at - from, TURN_SPEED);
        let mut ahead = self.at;
        for joint in &mut self.spine {
            *joint = ahead.move_towards(*joint, JOINT_LENGTH);
            ahead = *joint;
        }
    }

    fn turn_to(&mut self, point: Point) {
        self.facing = turned(self.facing, point - self.at, TURN_SPEED);
    }

    /// Looks for the thief, or in its sleep feels the lantern. It sees over moss.
    pub(crate) fn look(&mut self, thief: &Thief, solids: &Scene, happenings: &mut Vec<Happening>) {
        let sees = |eye: Eye| thief.can_be_noticed() && solids.sees(&eye, thief.at) == Ok(true);
        if self.temper == Temper::Asleep {
            let was_calm = self.unrest < STIRRING_UNREST;
            if thief.is_lantern_open && sees(Eye::at(self.at).range(LANTERN_RANGE)) {
                self.unrest += SENSE_TIME / LANTERN_TIME + SENSE_TIME / SETTLING_TIME;
                self.note_trail(thief.at);
            }
            if was_calm && self.unrest >= STIRRING_UNREST {
                report(happenings, Event::Stirred, self.at);
            }
            return;
        }
        let range = match thief.cover {
            Cover::Lit => Self::GAZE_RANGE,
            Cover::Dark => DARK_RANGE,
            Cover::Still | Cover::Moss => STANDOFF + 1.0,
        };
        if !sees(Eye::at(self.at).cone(self.facing, Self::GAZE_CONE).range(range)) {
            return;
        }
        self.note_trail(thief.at);
        let is_ready = self.temper == Temper::Hunting && self.temper_time > RECOVERY_TIME;
        if is_ready && self.at.distance(thief.at) < STRIKING_RANGE {
            self.facing = (thief.at - self.at).angle();
            self.set_temper(Temper::Inhaling);
            report(happenings, Event::Inhaled, self.at);
        }
    }

    pub(crate) fn hear(&mut self, noise: Happening, ways: &mut Ways) -> Option<Event> {
        // It feels a lantern in its own way.
        if noise.event == Event::Lingered
            || !ways.carries(noise.at, self.at, noise.event.loudness())
        {
            return None;
        }
        self.note_trail(noise.at);
        self.unrest += UNREST_PER_NOISE;
        (self.temper == Temper::Asleep && self.unrest < 1.0).then_some(Event::Stirred)
    }
}
