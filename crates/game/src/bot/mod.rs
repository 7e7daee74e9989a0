//! Bots that play the game, to measure its balance. A bot has only a player's actions, and knows only
//! what the screen shows: the map so far, the guide arrow, and the dangers that are in sight or earshot.

mod danger;
mod glance;
mod way;

use std::collections::VecDeque;
use std::f64::consts::FRAC_PI_4;

use cavelight_core::{Point, seed_from_text};
use danger::Danger;
use glance::{Glance, Threat};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use way::Way;

use crate::{Action, Cover, Event, Game, Guard, Phase, Record, Task, Thief};

/// A bot decides once in this many game steps, which is ten times a second.
const DECISION_STEPS: u64 = 12;
/// A whole run is given up after this many seconds.
const TIME_LIMIT: f64 = 1800.0;

/// The human bot acts on what it saw this many decisions ago.
const HUMAN_DELAY: usize = 3;
/// It sees this many cells across and down from the thief, as on a phone that is held upright.
const PHONE_VIEW: Point = Point::new(10.5, 18.0);
/// At each decision its aim keeps this share of its error, and is jolted by up to this many radians.
/// It is then off by 17° on average, as a root mean square.
const HUMAN_DRIFT: f64 = 0.75;
const HUMAN_JOLT: f64 = 0.34;

/// It keeps still for this many decisions after a guard has stopped peering at it.
const STILLNESS: u32 = 8;
/// The least number of decisions between two throws.
const THROW_COOLDOWN: u32 = 25;
// In cells.
/// It shutters its lantern with a guard this near.
const WARY_DISTANCE: f64 = 14.0;
/// It throws at a chasing guard this near.
const THROW_DISTANCE: f64 = 5.0;
/// It runs, lantern open, from a chasing guard that is in sight and this near.
const FLIGHT_DISTANCE: f64 = 9.0;

/// How a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// It avoids danger, reacts at once, and sees all that the thief does. It steers as keys do.
    Careful,
    /// It ignores danger.
    Reckless,
    /// It is careful, but has a phone's view, takes 300 ms to react, and has an unsteady hand.
    Human,
    /// It is careful, but never has its lantern open.
    Dark,
}

/// How a bot's run went.
pub struct Report {
    /// The game as it ended.
    pub game: Game,
    /// What took each life that was lost.
    pub deaths: Vec<Event>,
}

/// A program that plays a [`Game`].
pub struct Bot {
    style: Style,
    /// What it has seen at its last few decisions, the latest last.
    glances: VecDeque<Glance>,
    way: Way,
    throw_cooldown: u32,
    /// For how many more decisions it keeps still.
    stillness: u32,
    /// In radians.
    aim_error: f64,
    rng: SplitMix64,
}

impl Bot {
    /// Returns a bot that has seen nothing yet. The seed is for its choice of tools and its hand.
    #[must_use]
    pub fn new(style: Style, seed: &str) -> Self {
        let rng = SplitMix64::seed_from_u64(!seed_from_text(seed));
        Self {
            style,
            glances: VecDeque::new(),
            way: Way::default(),
            throw_cooldown: 0,
            stillness: 0,
            aim_error: 0.0,
            rng,
        }
    }

    /// Plays a whole run. It gives up after half an hour of game time.
    #[must_use]
    pub fn play(style: Style, seed: &str) -> Report {
        let mut bot = Self::new(style, seed);
        let mut game = Game::new(Record::new(seed));
        let mut deaths = Vec::new();
        while !game.is_over() && game.seconds() < TIME_LIMIT {
            bot.step(&mut game);
            game.happenings.clear();
            if let Phase::Caught(cause) = game.phase
                && game.phase_time == 0.0
            {
                deaths.push(cause);
            }
        }
        Report { game, deaths }
    }

    /// Acts if it is time to, and moves the game on a step.
    pub fn step(&mut self, game: &mut Game) {
        match game.phase {
            Phase::Choosing(_) => game.apply(Action::Choose((self.rng.next_u64() % 2) as u8)),
            Phase::Playing if game.record.steps.is_multiple_of(DECISION_STEPS) => self.decide(game),
            Phase::Playing => {}
            _ => {
                self.glances.clear();
                self.way = Way::default();
            }
        }
        game.tick();
    }

    fn decide(&mut self, game: &mut Game) {
        self.look(game);
        let glance = self.glances[0].clone();
        let danger = Danger::new(game, &glance);
        if self.wants_light(game, &glance) != game.thief.is_lantern_open {
            game.apply(Action::Lantern);
        }
        self.throw_at_chaser(game, &glance);
        let is_useful = |task: &Task| match *task {
            Task::Douse(_) => true,
            Task::Dig(at) => at == game.floor.goal.at,
        };
        if game.task().as_ref().is_some_and(is_useful) {
            game.apply(Action::Use);
        }
        let direction = self.way.direction(game, &danger);
        let direction = if self.keeps_still(game, &glance) { Point::ZERO } else { direction };
        game.apply(Action::walk(self.steer(direction)));
    }

    /// Takes a glance, and forgets those that it has had time to react to.
    fn look(&mut self, game: &Game) {
        let whole_view = Point::new(Thief::SIGHT_RANGE, Thief::SIGHT_RANGE);
        let (view, delay) =
            if self.style == Style::Human { (PHONE_VIEW, HUMAN_DELAY) } else { (whole_view, 0) };
        let glance = match self.style {
            Style::Reckless => Glance::default(),
            _ => Glance::new(game, view, self.glances.back()),
        };
        self.glances.push_back(glance);
        if self.glances.len() > delay + 1 {
            self.glances.pop_front();
        }
    }

    fn wants_light(&self, game: &Game, glance: &Glance) -> bool {
        let me = game.thief.at;
        let is_near = |threat: &Threat| threat.at.distance(me) < WARY_DISTANCE;
        let is_on_heels = |threat: &Threat| {
            let range = if threat.is_seen { FLIGHT_DISTANCE } else { THROW_DISTANCE };
            threat.is_chasing && threat.at.distance(me) < range
        };
        let is_fleeing = glance.threats().any(is_on_heels) || game.floor.is_crown_taken();
        let is_by_dragon = glance.dragon.is_some_and(|it| it.at.distance(me) < WARY_DISTANCE);
        let is_alone = !is_by_dragon && !glance.threats().any(is_near);
        self.style != Style::Dark && (is_fleeing || is_alone)
    }

    fn throw_at_chaser(&mut self, game: &mut Game, glance: &Glance) {
        self.throw_cooldown = self.throw_cooldown.saturating_sub(1);
        let chaser = glance.chaser_within(game.thief.at, THROW_DISTANCE);
        let Some(chaser) = chaser.filter(|_| self.throw_cooldown == 0 && game.spores > 0) else {
            return;
        };
        self.throw_cooldown = THROW_COOLDOWN;
        let throw = match self.style {
            Style::Human => Action::throw(self.wobble((chaser.at - game.thief.at) / 2.0)),
            _ => game.unaimed_throw(),
        };
        game.apply(throw);
    }

    /// Whether to freeze, as it does while a guard peers at it in the dark, and for a moment after.
    fn keeps_still(&mut self, game: &Game, glance: &Glance) -> bool {
        let is_far = |threat: &Threat| threat.at.distance(game.thief.at) > Guard::CLOSE_RANGE;
        let is_calm = glance.threats().all(|threat| is_far(threat) && !threat.is_chasing);
        let is_safe_here = game.thief.cover != Cover::Lit && glance.flames.is_empty();
        self.stillness = if glance.threats().any(|threat| threat.is_suspicious) {
            STILLNESS
        } else {
            self.stillness.saturating_sub(1)
        };
        is_calm && is_safe_here && self.stillness > 0
    }

    fn steer(&mut self, direction: Point) -> Point {
        if direction == Point::ZERO {
            direction
        } else if self.style == Style::Human {
            self.wobble(direction)
        } else {
            Point::from_angle((direction.angle() / FRAC_PI_4).round() * FRAC_PI_4)
        }
    }

    fn wobble(&mut self, aim: Point) -> Point {
        let jolt = HUMAN_JOLT * self.rng.next_u64() as i64 as f64 / i64::MAX as f64;
        self.aim_error = HUMAN_DRIFT * self.aim_error + jolt;
        aim.rotated(self.aim_error)
    }
}
