//! A bot that plays the stealth game. It has only a player's actions, and knows only what the screen
//! shows: explored cells, gems it has seen, guards in sight or earshot, the dragon's gaze (its cone of
//! vision) and the hint arrow. It throws spores, which make a noise and grow into cover.

mod route;
mod threat;

use cavelight_core::Point;
use threat::Threat;

use crate::{Action, Dragon, Game, Phase, Thief, body};

/// The bot decides once in this many game steps, about as often as a quick player.
const DECISION_STEPS: u64 = 12;
/// After this many decisions with no progress, it throws a decoy.
const STALL_LIMIT: u32 = 100;
/// The minimum number of decisions between two throws.
const THROW_COOLDOWN: u32 = 12;
/// A whole run is given up after this many seconds.
const TIME_LIMIT: f64 = 1200.0;

/// It opens its lantern only with no guard within this many cells.
const SAFE_LANTERN_DISTANCE: f64 = 16.0;
/// It throws at a chasing guard within this many cells.
const CHASER_DISTANCE: f64 = 6.0;
// Where a spore is aimed, as a multiple of the offset from the thief to the guard.
const COVER_THROW: f64 = 0.55;
const DECOY_THROW: f64 = 2.0;
/// Scales the offset to the next cell, so that the bot keeps full speed until it is almost there.
const STEERING_GAIN: f64 = 9.0;

/// The bot stands still until the gaze's centre line has swept past it by this share of
/// `Dragon::CONE`.
const GAZE_PASSED: f64 = 0.7;
/// It also keeps still while the dragon's alarm is above this.
const DRAGON_ALARM: f64 = 0.1;

/// How the bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// It avoids the guards.
    Careful,
    /// It ignores the guards.
    Reckless,
}

/// A program that plays a [`Game`].
pub struct Bot {
    style: Style,
    /// What it knows of each guard, in the guards' order.
    threats: Vec<Option<Threat>>,
    stalled_decisions: u32,
    throw_cooldown: u32,
}

impl Bot {
    /// Returns a bot that has seen nothing yet.
    #[must_use]
    pub fn new(style: Style) -> Self {
        Self { style, threats: Vec::new(), stalled_decisions: 0, throw_cooldown: 0 }
    }

    /// Plays a whole run, and returns the game as it ends. It gives up after 20 minutes of game time.
    #[must_use]
    pub fn play(mut self, seed: u64) -> Game {
        let mut game = Game::new(seed);
        while !game.is_over() && game.seconds() < TIME_LIMIT {
            self.step(&mut game);
            game.events.clear();
        }
        game
    }

    /// Acts if it is time to, and moves the game on a step.
    pub fn step(&mut self, game: &mut Game) {
        if game.phase != Phase::Playing {
            self.threats.clear();
        } else if game.record.steps.is_multiple_of(DECISION_STEPS) {
            for action in self.decide(game) {
                game.apply(action);
            }
        }
        game.tick();
    }

    fn decide(&mut self, game: &Game) -> Vec<Action> {
        let me = game.thief.at;
        let threats = self.update_threats(game);
        let nearest = threats.iter().min_by(|a, b| a.at.distance(me).total_cmp(&b.at.distance(me)));
        let chaser = threats
            .iter()
            .find(|threat| threat.is_chasing && threat.at.distance(me) < CHASER_DISTANCE);
        let fears_gaze = game.floor.dragon.as_ref().is_some_and(|it| is_about_to_see(game, it));
        let mut actions = Vec::new();

        let is_alone = nearest.is_none_or(|threat| threat.at.distance(me) > SAFE_LANTERN_DISTANCE);
        let wants_light = is_alone && !fears_gaze;
        if wants_light != game.thief.is_lantern_open {
            actions.push(Action::Lantern);
        }

        let step = route::next_step(game, &threats);
        if step.makes_progress {
            self.stalled_decisions = self.stalled_decisions.saturating_sub(1);
        } else {
            self.stalled_decisions += 1;
        }

        self.throw_cooldown = self.throw_cooldown.saturating_sub(1);
        if let Some(offset) = self.choose_throw(game, chaser, nearest) {
            actions.push(Action::throw(offset));
            self.throw_cooldown = THROW_COOLDOWN;
            self.stalled_decisions = 0;
        }

        let keeps_still = fears_gaze && chaser.is_none();
        let direction = if keeps_still { Point::default() } else { step.offset * STEERING_GAIN };
        actions.push(Action::walk(direction));
        actions
    }

    /// Updates its memory of the guards from what it sees and hears, and returns those it knows of.
    fn update_threats(&mut self, game: &Game) -> Vec<Threat> {
        if self.style == Style::Reckless {
            return Vec::new();
        }
        self.threats.resize(game.floor.guards.len(), None);
        for (threat, guard) in self.threats.iter_mut().zip(&game.floor.guards) {
            *threat = Threat::updated(*threat, guard);
        }
        self.threats.iter().flatten().copied().collect()
    }

    /// Returns the offset to throw a spore to, if any: short of a chasing guard, for cover, or beyond
    /// a guard that has long blocked the route, as a decoy.
    fn choose_throw(
        &self,
        game: &Game,
        chaser: Option<&Threat>,
        nearest: Option<&Threat>,
    ) -> Option<Point> {
        if self.throw_cooldown > 0 {
            None
        } else if let Some(chaser) = chaser {
            Some((chaser.at - game.thief.at) * COVER_THROW)
        } else if self.stalled_decisions > STALL_LIMIT && game.spores > 1 {
            Some((nearest?.at - game.thief.at) * DECOY_THROW)
        } else {
            None
        }
    }
}

/// Whether the dragon's gaze is on the thief, or is about to be.
fn is_about_to_see(game: &Game, dragon: &Dragon) -> bool {
    if dragon.alarm > DRAGON_ALARM {
        return true;
    }
    let to_thief = game.thief.at - dragon.at;
    let turn = body::turn_toward(dragon.facing, to_thief);
    dragon.is_awake
        && (-Dragon::CONE * GAZE_PASSED..Dragon::CONE).contains(&turn)
        && to_thief.length() < Thief::SIGHT_RANGE
        && game.floor.rock.line_of_sight(dragon.at, game.thief.at)
}
