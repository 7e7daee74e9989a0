//! The game's visual effects, which never touch its rules: sparks, screen shake and the camera's lag.

use std::f64::consts::PI;

use cavelight_core::Point;
use cavelight_game::{Event, Game, Phase};

use crate::art::palette::{self, Rgb};
use crate::random::Random;
use crate::scene::TICK;

// Decay rates per second: of the sparks' speed and the shake, of the camera's distance from its
// target, and of the difference between the lantern's drawn and true ranges.
const DRAG: f64 = 3.0;
const CAMERA_EASING: f64 = 5.0;
const LIGHT_EASING: f64 = 12.0;
/// The camera aims this many cells ahead of a thief at full pace.
const CAMERA_LEAD: f64 = 1.2;
/// A spark lasts this many seconds, give or take the spread.
const SPARK_TIME: f64 = 0.9;
const SPARK_TIME_SPREAD: f64 = 0.4;

pub struct Spark {
    pub at: Point,
    velocity: Point,
    pub color: Rgb,
    pub seconds_left: f64,
}

/// The latest event for which a banner is shown.
#[derive(Clone, Copy)]
pub struct News {
    pub event: Event,
    /// Seconds since it happened.
    pub age: f64,
}

pub struct Effects {
    pub sparks: Vec<Spark>,
    pub camera: Point,
    /// How far the picture shakes, in cells.
    pub shake: f64,
    /// The range of the thief's light as it is drawn, which eases to the true one.
    pub light_range: f64,
    pub news: Option<News>,
    random: Random,
}

/// The sparks that an event throws off.
struct Burst {
    color: Rgb,
    count: u32,
    /// The maximum speed of a spark, in cells a second.
    speed: f64,
}

fn burst_of(event: Event) -> Option<Burst> {
    Some(match event {
        Event::Gem => Burst { color: palette::CRYSTAL, count: 26, speed: 7.0 },
        Event::Opened => Burst { color: palette::ENTRANCE, count: 40, speed: 8.0 },
        Event::Sprouted => Burst { color: palette::MOSS, count: 18, speed: 6.0 },
        Event::Burnt => Burst { color: palette::FIRE, count: 26, speed: 5.0 },
        Event::Caught => Burst { color: palette::GUARD, count: 50, speed: 11.0 },
        Event::Woke | Event::Roared => Burst { color: palette::FIRE, count: 60, speed: 22.0 },
        Event::Won => Burst { color: palette::GOLD, count: 160, speed: 20.0 },
        _ => return None,
    })
}

/// How many cells an event shakes the picture by.
fn shake_of(event: Event) -> f64 {
    match event {
        Event::Opened => 0.12,
        Event::Spotted => 0.14,
        Event::Won => 0.2,
        Event::Caught => 0.5,
        Event::Woke | Event::Roared => 0.8,
        _ => 0.0,
    }
}

impl Effects {
    pub fn new(game: &Game) -> Self {
        Self {
            sparks: Vec::new(),
            camera: game.thief.at,
            shake: 0.0,
            light_range: 0.0,
            news: None,
            random: Random::new(0),
        }
    }

    /// Starts the effects of an event.
    pub fn show(&mut self, event: Event, at: Point) {
        if let Some(Burst { color, count, speed }) = burst_of(event) {
            for _ in 0..count {
                let direction = Point::from_angle(self.random.signed_unit() * PI);
                let velocity = direction * speed * self.random.signed_unit();
                let seconds_left = SPARK_TIME + SPARK_TIME_SPREAD * self.random.signed_unit();
                self.sparks.push(Spark { at, velocity, color, seconds_left });
            }
        }
        self.shake = self.shake.max(shake_of(event));
        if matches!(event, Event::Opened | Event::Caught | Event::Woke | Event::Roared) {
            self.news = Some(News { event, age: 0.0 });
        }
    }

    pub fn tick(&mut self, game: &Game) {
        for spark in &mut self.sparks {
            spark.at += spark.velocity * TICK;
            spark.velocity *= 1.0 - DRAG * TICK;
            spark.seconds_left -= TICK;
        }
        self.sparks.retain(|spark| spark.seconds_left > 0.0);

        let thief = &game.thief;
        self.camera = if game.phase == Phase::Arriving {
            thief.at
        } else {
            self.camera.lerp(thief.at + thief.velocity * CAMERA_LEAD, CAMERA_EASING * TICK)
        };
        self.shake *= 1.0 - DRAG * TICK;
        self.light_range += (thief.light_range() - self.light_range) * LIGHT_EASING * TICK;
        if let Some(news) = &mut self.news {
            news.age += TICK;
        }
    }
}
