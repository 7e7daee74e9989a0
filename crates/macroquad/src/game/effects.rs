//! Sparks, shakes and the camera: what the rules need not know.

use cavelight_core::Point;

use super::rules::{Event, Game, Phase};
use crate::art::palette::{self, Rgb};
use crate::dice::Dice;
use crate::scene::TICK;

/// The share of their speed that sparks lose in a second, and of its lag that the camera makes up.
const DRAG: f64 = 3.0;
const FOLLOWING: f64 = 5.0;

pub struct Spark {
    pub at: Point,
    speed: Point,
    pub color: Rgb,
    /// Seconds left.
    pub life: f64,
}

pub struct Effects {
    pub sparks: Vec<Spark>,
    pub camera: Point,
    /// How far the picture shakes, in cells.
    pub shake: f64,
    /// The thief's light, which eases to its true reach.
    pub reach: f64,
    /// The last event that has a message, and the seconds since.
    pub news: Option<(Event, f64)>,
    dice: Dice,
}

impl Effects {
    pub fn new(game: &Game) -> Self {
        Self {
            sparks: Vec::new(),
            camera: game.thief.at,
            shake: 0.0,
            reach: 0.0,
            news: None,
            dice: Dice::new(0),
        }
    }

    pub fn show(&mut self, event: Event, at: Point) {
        let (color, count, speed, shake) = match event {
            Event::Gem => (palette::CRYSTAL, 26, 7.0, 0.0),
            Event::Opened => (palette::ENTRANCE, 40, 8.0, 0.12),
            Event::Sprouted => (palette::MOSS, 18, 6.0, 0.0),
            Event::Burnt => (palette::FIRE, 26, 5.0, 0.0),
            Event::Spotted => (palette::GUARD, 0, 0.0, 0.14),
            Event::Caught => (palette::GUARD, 50, 11.0, 0.5),
            Event::Woke | Event::Roared => (palette::FIRE, 60, 22.0, 0.8),
            Event::Won => (palette::GOLD, 160, 20.0, 0.2),
            _ => (palette::GOLD, 0, 0.0, 0.0),
        };
        for _ in 0..count {
            let speed = Point::from_angle(self.dice.swing() * std::f64::consts::PI)
                * speed
                * self.dice.swing();
            self.sparks.push(Spark { at, speed, color, life: 0.9 + 0.4 * self.dice.swing() });
        }
        self.shake = self.shake.max(shake);
        if matches!(event, Event::Opened | Event::Caught | Event::Woke | Event::Roared) {
            self.news = Some((event, 0.0));
        }
    }

    pub fn tick(&mut self, game: &Game) {
        self.sparks.retain_mut(|spark| {
            (spark.at, spark.speed) =
                (spark.at + spark.speed * TICK, spark.speed * (1.0 - DRAG * TICK));
            spark.life -= TICK;
            spark.life > 0.0
        });
        let aim = game.thief.at + game.thief.way * 1.2;
        self.camera = if game.phase == Phase::Arriving {
            game.thief.at
        } else {
            self.camera.lerp(aim, FOLLOWING * TICK)
        };
        self.shake *= 1.0 - DRAG * TICK;
        self.reach += (game.thief.reach() - self.reach) * 12.0 * TICK;
        self.news.iter_mut().for_each(|(_, age)| *age += TICK);
    }
}
