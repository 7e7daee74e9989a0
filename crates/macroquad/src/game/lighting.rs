//! Draws the game's cave with its lighting. It computes the visibility polygon of each light (the
//! player's lantern, the guards' torches, the dragon's gaze and the open exit) and of the player's own
//! view, and passes their triangles to the GPU.

use std::f64::consts::TAU;

use cavelight_core::{Eye, Point, Scene, View};
use cavelight_game::{Dragon, Game, Guard, Mood, Phase, Thief};
use egui::Rect;

use super::camera;
use super::model::{Model, Screen};
use crate::art::palette::{self, Rgb};
use crate::art::{Beam, Gpu, NightLook, Transform, color};

/// Each light is cast from a point at each of these angles from its middle, which softens shadows.
const SAMPLE_ANGLES: [f64; 3] = [0.5, 2.6, 4.7];
/// Those points are this many cells from the middle.
const SAMPLE_RADIUS: f64 = 0.13;
/// How closely a light's rim follows a circle.
const RIM_TOLERANCE: f64 = 0.01;

// A light fades toward its end, so each is drawn longer than the rules make it.
const LIGHT_OVERSHOOT: f64 = 1.15;
const NOTICE_OVERSHOOT: f64 = 1.08;
const GAZE_OVERSHOOT: f64 = 1.4;
const SIGHT_OVERSHOOT: f64 = 1.2;

/// The ambient light on the title screen: just enough to show the whole cave dimly, as if explored.
const TITLE_DAYLIGHT: f32 = 0.05;
/// How many seconds the walls take to morph after the dragon's roar has reshaped them.
const QUAKE_TIME: f64 = 0.8;

struct Lamp {
    at: Point,
    /// The direction and the width of its cone, in radians.
    facing: f64,
    cone: f64,
    /// In cells.
    range: f64,
    color: Rgb,
    strength: f32,
}

/// Defaults for a lamp that shines in all directions. Only `facing` and `cone` are meant to be used.
const ALL_ROUND: Lamp = Lamp {
    at: Point::new(0.0, 0.0),
    facing: 0.0,
    cone: TAU,
    range: 0.0,
    color: palette::NIGHT,
    strength: 0.0,
};

pub fn mood_color(mood: Mood) -> Rgb {
    match mood {
        Mood::Patrolling => palette::TORCH,
        Mood::Suspicious | Mood::Searching => palette::CURSOR,
        Mood::Chasing => palette::GUARD,
    }
}

/// A factor near 1, from a slow wave and a quick one. Flames with different `phase`s are out of step.
fn flicker(time: f64, phase: f64) -> f64 {
    let slow = 0.035 * (time * 11.0 + phase).sin();
    let quick = 0.025 * (time * 23.7 + 2.0 * phase).sin();
    1.0 + slow + quick
}

fn thief_lamp(model: &Model, time: f64) -> Lamp {
    let at = model.game.thief.at;
    let range = LIGHT_OVERSHOOT * model.effects.light_range * flicker(time, 0.0);
    if model.game.thief.is_lantern_open {
        let color = palette::LIGHT_NEAR.lerp(palette::LIGHT_MIDDLE, 0.55);
        Lamp { at, range, color, strength: 1.45, ..ALL_ROUND }
    } else {
        Lamp { at, range, color: palette::WALL_EDGE, strength: 0.75, ..ALL_ROUND }
    }
}

fn guard_lamps(guard: &Guard, flicker: f64) -> [Lamp; 3] {
    let Guard { at, facing, .. } = *guard;
    let color = mood_color(guard.mood);
    let torch = 1.5 * flicker as f32;
    let range = LIGHT_OVERSHOOT * Guard::LIGHT_RANGE;
    let dim_cone = Lamp { at, facing, cone: Guard::CONE, range, color, strength: 0.55 * torch };
    // The bright cone shows where the guard notices the player even with the lantern shut.
    let range = NOTICE_OVERSHOOT * Guard::NOTICE_RANGE;
    let bright_cone = Lamp { range, strength: 0.7 * torch, ..dim_cone };
    let halo = Lamp { at, range: 1.8, color, strength: 0.5, ..ALL_ROUND };
    [dim_cone, bright_cone, halo]
}

fn lamps(model: &Model, time: f64) -> Vec<Lamp> {
    let Game { floor, thief, .. } = &model.game;
    let mut lamps = vec![thief_lamp(model, time)];
    for (index, guard) in floor.guards.iter().enumerate() {
        if guard.at.distance(thief.at) < Thief::SIGHT_RANGE + Guard::LIGHT_RANGE {
            lamps.extend(guard_lamps(guard, flicker(time, index as f64)));
        }
    }
    if let Some(Dragon { at, facing, is_awake, .. }) = floor.dragon {
        lamps.push(Lamp { at, range: 9.0, color: palette::GOLD, strength: 0.8, ..ALL_ROUND });
        if is_awake {
            let range = GAZE_OVERSHOOT * Dragon::RANGE;
            let color = palette::GAZE;
            lamps.push(Lamp { at, facing, cone: Dragon::CONE, range, color, strength: 1.5 });
        }
    }
    if floor.is_open() {
        let color = palette::ENTRANCE;
        lamps.push(Lamp { at: floor.exit, range: 4.5, color, strength: 0.7, ..ALL_ROUND });
    }
    lamps
}

/// The triangles that each lamp lights, and those that the thief has in sight.
fn beams(model: &Model, scene: &Scene, time: f64) -> Vec<(Beam, [Point; 3])> {
    let samples = SAMPLE_ANGLES.len() as f32;
    let mut view = View::default();
    let mut beams = Vec::new();
    let mut cast = |beam: Beam, center: Point, eye_at: &dyn Fn(Point) -> Eye| {
        for angle in SAMPLE_ANGLES {
            let eye = eye_at(center + Point::from_angle(angle) * SAMPLE_RADIUS);
            if scene.view_into(&eye.tolerance(RIM_TOLERANCE), &mut view).is_ok() {
                beams.extend(view.triangles().map(|triangle| (beam, triangle)));
            }
        }
    };
    for lamp in lamps(model, time) {
        let light = Beam::Light {
            source: lamp.at,
            reach: lamp.range,
            color: color(lamp.color),
            strength: lamp.strength / samples,
        };
        cast(light, lamp.at, &|at| Eye::at(at).cone(lamp.facing, lamp.cone).range(lamp.range));
    }
    let source = model.game.thief.at;
    let reach = SIGHT_OVERSHOOT * Thief::SIGHT_RANGE;
    let sight = Beam::Sight { source, reach, strength: 1.0 / samples };
    cast(sight, source, &|at| Eye::at(at).range(reach));
    beams
}

/// The index into `floor.stages`, the snapshots of the level's walls, to draw. Its fractional part is
/// the cross-fade to the next.
fn stage_progress(game: &Game) -> f32 {
    let last = (game.floor.stages.len() - 1) as f32;
    if game.phase == Phase::Arriving {
        return camera::forming(game) * last;
    }
    match &game.floor.dragon {
        Some(dragon) if dragon.roars > 0 => (dragon.quiet_time / QUAKE_TIME) as f32,
        _ => last,
    }
}

pub fn draw_cave(screen: Rect, gpu: &mut Gpu, transform: Transform, model: &Model, time: f64) {
    let floor = &model.game.floor;
    let progress = stage_progress(&model.game);
    let stage = (progress as usize).min(floor.stages.len() - 2);
    let min_daylight = if model.screen == Screen::Title { TITLE_DAYLIGHT } else { 0.0 };
    let look = NightLook {
        before: &floor.stages[stage],
        now: &floor.stages[stage + 1],
        fade: (progress - stage as f32).min(1.0),
        explored: &floor.explored,
        daylight: (1.0 - camera::nightfall(&model.game)).max(min_daylight),
    };
    gpu.night(screen, transform, &look, beams(model, &floor.scene, time).into_iter());
}
