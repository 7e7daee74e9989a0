//! The game's visual effects, which never touch its rules: sparks, rings of noise, footprints, captions,
//! screen shake, and the easing of the camera and of the figures.

use std::f64::consts::PI;

use cavelight_core::Point;
use cavelight_game::{Cover, Event, Game, Happening, Phase, Temper};
use egui::Color32;

use crate::art::figures::fittings::WAY_OUT;
use crate::art::figures::loot::GEM;
use crate::art::figures::nature::MOSS;
use crate::art::figures::{BONE, FIRE, GOLD};
use crate::art::{hex, theme};
use crate::random::Random;
use crate::scene::TICK;

// Decay rates per second: of the sparks' speed and the shake, and of each eased value's error.
const DRAG: f64 = 3.0;
const CAMERA_EASING: f64 = 5.0;
const QUICK_EASING: f64 = 12.0;
/// The camera aims this many cells ahead of a thief who walks.
const CAMERA_LEAD: f64 = 1.2;

// How many seconds each lasts.
const SPARK_TIME: f64 = 0.9;
pub const RING_TIME: f64 = 0.8;
pub const FOOTPRINT_TIME: f64 = 14.0;
pub const CAPTION_TIME: f64 = 1.6;

/// A guard's footstep shows as a ring of this radius, in cells.
const FOOTSTEP_RING: f64 = 1.1;

const WATER: Color32 = hex(0xa0e0ff);
const SMOKE: Color32 = hex(0x9088a0);

/// Something that lasts a while.
#[derive(Clone, Copy)]
pub struct Passing<T> {
    pub what: T,
    pub at: Point,
    /// In seconds.
    pub age: f64,
}

#[derive(Clone, Copy)]
pub struct Spark {
    velocity: Point,
    pub color: Color32,
    pub lifetime: f64,
}

/// A noise, which spreads as far as it carries.
#[derive(Clone, Copy)]
pub struct Ring {
    pub radius: f64,
    pub is_guards: bool,
}

/// Words that float in the world.
#[derive(Clone, Copy)]
pub enum Caption {
    Points(u32),
    /// Why a throw could not land.
    Refusal(Event),
}

pub struct Effects {
    pub sparks: Vec<Passing<Spark>>,
    pub rings: Vec<Passing<Ring>>,
    /// Each has its angle.
    pub footprints: Vec<Passing<f64>>,
    pub captions: Vec<Passing<Caption>>,
    /// The latest event for which a message is shown.
    pub news: Option<Passing<Event>>,
    /// Seconds since the dragon's quake.
    pub quake_age: Option<f64>,
    /// How far the picture shakes, in cells.
    pub shake: f64,
    // These ease toward their true values.
    pub camera: Point,
    pub light_range: f64,
    pub thief_facing: f64,
    pub hiddenness: f64,
    pub wingspread: f64,
    /// The score at the last caption.
    score: u32,
    random: Random,
}

/// The sparks that an event throws off.
struct Burst {
    color: Color32,
    count: u32,
    /// The greatest speed of a spark, in cells a second.
    speed: f64,
}

fn burst_of(event: Event) -> Option<Burst> {
    let small = |color| Burst { color, count: 10, speed: 3.5 };
    let large = |color| Burst { color, count: 28, speed: 8.0 };
    Some(match event {
        Event::Gem => large(GEM),
        Event::Gold | Event::Key | Event::Crown | Event::Won => large(GOLD),
        Event::Opened | Event::Descended => large(WAY_OUT),
        Event::Caught => large(theme::DANGER),
        Event::Consumed | Event::Roasted | Event::Woke => large(FIRE),
        Event::Dug | Event::Quake => large(SMOKE),
        Event::Sprouted => small(MOSS),
        Event::Burnt | Event::Kindled | Event::Flared | Event::Scorched => small(FIRE),
        Event::Doused | Event::Stirred | Event::Rolled => small(SMOKE),
        Event::Splash => small(WATER),
        Event::Crunch | Event::Dazed => small(BONE),
        Event::Unlocked | Event::Locked => small(GOLD),
        _ => return None,
    })
}

fn shake_of(event: Event) -> f64 {
    match event {
        Event::Quake | Event::Woke => 0.6,
        Event::Caught | Event::Consumed | Event::Roasted => 0.4,
        Event::Dug | Event::Breathed => 0.15,
        _ => 0.0,
    }
}

fn ease(value: &mut f64, target: f64, rate: f64) {
    *value += (target - *value) * rate * TICK;
}

fn age<T>(list: &mut Vec<Passing<T>>, lifetime: impl Fn(&T) -> f64) {
    list.retain_mut(|passing| {
        passing.age += TICK;
        passing.age < lifetime(&passing.what)
    });
}

fn fresh<T>(what: T, at: Point) -> Passing<T> {
    Passing { what, at, age: 0.0 }
}

impl Effects {
    pub fn new(game: &Game) -> Self {
        Self {
            sparks: Vec::new(),
            rings: Vec::new(),
            footprints: Vec::new(),
            captions: Vec::new(),
            news: None,
            quake_age: None,
            shake: 0.0,
            camera: game.thief.at,
            light_range: game.thief.light_range(),
            thief_facing: game.thief.heading.angle(),
            hiddenness: 0.0,
            wingspread: 0.0,
            score: game.tally.total(),
            random: Random::new(0),
        }
    }

    pub fn show(&mut self, Happening { event, at }: Happening, game: &Game) {
        if event == Event::Arrived {
            *self = Self::new(game);
        }
        if let Some(burst) = burst_of(event) {
            self.burst(&burst, at);
        }
        self.shake = self.shake.max(shake_of(event));
        if event.loudness() > 0.0 {
            let ring = Ring { radius: event.loudness(), is_guards: event == Event::Spotted };
            self.rings.push(fresh(ring, at));
        }
        match event {
            Event::Patrol => {
                self.rings.push(fresh(Ring { radius: FOOTSTEP_RING, is_guards: true }, at));
            }
            Event::Step | Event::Tiptoe => {
                let side = if self.footprints.len().is_multiple_of(2) { 0.14 } else { -0.14 };
                let heading = game.thief.heading;
                self.footprints.push(fresh(heading.angle(), at + heading.perp() * side));
            }
            Event::Gem | Event::Gold => {
                let points = game.tally.total() - self.score;
                self.score += points;
                self.captions.push(fresh(Caption::Points(points), at));
            }
            Event::NoSpores | Event::NoRoom | Event::TooNear => {
                self.captions.retain(|caption| matches!(caption.what, Caption::Points(_)));
                self.captions.push(fresh(Caption::Refusal(event), at));
            }
            Event::Quake => self.quake_age = Some(0.0),
            _ if super::words::news(event, game).is_some() => self.news = Some(fresh(event, at)),
            _ => {}
        }
    }

    fn burst(&mut self, burst: &Burst, at: Point) {
        for _ in 0..burst.count {
            let way = Point::from_angle(PI * self.random.signed_unit());
            let velocity = way * (burst.speed * self.random.signed_unit());
            let lifetime = SPARK_TIME * (1.0 + 0.4 * self.random.signed_unit());
            self.sparks.push(fresh(Spark { velocity, color: burst.color, lifetime }, at));
        }
    }

    pub fn tick(&mut self, game: &Game) {
        for spark in &mut self.sparks {
            spark.at += spark.what.velocity * TICK;
            spark.what.velocity *= 1.0 - DRAG * TICK;
        }
        age(&mut self.sparks, |spark| spark.lifetime);
        age(&mut self.rings, |_| RING_TIME);
        age(&mut self.footprints, |_| FOOTPRINT_TIME);
        age(&mut self.captions, |_| CAPTION_TIME);
        for seconds in self.news.iter_mut().map(|news| &mut news.age).chain(&mut self.quake_age) {
            *seconds += TICK;
        }
        self.shake *= 1.0 - DRAG * TICK;
        if game.phase == Phase::Won && self.random.below(3) == 0 {
            self.burst(&Burst { color: GOLD, count: 1, speed: 22.0 }, game.thief.at);
        }
        self.ease_toward(game);
    }

    fn ease_toward(&mut self, Game { thief, floor, .. }: &Game) {
        let lead = if thief.is_walking { thief.heading * CAMERA_LEAD } else { Point::ZERO };
        self.camera = self.camera.lerp(thief.at + lead, CAMERA_EASING * TICK);
        ease(&mut self.light_range, thief.light_range(), QUICK_EASING);
        let facing =
            self.thief_facing + Point::from_angle(self.thief_facing).angle_to(thief.heading);
        ease(&mut self.thief_facing, facing, QUICK_EASING);
        let hiddenness = match thief.cover {
            Cover::Lit => 0.0,
            Cover::Dark => 0.35,
            Cover::Still | Cover::Moss => 1.0,
        };
        ease(&mut self.hiddenness, hiddenness, QUICK_EASING);
        let is_flying = floor.dragon.as_ref().is_some_and(|it| it.temper != Temper::Asleep);
        ease(&mut self.wingspread, f64::from(is_flying), DRAG);
    }
}
