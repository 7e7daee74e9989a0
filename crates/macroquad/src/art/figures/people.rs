//! The thief and the guards. Each turns by moving its face, hands and feet round its body.

use std::f32::consts::PI;

use egui::{Color32, Pos2, Vec2, vec2};

use super::{FIRE, FLAME_CORE, GOLD, INK, IRON, SHADOW, STEEL, WOOD, flame, loot};
use crate::art::{Canvas, Finish, hex, shade};

const CLOAK: Color32 = hex(0x3484e0);
const HIDDEN_CLOAK: Color32 = hex(0x182444);
const HIDDEN_OUTLINE: Color32 = hex(0xd8e8ff);
const SCARF: Color32 = hex(0xffb040);
const SACK: Color32 = hex(0xc09860);
const BOOT: Color32 = hex(0x40302c);
const TUNIC: Color32 = hex(0xd83838);
const SKIN: Color32 = hex(0xf0b890);

/// The ground is seen at a slant, which makes a distance down the screen this much shorter.
const SLANT: f32 = 0.55;
/// A figure that faces further up the screen than this shows its back.
const BACK_VIEW: f32 = -0.45;
/// Radians of a step's swing for each cell walked.
const STRIDE_RATE: f32 = 2.6;

/// How someone stands.
#[derive(Clone, Copy)]
pub struct Stance {
    pub at: Pos2,
    pub size: f32,
    /// A unit vector.
    pub facing: Vec2,
    /// How far they have walked, if they are walking.
    pub walked: Option<f32>,
    /// How far they have jumped off the ground.
    pub lift: f32,
    /// The direction of the strongest light on them.
    pub light: Vec2,
    pub time: f32,
}

impl Stance {
    fn swing(&self) -> f32 {
        self.walked.map_or(0.0, |walked| (walked * STRIDE_RATE).sin())
    }

    /// How far the body has risen, with a step or a breath.
    fn rise(&self) -> Vec2 {
        let bounce =
            self.walked.map_or(0.03 * (self.time * 2.4).sin(), |_| 0.09 * self.swing().abs());
        vec2(0.0, -bounce - self.lift)
    }

    /// The point that is this far ahead, to the right, and up.
    fn reach(&self, ahead: f32, right: f32, up: f32) -> Vec2 {
        let ground = self.facing * ahead - self.facing.rot90() * right;
        vec2(ground.x, ground.y * SLANT - up) + self.rise()
    }

    /// Whether that point is on the far side of the body.
    fn is_behind(&self, ahead: f32, right: f32) -> bool {
        (self.facing * ahead - self.facing.rot90() * right).y < 0.0
    }

    fn begin(&self, canvas: &mut Canvas, outline: Color32) {
        canvas.place(self.at, self.size, Finish::Figure);
        canvas.haze(Vec2::ZERO, vec2(0.8, 0.42), SHADOW);
        canvas.light = self.light;
        canvas.outline = Some(outline);
        for side in [-1.0, 1.0] {
            let step = side * self.swing();
            let foot = self.reach(0.06 + 0.32 * step, 0.18 * side, 0.08 + 0.08 * step.max(0.0));
            canvas.ball(foot, vec2(0.16, 0.12), BOOT);
        }
    }

    /// Draws what is held at that point if this is its turn: before the body, or after.
    fn hold(&self, is_before_body: bool, (ahead, right): (f32, f32), draw: impl FnOnce(Vec2)) {
        if self.is_behind(ahead, right) == is_before_body {
            draw(self.reach(ahead, right, 0.7));
        }
    }
}

/// What the thief shows besides a stance.
#[derive(Clone, Copy, Default)]
pub struct ThiefLook {
    pub is_lantern_open: bool,
    /// From 0, in full colour, to 1, when only an outline and the eyes show.
    pub hiddenness: f32,
    /// How far a swing of the pick has come, from 0 to 1.
    pub swing: Option<f32>,
    pub has_crown: bool,
}

pub fn thief(canvas: &mut Canvas, stance: &Stance, look: ThiefLook) {
    let dress = |color: Color32| color.lerp_to_gamma(HIDDEN_CLOAK, look.hiddenness);
    stance.begin(canvas, INK.lerp_to_gamma(HIDDEN_OUTLINE, (3.0 * look.hiddenness).min(1.0)));
    canvas.stretch(if look.is_lantern_open { 1.0 } else { 0.86 });
    for is_before_body in [true, false] {
        stance.hold(is_before_body, (-0.42, 0.1), |at| {
            canvas.ball(at - vec2(0.0, 0.1), vec2(0.3, 0.32), dress(SACK));
        });
        stance.hold(is_before_body, (0.5, 0.42), |hand| match look.swing {
            Some(swing) => pick(canvas, hand, stance.facing.x.signum(), swing),
            None => lantern(canvas, hand + vec2(0.06 * stance.swing(), 0.1), look.is_lantern_open),
        });
        if is_before_body {
            cloak(canvas, stance, dress(CLOAK), dress(SCARF));
        }
    }
    hood(canvas, stance, dress(CLOAK));
    if look.has_crown {
        loot::crown_shape(canvas, stance.reach(0.0, 0.0, 1.66), 0.55);
    }
}

fn cloak(canvas: &mut Canvas, stance: &Stance, cloth: Color32, scarf: Color32) {
    let wind = f32::from(stance.walked.is_some());
    let trail = vec2(-stance.facing.x * 0.2 * wind, 0.05 * stance.swing());
    let bell = [
        (-0.24, -1.1),
        (0.24, -1.1),
        (0.42, -0.62),
        (0.52, -0.24),
        (0.2, -0.14),
        (-0.2, -0.14),
        (-0.52, -0.24),
        (-0.42, -0.62),
    ];
    let blown = bell.map(|(x, y)| vec2(x, y) + stance.rise() + trail * (1.1 + y));
    canvas.solid(&blown, shade(cloth, 0.88));
    let neck = stance.reach(0.0, 0.0, 0.98);
    let flutter = 0.14 * wind * (stance.time * 14.0).sin();
    let tail = stance.reach(-0.45 - 0.5 * wind, -0.3, 0.55 + 0.4 * wind + flutter);
    canvas.solid(
        &[neck + vec2(0.0, 0.12), tail + vec2(0.0, 0.1), tail - vec2(0.0, 0.1), neck],
        scarf,
    );
    canvas.ball(neck, vec2(0.36, 0.15), scarf);
}

fn hood(canvas: &mut Canvas, stance: &Stance, cloth: Color32) {
    const BLINK_PERIOD: f32 = 3.7;
    let head = stance.reach(0.06, 0.0, 1.36);
    let tip = head + vec2(-stance.facing.x * 0.55, -0.62);
    canvas.solid(&[head - vec2(0.36, 0.16), tip, head + vec2(0.36, -0.16)], cloth);
    canvas.ball(head, vec2(0.45, 0.41), cloth);
    if stance.facing.y < BACK_VIEW {
        return;
    }
    let face = head + vec2(stance.facing.x * 0.15, 0.06 + 0.03 * stance.facing.y);
    let width = 0.32 - 0.07 * stance.facing.x.abs();
    canvas.spot(face, vec2(width, 0.25), INK);
    let openness = if stance.time % BLINK_PERIOD < 0.12 { 0.02 } else { 0.1 };
    canvas.finish = Finish::Plain;
    for side in [-0.42, 0.42] {
        let eye = face + vec2(side * width + stance.facing.x * 0.04, 0.0);
        canvas.spot(eye, vec2(0.07, openness), Color32::WHITE);
    }
    canvas.finish = Finish::Figure;
}

/// A lantern whose middle is at `at`.
pub fn lantern(canvas: &mut Canvas, at: Vec2, is_open: bool) {
    const BRASS: Color32 = hex(0xb88030);
    let finish = canvas.finish;
    canvas.arc(at - vec2(0.0, 0.24), 0.11, [PI, 2.0 * PI], 0.05, BRASS);
    canvas.block(at - vec2(0.16, 0.22), at + vec2(0.16, 0.22), BRASS);
    canvas.finish = Finish::Plain;
    if is_open {
        canvas.line(at - vec2(0.0, 0.15), at + vec2(0.0, 0.15), 0.22, FLAME_CORE);
        canvas.glow(at, 1.0, GOLD, 0.8);
    } else {
        canvas.line(at - vec2(0.0, 0.15), at + vec2(0.0, 0.15), 0.22, IRON);
        canvas.line(at - vec2(0.11, 0.0), at + vec2(0.11, 0.0), 0.04, FIRE);
    }
    canvas.finish = finish;
}

/// A pick that is raised and brought down as `swing` goes from 0 to 1, on the `side` −1 or 1.
pub fn pick(canvas: &mut Canvas, hand: Vec2, side: f32, swing: f32) {
    let raised = (swing / 0.7).min((1.0 - swing) / 0.3);
    let along = Vec2::angled(0.3 - 2.3 * raised) * vec2(side, 1.0);
    let head = hand + along * 0.85;
    canvas.rod(hand, head, 0.1, WOOD);
    let across = along.rot90() * 0.45;
    canvas.solid(
        &[
            head + across - along * 0.18,
            head + along * 0.12,
            head - across - along * 0.18,
            head - along * 0.06,
        ],
        STEEL,
    );
}

/// A guard. `plume` is the colour of its mood.
pub fn guard(canvas: &mut Canvas, stance: &Stance, plume: Color32, is_running: bool) {
    stance.begin(canvas, INK);
    for is_before_body in [true, false] {
        stance.hold(is_before_body, (0.1, -0.56), |hand| {
            let lowered = stance.reach(1.3, 0.0, 0.25) - stance.rise();
            spear(canvas, hand, if is_running { lowered.normalized() } else { -Vec2::Y });
        });
        stance.hold(is_before_body, (0.52, 0.45), |hand| torch(canvas, hand, stance.time));
        if is_before_body {
            tunic(canvas, stance);
            helmet(canvas, stance, plume);
        }
    }
}

fn tunic(canvas: &mut Canvas, stance: &Stance) {
    let outline =
        [(-0.42, -1.2), (0.42, -1.2), (0.5, -0.7), (0.46, -0.24), (-0.46, -0.24), (-0.5, -0.7)];
    canvas.solid(&outline.map(|(x, y)| vec2(x, y) + stance.rise()), TUNIC);
    let waist = stance.reach(0.0, 0.0, 0.55);
    canvas.line(waist - vec2(0.49, 0.0), waist + vec2(0.49, 0.0), 0.13, BOOT);
    if stance.facing.y > BACK_VIEW {
        canvas.dot(waist + vec2(stance.facing.x * 0.3, 0.0), 0.1, GOLD);
    }
    for side in [-0.44, 0.44] {
        canvas.ball(stance.reach(0.0, side, 1.1), vec2(0.2, 0.17), STEEL);
    }
}

fn helmet(canvas: &mut Canvas, stance: &Stance, plume: Color32) {
    let head = stance.reach(0.05, 0.0, 1.5);
    let crest = head + vec2(-stance.facing.x * 0.16, -0.52);
    canvas.ball(crest, vec2(0.13 + 0.16 * stance.facing.x.abs(), 0.2), plume);
    let shows_face = stance.facing.y > BACK_VIEW;
    canvas.ball(head, vec2(0.36, 0.34), if shows_face { SKIN } else { IRON });
    if shows_face {
        let face = head + vec2(stance.facing.x * 0.15, 0.09);
        for side in [-0.13, 0.13] {
            canvas.spot(face + vec2(side, 0.0), vec2(0.05, 0.07), INK);
        }
        canvas.spot(face + vec2(0.0, 0.16), vec2(0.17, 0.05), BOOT);
    }
    let dome = [
        (-0.52, -0.02),
        (-0.36, -0.12),
        (-0.28, -0.34),
        (0.0, -0.46),
        (0.28, -0.34),
        (0.36, -0.12),
        (0.52, -0.02),
    ];
    canvas.solid(&dome.map(|(x, y)| head + vec2(x, y)), STEEL);
}

fn spear(canvas: &mut Canvas, hand: Vec2, along: Vec2) {
    let neck = hand + along * 1.35;
    canvas.rod(hand - along * 0.55, neck, 0.07, WOOD);
    let across = along.rot90() * 0.12;
    canvas.solid(&[neck - along * 0.1, neck + across, neck + along * 0.42, neck - across], STEEL);
    canvas.ball(hand, Vec2::splat(0.11), SKIN);
}

fn torch(canvas: &mut Canvas, hand: Vec2, time: f32) {
    let top = hand - vec2(0.0, 0.42);
    canvas.rod(hand + vec2(0.0, 0.15), top, 0.1, WOOD);
    canvas.ball(hand, Vec2::splat(0.11), SKIN);
    flame(canvas, top, 0.62, time);
    canvas.finish = Finish::Plain;
    canvas.glow(top - vec2(0.0, 0.2), 1.1, FIRE, 0.6);
    canvas.finish = Finish::Figure;
}

/// The shadow of someone at `at`, which falls `length` cells along `angle`.
pub fn shadow(canvas: &mut Canvas, at: Pos2, angle: f32, length: f32, opacity: f32) {
    /// How wide it is at each share of its length, and how dark: feet, body, neck, head and its tip.
    const PROFILE: [(f32, f32, f32); 6] = [
        (0.0, 0.28, 1.0),
        (0.25, 0.52, 0.95),
        (0.58, 0.46, 0.8),
        (0.68, 0.3, 0.7),
        (0.84, 0.48, 0.6),
        (1.0, 0.2, 0.15),
    ];
    canvas.place(at, 1.0, Finish::Fleeting).turn(angle);
    let across = |(along, width, darkness): (f32, f32, f32)| {
        let color = Color32::BLACK.gamma_multiply(opacity * darkness);
        [-width, width].map(|side| (vec2(along * length, side), color))
    };
    for pair in PROFILE.windows(2) {
        let [a, b] = across(pair[0]);
        let [c, d] = across(pair[1]);
        canvas.blend([a, b, c]);
        canvas.blend([b, d, c]);
    }
}
