//! The dragon, from above: a body along its spine, wings that fold, and its fire.

use std::f32::consts::PI;

use egui::{Color32, Pos2, Vec2, vec2};

use super::{BONE, FIRE, FLAME_CORE, GOLD, INK, SHADOW, variety};
use crate::art::{Canvas, Finish, hex, shade};

const SCALES: Color32 = hex(0xc82c3c);
const BACK: Color32 = hex(0x8c1830);
const MEMBRANE: Color32 = hex(0xf06838);

/// The body's radius at each joint, from the neck.
const GIRTHS: [f32; 16] =
    [0.5, 0.52, 0.66, 0.9, 1.05, 1.1, 1.05, 0.95, 0.8, 0.65, 0.53, 0.43, 0.35, 0.28, 0.22, 0.17];
const WING_JOINT: usize = 3;
const LEG_JOINTS: [usize; 2] = [3, 8];

pub struct DragonLook<'a> {
    pub head: Pos2,
    pub facing: f32,
    pub spine: &'a [Pos2],
    /// How far its wings are spread, its eyes open and its throat alight, each from 0 to 1.
    pub spread: f32,
    pub wakefulness: f32,
    pub fire: f32,
    /// The direction of the strongest light on it.
    pub light: Vec2,
    pub time: f32,
}

impl DragonLook<'_> {
    /// Starts a part at this joint, with x toward the head.
    fn begin(&self, canvas: &mut Canvas, joint: usize) {
        let ahead = joint.checked_sub(1).map_or(self.head, |ahead| self.spine[ahead]);
        let at = self.spine[joint];
        canvas.place(at, 1.0, Finish::Figure).turn((ahead - at).angle());
        canvas.light = self.light;
    }

    fn girth(&self, joint: usize) -> f32 {
        let breath = 0.05 * (self.time * 1.6).sin() + 0.12 * self.fire;
        GIRTHS[joint] * (1.0 + breath * GIRTHS[joint])
    }
}

pub fn dragon(canvas: &mut Canvas, look: &DragonLook<'_>) {
    let joints = || (0..look.spine.len().min(GIRTHS.len())).rev();
    for joint in joints().step_by(2) {
        canvas.place(look.spine[joint], 1.0, Finish::Fleeting);
        canvas.haze(vec2(0.2, 0.5 + look.spread), Vec2::splat(0.9 + 1.4 * GIRTHS[joint]), SHADOW);
    }
    for (joint, side) in LEG_JOINTS.into_iter().flat_map(|joint| [(joint, -1.0), (joint, 1.0)]) {
        look.begin(canvas, joint);
        leg(canvas.stretch(side), look.girth(joint));
    }
    look.begin(canvas, GIRTHS.len() - 1);
    canvas.outline = Some(INK);
    canvas.solid(&[vec2(0.1, 0.0), vec2(-0.3, 0.45), vec2(-1.2, 0.0), vec2(-0.3, -0.45)], BACK);
    for joint in joints() {
        look.begin(canvas, joint);
        canvas.spot(
            Vec2::ZERO,
            vec2(look.girth(joint).max(0.45) + 0.07, look.girth(joint) + 0.07),
            INK,
        );
    }
    for joint in joints() {
        look.begin(canvas, joint);
        segment(canvas, look.girth(joint));
    }
    for side in [-1.0, 1.0] {
        look.begin(canvas, WING_JOINT);
        wing(canvas.stretch(side), look.spread * (0.85 + 0.15 * (look.time * 7.0).sin()));
    }
    head(canvas, look);
}

fn segment(canvas: &mut Canvas, girth: f32) {
    canvas.ball(Vec2::ZERO, vec2(girth.max(0.45), girth), SCALES);
    canvas.arc(vec2(0.1, 0.0), 0.9 * girth, [0.6 * PI, 1.4 * PI], 0.06, BACK);
    canvas.spot(Vec2::ZERO, vec2(0.45, 0.38 * girth), BACK);
    let width = 0.06 + 0.12 * girth;
    canvas.solid(&[vec2(0.1, 0.0), vec2(-0.1, width), vec2(-0.5, 0.0), vec2(-0.1, -width)], GOLD);
}

fn leg(canvas: &mut Canvas, girth: f32) {
    canvas.outline = Some(INK);
    let paw = vec2(0.55, girth + 0.4);
    for spread in [-0.5, 0.2, 0.9] {
        canvas.taper(paw, paw + Vec2::angled(spread) * 0.6, [0.22, 0.0], BONE);
    }
    canvas.ball(paw, Vec2::splat(0.27), SCALES);
    canvas.ball(vec2(0.0, girth + 0.05), vec2(0.58, 0.4), SCALES);
}

fn wing(canvas: &mut Canvas, spread: f32) {
    /// Each finger's length, and its angle when the wing is folded and when it is spread.
    const FINGERS: [(f32, f32, f32); 4] =
        [(3.1, 2.72, 1.45), (3.0, 2.9, 2.05), (2.7, 3.08, 2.65), (2.3, 3.26, 3.25)];
    let shoulder = vec2(0.0, 0.55);
    let wrist = vec2(0.7 + 0.6 * spread, 1.25 + 1.5 * spread);
    let tips = FINGERS.map(|(length, folded, open)| {
        wrist + Vec2::angled(egui::lerp(folded..=open, spread)) * length
    });
    let edge = [tips[0], tips[1], tips[2], tips[3], vec2(-1.7, 0.5), shoulder];
    for pair in edge.windows(2) {
        // The edge sags toward the wrist between two fingers.
        let sag = (pair[0] + pair[1]) * 0.41 + wrist * 0.18;
        for tip in [pair[0], pair[1]] {
            canvas.blend([(wrist, BACK), (tip, shade(MEMBRANE, 0.75)), (sag, MEMBRANE)]);
            canvas.line(tip, sag, 0.06, INK);
        }
    }
    for tip in tips {
        canvas.taper(wrist, tip, [0.24, 0.07], INK);
        canvas.taper(wrist, tip, [0.14, 0.02], SCALES);
    }
    canvas.outline = Some(INK);
    canvas.rod(shoulder, wrist, 0.24, SCALES);
    canvas.taper(wrist, wrist + vec2(0.55, 0.1), [0.22, 0.0], BONE);
    canvas.ball(wrist, Vec2::splat(0.17), SCALES);
}

fn head(canvas: &mut Canvas, look: &DragonLook<'_>) {
    const SIZE: f32 = 1.15;
    let begin = |canvas: &mut Canvas, side: f32| {
        canvas.place(look.head, SIZE, Finish::Figure).turn(look.facing).stretch(side);
        canvas.light = look.light;
        canvas.outline = Some(INK);
    };
    for side in [-1.0, 1.0] {
        begin(canvas, side);
        canvas.solid(&[vec2(0.1, 0.5), vec2(-0.55, 1.05), vec2(-0.35, 0.4)], MEMBRANE);
    }
    let skull = [
        (-0.5, 0.3),
        (-0.15, 0.66),
        (0.4, 0.58),
        (0.8, 0.36),
        (1.42, 0.33),
        (1.62, 0.14),
        (1.62, -0.14),
        (1.42, -0.33),
        (0.8, -0.36),
        (0.4, -0.58),
        (-0.15, -0.66),
        (-0.5, -0.3),
    ];
    canvas.solid(&skull.map(Vec2::from), SCALES);
    canvas.taper(vec2(-0.3, 0.0), vec2(1.2, 0.0), [0.36, 0.1], BACK);
    for side in [-1.0, 1.0] {
        begin(canvas, side);
        canvas.solid(
            &[
                vec2(-0.02, 0.24),
                vec2(-0.05, 0.52),
                vec2(-0.7, 0.66),
                vec2(-1.35, 0.5),
                vec2(-0.65, 0.4),
            ],
            BONE,
        );
        canvas.spot(vec2(1.38, 0.16), vec2(0.1, 0.06), INK);
        canvas.line(vec2(0.2, 0.44), vec2(0.7, 0.24), 0.08 + 0.2 * look.wakefulness, INK);
        canvas.finish = Finish::Plain;
        if look.wakefulness > 0.0 {
            canvas.line(vec2(0.26, 0.42), vec2(0.65, 0.26), 0.2 * look.wakefulness, FLAME_CORE);
            canvas.line(vec2(0.42, 0.26), vec2(0.49, 0.42), 0.06, INK);
            canvas.glow(vec2(0.45, 0.35), 0.7, GOLD, 0.7 * look.wakefulness);
        }
    }
    canvas.glow(vec2(1.6, 0.0), 0.5 + 2.0 * look.fire, FIRE, 0.35 + look.fire);
}

/// Its fire, from `mouth` to each of the points at which it ends.
pub fn breath(canvas: &mut Canvas, mouth: Pos2, ends: &[Pos2], time: f32) {
    const PUFFS: u32 = 90;
    canvas.place(mouth, 1.0, Finish::Plain);
    for puff in 0..PUFFS {
        let Some(&end) = ends.get(puff as usize % ends.len().max(1)) else { return };
        let age = (variety(puff, 0) + 2.2 * time).fract();
        let color = FLAME_CORE.lerp_to_gamma(FIRE, (2.0 * age).min(1.0));
        let at = (end - mouth) * age;
        let radius = (0.15 + 0.75 * age) * (0.6 + 0.6 * variety(puff, 1));
        canvas.dot(at, radius, color.gamma_multiply(1.0 - age.powi(4)));
        canvas.haze(at, Vec2::splat(radius), FLAME_CORE.gamma_multiply(1.0 - age));
    }
}

/// The heap of coins that it lies on.
pub fn gold_heap(canvas: &mut Canvas, at: Pos2, time: f32) {
    const COINS: u32 = 170;
    const RADII: Vec2 = vec2(5.2, 4.3);
    canvas.place(at, 1.0, Finish::Scenery);
    canvas.haze(Vec2::ZERO, RADII * 1.25, SHADOW);
    canvas.ball(Vec2::ZERO, RADII * 0.8, shade(GOLD, 0.72));
    for coin in 0..COINS {
        // A sunflower's spiral spreads them evenly.
        let outward = (1.0 - coin as f32 / COINS as f32).sqrt() * (0.9 + 0.2 * variety(coin, 1));
        let place = Vec2::angled(2.4 * coin as f32) * RADII * outward;
        canvas.spot(place + vec2(0.0, 0.07), vec2(0.33, 0.24), shade(GOLD, 0.45));
        canvas.spot(place, vec2(0.31, 0.22), shade(GOLD, 0.8 + 0.35 * variety(coin, 2)));
        let twinkle = (1.3 * time + 40.0 * variety(coin, 3)).sin();
        if twinkle > 0.985 {
            canvas.glint(place, 30.0 * (twinkle - 0.985), Color32::WHITE);
        }
    }
}
