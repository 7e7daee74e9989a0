//! Gathers the triangles that each light shines on, and those that the thief has in sight. The floor's
//! own lamps keep their views. Those of lights that move are found afresh in each frame.

use std::f64::consts::TAU;

use cavelight_core::{Channel, Eye, LampId, Point, Rect, View};
use cavelight_game::{Dragon, Flame, Floor, Guard, Mood, Temper, Thief};
use egui::Color32;

use super::{Stage, seed_of};
use crate::art::figures::fittings::WAY_OUT;
use crate::art::figures::nature::MOSS;
use crate::art::figures::{FIRE, GOLD};
use crate::art::{Beam, FloorColors, color, hex, palette};

/// The lantern and the thief's sight are cast from a point at each of these angles from their middle,
/// which softens shadows.
const SAMPLE_ANGLES: [f64; 3] = [0.5, 2.6, 4.7];
/// Those points are this many cells from the middle.
const SAMPLE_RADIUS: f64 = 0.13;
/// How closely a light's rim follows a circle.
const RIM_TOLERANCE: f64 = 0.01;
/// A light fades toward its end, so each is drawn this much longer than the rules make it.
const OVERSHOOT: f64 = 1.12;

const LANTERN: Color32 = hex(0xffe0a8);
const EMBERLIGHT: Color32 = hex(0xff9040);

/// A light, as it is drawn.
#[derive(Clone, Copy)]
pub struct Light {
    pub at: Point,
    /// In cells.
    pub range: f64,
    pub color: Color32,
    pub strength: f32,
    /// The direction and the width of its cone, in radians.
    facing: f64,
    cone: f64,
}

impl Light {
    fn new(at: Point, range: f64, color: Color32, strength: f32) -> Self {
        Self { at, range, color, strength, facing: 0.0, cone: TAU }
    }

    fn cone(self, facing: f64, cone: f64) -> Self {
        Self { facing, cone, ..self }
    }

    pub fn eye(&self) -> Eye {
        let eye = Eye::at(self.at).cone(self.facing, self.cone).range(self.range);
        eye.channel(Channel::Light).tolerance(RIM_TOLERANCE)
    }

    fn beam(&self) -> Beam {
        Beam::Light {
            source: self.at,
            reach: self.range,
            color: self.color,
            strength: self.strength,
        }
    }
}

pub fn mood_color(mood: Mood) -> Color32 {
    color(match mood {
        Mood::Patrolling | Mood::Kindling(_) | Mood::Dazed => palette::TORCH,
        Mood::Suspicious | Mood::Searching(_) => palette::CURSOR,
        Mood::Startled | Mood::Chasing => palette::GUARD,
    })
}

type Beams = Vec<(Beam, [Point; 3])>;

impl Stage<'_> {
    /// Returns the triangles, and notes in `lights` those lights that make figures cast shadows.
    pub(super) fn gather_light(&mut self) -> Beams {
        let mut beams = Vec::new();
        self.add_fixed_lamps(&mut beams);
        self.add_thief(&mut beams);
        self.add_enemies(&mut beams);
        self.add_glows(&mut beams);
        beams
    }

    /// A factor near 1, from a slow wave and a quick one. Flames in different places are out of step.
    fn flicker(&self, phase: f32) -> f32 {
        1.0 + 0.04 * (self.time * 11.0 + phase).sin()
            + 0.03 * (self.time * 23.7 + 2.0 * phase).sin()
    }

    fn reaches_screen(&self, light: &Light) -> bool {
        self.area.inflate(light.range).contains(light.at)
    }

    fn add_fixed_lamps(&mut self, beams: &mut Beams) {
        let floor = &self.game.floor;
        let colors = FloorColors::of(floor.theme).crystals;
        for (crystal, color) in floor.crystals.iter().zip(colors.into_iter().cycle()) {
            self.add_lamp(crystal.lamp, color, 0.62, beams);
        }
        for brazier in floor.braziers.iter().filter(|brazier| brazier.is_lit) {
            self.add_lamp(brazier.lamp, EMBERLIGHT, 0.5, beams);
        }
        for furnace in floor.fire.iter().flat_map(|fire| fire.furnaces()) {
            self.add_lamp(furnace.lamp, FIRE, 0.45, beams);
        }
    }

    /// A lamp is dim to its range, and bright as far as it gives the thief away.
    fn add_lamp(&mut self, id: LampId, color: Color32, strength: f32, beams: &mut Beams) {
        const STEP: f64 = 0.1;
        let lamps = &self.game.floor.lamps;
        let Some(lamp) = lamps.get(id) else { return };
        let dim = Light::new(lamp.position, lamp.range, color, strength);
        if !self.reaches_screen(&dim) {
            return;
        }
        let mut distances = (0..).map(|step| f64::from(step) * STEP);
        let revealing =
            distances.find(|&distance| lamp.level_at(distance) < Floor::REVEALING_LIGHT);
        let flicker = self.flicker((seed_of(dim.at) % 64) as f32);
        let bright = Light::new(dim.at, OVERSHOOT * revealing.unwrap_or(0.0), EMBERLIGHT, flicker);
        for light in [dim, bright].into_iter().filter(|light| light.range > 0.0) {
            let triangles = lamps.views(id).iter().flat_map(View::triangles);
            beams.extend(triangles.map(|triangle| (light.beam(), triangle)));
            self.lights.push(light);
        }
    }

    fn cast(&self, beam: Beam, eye: &Eye, beams: &mut Beams) {
        if let Ok(view) = self.game.floor.scene.view(eye) {
            beams.extend(view.triangles().map(|triangle| (beam, triangle)));
        }
    }

    fn add_thief(&mut self, beams: &mut Beams) {
        let thief = &self.game.thief;
        let range = OVERSHOOT * self.model.effects.light_range;
        let light = if thief.is_lantern_open {
            Light::new(thief.at, range, LANTERN, 0.95 * self.flicker(0.0))
        } else {
            Light::new(thief.at, range, FloorColors::of(self.game.floor.theme).gloom, 0.24)
        };
        let share = 1.0 / SAMPLE_ANGLES.len() as f32;
        let reach = OVERSHOOT * Thief::SIGHT_RANGE;
        for angle in SAMPLE_ANGLES {
            let at = thief.at + Point::from_angle(angle) * SAMPLE_RADIUS;
            let sample = Light { at, strength: share * light.strength, ..light };
            self.cast(sample.beam(), &sample.eye(), beams);
            let sight = Beam::Sight { source: at, reach, strength: share };
            self.cast(sight, &Eye::at(at).range(reach).tolerance(RIM_TOLERANCE), beams);
        }
        self.lights.extend(thief.is_lantern_open.then_some(light));
    }

    fn add_enemies(&mut self, beams: &mut Beams) {
        let floor = &self.game.floor;
        let mut lights = Vec::new();
        for (index, guard) in floor.guards.iter().enumerate() {
            // The cone shows where it notices a thief who moves, and the halo one who keeps still.
            let halo = Light::new(guard.at, Guard::CLOSE_RANGE, mood_color(guard.mood), 0.6);
            let strength = 1.5 * self.flicker(index as f32);
            let torch = Light { range: OVERSHOOT * Guard::TORCH_RANGE, strength, ..halo };
            lights.extend([halo, torch.cone(guard.facing, Guard::CONE)]);
        }
        if let Some(dragon) = &floor.dragon {
            lights.push(Light::new(dragon.lair, 12.0, GOLD, 0.6));
            let gaze = Light::new(dragon.at, Dragon::GAZE_RANGE, color(palette::GAZE), 0.6);
            match dragon.temper {
                Temper::Asleep => {}
                Temper::Breathing => lights.push(Light { color: FIRE, strength: 2.0, ..gaze }),
                _ => lights.push(gaze.cone(dragon.facing, Dragon::GAZE_CONE)),
            }
        }
        if floor.is_open() {
            lights.push(Light::new(floor.exit, 6.0, WAY_OUT, 0.7));
        }
        lights.retain(|light| self.reaches_screen(light));
        for light in &lights {
            self.cast(light.beam(), &light.eye(), beams);
        }
        self.lights.extend(lights);
    }

    /// Moss and flames glow on the ground just round them, with no shadows.
    fn add_glows(&self, beams: &mut Beams) {
        let floor = &self.game.floor;
        for cell in self.cells() {
            let light =
                if floor.fire.as_ref().and_then(|fire| fire.at(cell)) == Some(Flame::Burning) {
                    Light::new(cell.center(), 2.4, FIRE, 0.2)
                } else if floor.moss.cells().get(cell) == Some(true) {
                    Light::new(cell.center(), 2.4, MOSS, 0.16)
                } else {
                    continue;
                };
            let [a, b, c, d] = Rect { min: light.at, max: light.at }.inflate(light.range).corners();
            beams.extend([[a, b, c], [a, c, d]].map(|triangle| (light.beam(), triangle)));
        }
    }
}
