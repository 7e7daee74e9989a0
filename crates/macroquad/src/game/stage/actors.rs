//! Draws the thief, the guards and the dragon, their shadows, and the marks over the world.

use std::f32::consts::PI;

use cavelight_core::{Cell, Point, Segment};
use cavelight_game::{CAUGHT_TIME, Dragon, Game, Guard, Mood, Phase, Temper};
use egui::{Color32, Pos2, Vec2, vec2};

use super::Stage;
use super::lighting::mood_color;
use crate::art::figures::dragon::{self, DragonLook};
use crate::art::figures::marks::{self, Sign};
use crate::art::figures::people::{self, Stance, ThiefLook};
use crate::art::figures::{FIRE, GOLD, fittings, flame, nature};
use crate::art::{Finish, theme, to_pos};
use crate::game::effects::{Caption, RING_TIME};
use crate::game::model::Screen;

// In cells.
/// Signs float this high.
const SIGN_HEIGHT: f64 = 3.0;
/// The guide arrow circles the thief at this distance, until its goal is nearer than twice that.
const ARROW_DISTANCE: f64 = 2.4;
/// A light that is nearer than this to a figure is its own, and casts no shadow of it.
const OWN_LIGHT: f64 = 0.7;
const LONGEST_SHADOW: f64 = 4.5;
/// A mark for someone who is off the screen keeps this far inside the area that is drawn.
const EDGE_INSET: f64 = 3.5;

/// A startled guard is in the air for this many seconds.
const JUMP_TIME: f32 = 0.35;

fn to_vec(point: Point) -> Vec2 {
    to_pos(point).to_vec2()
}

impl<'a> Stage<'a> {
    /// Each light that falls on a figure at `at`: its position, and its strength there.
    fn lights_on(&self, at: Point) -> Vec<(Point, f32)> {
        let falling = self.lights.iter().filter(|light| {
            let distance = light.at.distance(at);
            (OWN_LIGHT..light.range).contains(&distance)
                && self.game.floor.scene.sees(&light.eye(), at) == Ok(true)
        });
        let left = |from: Point, range: f64| (1.0 - from.distance(at) / range).sqrt() as f32;
        falling.map(|light| (light.at, light.strength * left(light.at, light.range))).collect()
    }

    /// The direction from which most light comes.
    fn light_direction(&self, at: Point) -> Vec2 {
        const FROM_ABOVE: Vec2 = vec2(0.0, -0.3);
        let pulls = self
            .lights_on(at)
            .into_iter()
            .map(|(from, strength)| to_vec(from - at).normalized() * strength);
        let sum = pulls.fold(FROM_ABOVE, |sum, pull| sum + 2.0 * pull);
        sum / sum.length().max(1.0)
    }

    pub(super) fn draw_shadows(&mut self) {
        let Game { floor, thief, .. } = self.game;
        let guards = floor.guards.iter().filter(|guard| guard.is_seen).map(|guard| guard.at);
        let is_there = matches!(self.game.phase, Phase::Arriving | Phase::Playing);
        for at in guards.chain(is_there.then_some(thief.at)) {
            for (from, strength) in self.lights_on(at) {
                let room =
                    floor.solids().ray_cast(at, at + (at - from)).map_or(0.0, |hit| hit.distance);
                let length = (1.2 + 0.55 * from.distance(at)).min(LONGEST_SHADOW).min(room + 0.3);
                let opacity = (0.7 * strength).min(0.6);
                people::shadow(
                    &mut self.canvas,
                    to_pos(at),
                    (at - from).angle() as f32,
                    length as f32,
                    opacity,
                );
            }
        }
    }

    /// Outlines the torchlight of each guard in sight, so that it shows in any other light too.
    pub(super) fn draw_torch_outlines(&mut self) {
        let floor = &self.game.floor;
        for guard in floor.guards.iter().filter(|guard| guard.is_seen && guard.mood != Mood::Dazed)
        {
            let Ok(view) = floor.scene.view(&guard.torch()) else { continue };
            let canvas = self.canvas.place(Pos2::ZERO, 1.0, Finish::Plain);
            for side in Segment::ring(view.polygon()) {
                canvas.line(
                    to_vec(side.a),
                    to_vec(side.b),
                    0.05,
                    mood_color(guard.mood).gamma_multiply(0.55),
                );
            }
        }
    }

    pub(super) fn draw_thief(&mut self) {
        let Game { thief, floor, phase, phase_time, .. } = self.game;
        let effects = &self.model.effects;
        let seconds = *phase_time as f32;
        let is_walking = thief.is_walking && *phase == Phase::Playing && thief.swing.is_none();
        let mut stance = Stance {
            at: to_pos(thief.at),
            size: 1.0,
            facing: Vec2::angled(effects.thief_facing as f32),
            walked: is_walking.then_some(thief.walked as f32),
            lift: 0.0,
            light: self.light_direction(thief.at),
            time: self.time + 1.0,
        };
        match phase {
            Phase::Caught(_) => stance.size = 1.0 - (seconds / CAUGHT_TIME as f32).powi(3),
            Phase::Lost => return,
            Phase::Choosing(_) => {
                let gone = seconds.min(1.0);
                stance.at =
                    stance.at.lerp(to_pos(floor.exit - Point::Y * 0.8), (2.0 * gone).min(1.0));
                stance.size = 1.0 - gone * gone;
                stance.facing = -Vec2::Y;
                stance.walked = Some(4.0 * seconds);
            }
            Phase::Won => {
                marks::rays(&mut self.canvas, stance.at, 16.0, GOLD.gamma_multiply(0.5), self.time);
                stance.facing = Vec2::Y;
                stance.size = 1.0 + 0.5 * seconds.min(1.0);
                stance.lift = 0.45 * (5.0 * self.time).sin().abs();
            }
            Phase::Arriving | Phase::Playing => {}
        }
        if stance.size <= 0.0 {
            return;
        }
        let look = ThiefLook {
            is_lantern_open: thief.is_lantern_open,
            hiddenness: if *phase == Phase::Playing { effects.hiddenness as f32 } else { 0.0 },
            swing: thief.swing.map(|swing| swing as f32),
            has_crown: floor.is_crown_taken(),
        };
        people::thief(&mut self.canvas, &stance, look);
        if thief.heat > 0.0 {
            flame(&mut self.canvas, vec2(0.0, -0.2), 2.0 * thief.heat as f32, self.time);
        }
    }

    pub(super) fn draw_guard(&mut self, index: usize) {
        let guard = &self.game.floor.guards[index];
        if !guard.is_seen {
            return;
        }
        let jump = (guard.mood_time as f32 / JUMP_TIME).min(1.0);
        let stance = Stance {
            at: to_pos(guard.at),
            size: 1.08,
            facing: Vec2::angled(guard.facing as f32),
            walked: guard.is_walking.then_some(guard.walked as f32),
            lift: if guard.mood == Mood::Startled { 0.6 * (PI * jump).sin() } else { 0.0 },
            light: self.light_direction(guard.at),
            time: self.time + index as f32,
        };
        people::guard(
            &mut self.canvas,
            &stance,
            mood_color(guard.mood),
            guard.mood == Mood::Chasing,
        );
        if let Some((at, seconds)) = guard.burning {
            self.canvas.place(to_pos(at), 1.0, Finish::Glowing);
            flame(&mut self.canvas, Vec2::ZERO, 0.6 + 0.5 * seconds as f32, self.time);
        }
    }

    /// The dragon, if it is awake or its lair has been seen.
    fn known_dragon(&self) -> Option<&'a Dragon> {
        let floor = &self.game.floor;
        let is_known = |dragon: &&Dragon| {
            dragon.temper != Temper::Asleep || floor.is_explored(Cell::containing(dragon.at))
        };
        floor.dragon.as_ref().filter(is_known)
    }

    pub(super) fn draw_dragon(&mut self) {
        let Some(dragon) = self.known_dragon() else { return };
        let spine: Vec<_> = dragon.spine.iter().copied().map(to_pos).collect();
        let charge = (dragon.temper_time / Dragon::INHALING_TIME) as f32;
        let spread = self.model.effects.wingspread as f32;
        let look = DragonLook {
            head: to_pos(dragon.at),
            facing: dragon.facing as f32,
            spine: &spine,
            spread,
            wakefulness: if dragon.temper == Temper::Asleep {
                (dragon.unrest as f32 - 0.5).max(0.0)
            } else {
                1.0
            },
            fire: match dragon.temper {
                Temper::Inhaling => charge,
                Temper::Breathing => 1.0,
                _ => 0.0,
            },
            light: self.light_direction(dragon.at),
            time: self.time,
        };
        if !self.game.is_over() {
            self.draw_aim(dragon, charge);
        }
        dragon::dragon(&mut self.canvas, &look);
    }

    /// The ground that its fire will cover, outlined and filling up, and then the fire.
    fn draw_aim(&mut self, dragon: &Dragon, charge: f32) {
        const JETS: u32 = 7;
        let solids = self.game.floor.solids();
        let Some(view) = dragon.aim().and_then(|aim| solids.view(&aim).ok()) else { return };
        let canvas = self.canvas.place(to_pos(dragon.at), 1.0, Finish::Plain);
        let local = |point: Point| to_vec(point - dragon.at);
        let is_breathing = dragon.temper == Temper::Breathing;
        for triangle in view.triangles() {
            for reach in [1.0, if is_breathing { 1.0 } else { charge }] {
                canvas.blend(
                    triangle.map(|corner| (local(corner) * reach, FIRE.gamma_multiply(0.3))),
                );
            }
        }
        for side in Segment::ring(view.polygon()) {
            canvas.line(local(side.a), local(side.b), 0.09, Color32::WHITE);
        }
        if is_breathing {
            let ends = (0..JETS).map(|jet| {
                let aside = f64::from(jet) / f64::from(JETS - 1) - 0.5;
                let way = Point::from_angle(dragon.facing + 0.8 * Dragon::FIRE_CONE * aside);
                let room =
                    solids.ray_cast(dragon.at, dragon.at + way).map_or(0.0, |hit| hit.distance);
                to_pos(dragon.at + way * room.min(Dragon::FIRE_RANGE))
            });
            dragon::breath(
                canvas,
                to_pos(dragon.at),
                &ends.collect::<Vec<_>>(),
                self.time + charge,
            );
        }
    }

    pub(super) fn draw_marks(&mut self) {
        self.draw_effects();
        for flight in &self.game.flights {
            let height = 2.0 * (PI * flight.progress as f32).sin() + 0.4;
            self.canvas.place(
                to_pos(flight.from.lerp(flight.to, flight.progress)),
                1.0,
                Finish::Plain,
            );
            nature::spore(&mut self.canvas, vec2(0.0, -height), 0.22);
        }
        if let Some(dragon) = self.known_dragon() {
            let Dragon { at, unrest, temper, .. } = *dragon;
            if temper == Temper::Asleep && self.area.contains(at) {
                self.draw_sign(at + Point::new(-2.2, 3.2), Sign::Sleep(unrest as f32), FIRE);
            } else if temper != Temper::Asleep && !self.area.inflate(-EDGE_INSET).contains(at) {
                self.draw_sign(at, Sign::Alarm, FIRE);
            }
        }
        if self.model.screen == Screen::Title
            || !matches!(self.game.phase, Phase::Arriving | Phase::Playing | Phase::Caught(_))
        {
            return;
        }
        for guard in &self.game.floor.guards {
            let must_show = guard.is_hunting() || guard.mood == Mood::Suspicious;
            if let Some(sign) = sign_of(guard)
                .filter(|_| must_show || (guard.is_heard && self.area.contains(guard.at)))
            {
                self.draw_sign(guard.at, sign, mood_color(guard.mood));
            }
        }
        self.draw_guide_arrow();
    }

    /// A sign over someone at `at`, or at the screen's edge if they are beyond it.
    fn draw_sign(&mut self, at: Point, sign: Sign, color: Color32) {
        let place = self.area.inflate(-EDGE_INSET).clamp(at - Point::Y * SIGN_HEIGHT);
        marks::sign(&mut self.canvas, to_pos(place), sign, color, self.time);
    }

    fn draw_guide_arrow(&mut self) {
        let Game { floor, thief, .. } = self.game;
        let way = floor.goal.at - thief.at;
        if way.length() < 2.0 * ARROW_DISTANCE {
            return;
        }
        let distance = ARROW_DISTANCE + 0.12 * f64::from(4.0 * self.time).sin();
        let at = thief.at - Point::Y * 0.7 + way.normalize_or_zero() * distance;
        let color = if floor.goal.loot.is_some() { GOLD } else { fittings::WAY_OUT };
        marks::arrow(&mut self.canvas, to_pos(at), way.angle() as f32, color);
    }

    fn draw_effects(&mut self) {
        let effects = &self.model.effects;
        let is_calm = self.model.reduces_motion();
        for ring in &effects.rings {
            let progress = (ring.age / RING_TIME) as f32;
            let reach = if is_calm { 1.0 } else { 1.0 - (1.0 - progress).powi(3) };
            let color = if ring.what.is_guards { theme::DANGER } else { Color32::WHITE };
            let loudness = (ring.what.radius as f32 / 12.0).min(1.0);
            let opacity =
                (1.0 - progress) * if ring.what.is_guards { 0.9 } else { 0.1 + 0.7 * loudness };
            let canvas = self.canvas.place(to_pos(ring.at), 1.0, Finish::Plain);
            // The guards' noises have two rings, and the thief's one.
            for share in if ring.what.is_guards { &[1.0, 0.55][..] } else { &[1.0] } {
                let radius = share * reach * ring.what.radius as f32;
                canvas.ring(
                    Vec2::ZERO,
                    radius,
                    0.07 + 0.06 * loudness,
                    color.gamma_multiply(opacity),
                );
            }
        }
        for spark in effects.sparks.iter().filter(|_| !is_calm) {
            let left = (1.0 - spark.age / spark.what.lifetime) as f32;
            let canvas = self.canvas.place(to_pos(spark.at), 1.0, Finish::Glowing);
            canvas.dot(vec2(0.0, -0.5), 0.16 * left.sqrt(), spark.what.color);
        }
        for caption in effects.captions.iter().filter(|it| matches!(it.what, Caption::Refusal(_))) {
            marks::cross(&mut self.canvas, to_pos(caption.at), theme::DANGER);
        }
    }
}

fn sign_of(guard: &Guard) -> Option<Sign> {
    match guard.mood {
        Mood::Patrolling | Mood::Kindling(_) => None,
        Mood::Suspicious => Some(Sign::Doubt(guard.alarm as f32)),
        Mood::Startled | Mood::Chasing => Some(Sign::Alarm),
        Mood::Searching(_) => Some(Sign::Search),
        Mood::Dazed => Some(Sign::Daze),
    }
}
