//! What grows or lies in the cave: crystals, moss, roots, tinder, rubble, bones and footprints.
//! `seed` makes each one differ from the next.

use std::f32::consts::TAU;

use cavelight_game::{Flame, Theme};
use egui::{Color32, Pos2, Vec2, vec2};

use super::{BONE, FIRE, FLAME_CORE, GOLD, INK, SHADOW, WOOD, flame, scattered, variety};
use crate::art::{Canvas, Finish, FloorColors, hex, shade};

pub const MOSS: Color32 = hex(0x38b868);
const MOSS_TIP: Color32 = hex(0xb0ffa0);
const ROOT: Color32 = hex(0xb88858);
const STRAW: Color32 = hex(0xd0a050);
const ASH: Color32 = hex(0x8c8488);

/// What gives a floor its coloured light: a mushroom in the Garden, a lamp in the Mine, or else a crystal.
pub fn glowing_thing(canvas: &mut Canvas, at: Pos2, theme: Theme, color: Color32, seed: u32) {
    canvas.place(at, 0.85 + 0.4 * variety(seed, 0), Finish::Glowing);
    canvas.haze(Vec2::ZERO, vec2(1.0, 0.5), SHADOW);
    canvas.glow(vec2(0.0, -0.6), 2.0, color, 0.5);
    canvas.outline = Some(INK);
    let mirror = if variety(seed, 1) < 0.5 { -1.0 } else { 1.0 };
    let parts = [(-0.42 * mirror, 0.75), (0.4 * mirror, 0.55), (0.0, 1.15)];
    match theme {
        Theme::Garden => {
            parts.into_iter().for_each(|(x, height)| mushroom(canvas, x, height, color));
        }
        Theme::Mine => lamp_post(canvas, mirror, color),
        _ => parts.into_iter().for_each(|(x, height)| shard(canvas, x, 1.25 * height, color)),
    }
}

fn shard(canvas: &mut Canvas, x: f32, height: f32, color: Color32) {
    let foot = vec2(0.6 * x, 0.05);
    let tip = vec2(1.7 * x, -height);
    let shoulder = foot + (tip - foot) * 0.72;
    let across = (tip - foot).normalized().rot90() * 0.2;
    canvas.solid(
        &[foot + across * 0.7, shoulder + across, tip, shoulder - across, foot - across * 0.7],
        shade(color, 0.75),
    );
    canvas.patch(&[foot, shoulder + across, tip], color.lerp_to_gamma(Color32::WHITE, 0.45));
}

fn mushroom(canvas: &mut Canvas, x: f32, height: f32, color: Color32) {
    let top = vec2(1.4 * x, -0.85 * height);
    canvas.rod(vec2(x, 0.0), top, 0.14 * height, BONE);
    let cap = [
        (-0.5, 0.05),
        (-0.4, -0.22),
        (-0.16, -0.38),
        (0.16, -0.38),
        (0.4, -0.22),
        (0.5, 0.05),
        (0.0, 0.12),
    ];
    canvas.solid(&cap.map(|corner| top + Vec2::from(corner) * height), color);
    for speck in [vec2(-0.22, -0.12), vec2(0.08, -0.24), vec2(0.27, -0.06)] {
        canvas.dot(top + speck * height, 0.06 * height, Color32::WHITE);
    }
}

fn lamp_post(canvas: &mut Canvas, mirror: f32, color: Color32) {
    let point = |x: f32, y: f32| vec2(x * mirror, y);
    canvas.rod(point(-0.3, -1.1), point(0.15, -1.6), 0.1, shade(WOOD, 0.8));
    canvas.rod(point(-0.3, 0.05), point(-0.3, -1.75), 0.22, WOOD);
    canvas.rod(point(-0.5, -1.62), point(0.6, -1.62), 0.16, WOOD);
    canvas.line(point(0.42, -1.6), point(0.42, -1.25), 0.04, INK);
    canvas.ball(point(0.42, -1.08), vec2(0.17, 0.22), color.lerp_to_gamma(Color32::WHITE, 0.5));
}

/// The dark bed under a cell of moss. Those of neighbours run together.
pub fn moss_bed(canvas: &mut Canvas, at: Pos2, growth: f32) {
    canvas.place(at, growth, Finish::Glowing).dot(vec2(0.0, 0.06), 0.74, shade(MOSS, 0.26));
}

/// The fronds of a cell of moss. `growth` runs from 0 to 1.
pub fn moss(canvas: &mut Canvas, at: Pos2, growth: f32, seed: u32) {
    const FRONDS: u32 = 7;
    canvas.place(at, growth, Finish::Glowing);
    let [dark, light] = [0.42, 0.72 + 0.28 * variety(seed, 0)].map(|factor| shade(MOSS, factor));
    for frond in 0..FRONDS {
        let way = Vec2::angled(TAU * (frond as f32 / FRONDS as f32 + variety(seed, 1)));
        let tip = way * (0.62 + 0.25 * variety(seed, frond + 2)) - vec2(0.0, 0.14);
        let waist = tip * 0.55;
        for side in [-0.19, 0.19] {
            let edge =
                (waist + way.rot90() * side, if side > 0.0 { light } else { shade(light, 0.75) });
            canvas.blend([(Vec2::ZERO, dark), edge, (tip, light.lerp_to_gamma(MOSS_TIP, 0.5))]);
        }
    }
}

/// A spore, as it is thrown.
pub fn spore(canvas: &mut Canvas, at: Vec2, radius: f32) {
    for spike in 0..8 {
        let way = Vec2::angled(TAU * spike as f32 / 8.0) * radius;
        canvas.taper(at, at + way * 1.5, [radius, 0.0], MOSS_TIP);
    }
    canvas.ball(at, Vec2::splat(radius), MOSS);
}

/// The hole from which moss comes.
pub fn vent(canvas: &mut Canvas, at: Pos2) {
    canvas.place(at, 1.0, Finish::Scenery);
    canvas.ball(Vec2::ZERO, vec2(0.55, 0.38), shade(ROOT, 0.6));
    canvas.spot(Vec2::ZERO, vec2(0.36, 0.22), INK);
}

/// A curtain of roots that hangs to the line between two points.
pub fn roots(canvas: &mut Canvas, from: Pos2, to: Pos2, seed: u32, time: f32) {
    const SPACING: f32 = 0.36;
    canvas.place(from, 1.0, Finish::Scenery);
    canvas.line(Vec2::ZERO, to - from, 0.14, SHADOW.gamma_multiply(0.6));
    let strands = (from.distance(to) / SPACING) as u32;
    for strand in 0..=strands {
        let foot = (to - from) * strand as f32 / strands.max(1) as f32;
        let height = 1.7 + 0.6 * variety(seed, strand);
        let bend = 0.3 * scattered(seed, strand).x;
        let sway = 0.08 * (1.4 * time + strand as f32).sin();
        let [top, knee, tip] = [(0.0, -height), (bend, -0.5 * height), (sway - bend, 0.0)]
            .map(|offset| foot + Vec2::from(offset));
        let color = shade(ROOT, 0.8 + 0.55 * variety(seed, strand + 50));
        let across = vec2(0.15, 0.0);
        // It comes out of the dark above.
        canvas.blend([
            (top - across, Color32::TRANSPARENT),
            (top + across, Color32::TRANSPARENT),
            (knee, color),
        ]);
        canvas.blend([
            (top, color.gamma_multiply(0.3)),
            (knee - across * 0.7, color),
            (knee + across * 0.7, color),
        ]);
        canvas.taper(knee, tip, [0.21, 0.05], color);
        if strand % 2 == 0 {
            canvas.spot(knee + vec2(0.12, bend), vec2(0.15, 0.08), MOSS);
        }
    }
}

/// A cell of a furnace's bed.
pub fn tinder(canvas: &mut Canvas, at: Pos2, state: Flame, seed: u32, time: f32) {
    let (finish, color) = match state {
        Flame::Tinder => (Finish::Scenery, STRAW),
        Flame::Smouldering => (Finish::Glowing, FLAME_CORE),
        Flame::Burning => (Finish::Glowing, FIRE),
        Flame::Embers => (Finish::Glowing, shade(FIRE, 0.62)),
        Flame::Ash => (Finish::Scenery, ASH),
    };
    canvas.place(at, 1.0, finish);
    for straw in 0..4 {
        let middle = scattered(seed, straw) * 0.8;
        let half = Vec2::angled(TAU * variety(seed, straw)) * 0.3;
        canvas.line(middle - half, middle + half, 0.07, shade(color, 0.7 + 0.1 * straw as f32));
    }
    if state == Flame::Burning {
        let height = 1.0 + 0.6 * variety(seed, 9);
        flame(
            canvas,
            scattered(seed, 5) * 0.5 + vec2(0.0, 0.3),
            height,
            time + 9.0 * variety(seed, 8),
        );
    }
}

/// Something small on the ground: rubble, or a flower, a plank or a coin where those belong.
pub fn litter(canvas: &mut Canvas, at: Pos2, theme: Theme, seed: u32) {
    let colors = FloorColors::of(theme);
    canvas.place(at + scattered(seed, 9) * 0.6, 1.0, Finish::Fleeting);
    let is_rubble = variety(seed, 10) < 0.5;
    for piece in 0..3 {
        let place = scattered(seed, piece) * 0.9;
        match theme {
            Theme::Garden if !is_rubble => {
                canvas.taper(place, place - vec2(0.05, 0.3), [0.08, 0.03], shade(MOSS, 0.7));
                canvas.dot(
                    place - vec2(0.05, 0.32),
                    0.1,
                    if piece == 0 { BONE } else { colors.crystals[seed as usize % 2] },
                );
            }
            Theme::Mine if !is_rubble && piece == 0 => {
                let half = Vec2::angled(TAU * variety(seed, 4)) * 0.5;
                canvas.line(-half + vec2(0.0, 0.07), half + vec2(0.0, 0.07), 0.24, SHADOW);
                canvas.line(-half, half, 0.22, WOOD);
            }
            Theme::Hoard if !is_rubble => canvas.ball(place, vec2(0.16, 0.11), GOLD),
            _ => {
                let radii = vec2(1.0, 0.72)
                    * (0.08 + 0.2 * variety(seed, piece) / (1.0 + piece as f32 / 2.0));
                canvas.spot(place + vec2(0.04, 0.06), radii, SHADOW);
                canvas.ball(place, radii, colors.rock.lerp_to_gamma(colors.ground, 0.55));
            }
        }
    }
}

/// A cell of bones, which may be a skull.
pub fn bones(canvas: &mut Canvas, at: Pos2, seed: u32) {
    canvas.place(at + scattered(seed, 0) * 0.3, 1.0, Finish::Scenery).turn(TAU * variety(seed, 1));
    canvas.outline = Some(shade(BONE, 0.3));
    if variety(seed, 2) < 0.25 {
        canvas.block(vec2(-0.13, 0.1), vec2(0.13, 0.32), BONE);
        canvas.ball(Vec2::ZERO, vec2(0.26, 0.23), BONE);
        for side in [-0.1, 0.1] {
            canvas.dot(vec2(side, 0.04), 0.07, INK);
        }
        return;
    }
    canvas.rod(vec2(-0.32, 0.0), vec2(0.32, 0.0), 0.08, BONE);
    for knob in [vec2(-0.34, -0.06), vec2(-0.34, 0.06), vec2(0.34, -0.06), vec2(0.34, 0.06)] {
        canvas.dot(knob, 0.08, BONE);
    }
}

/// A footprint that points along `angle`.
pub fn footprint(canvas: &mut Canvas, at: Pos2, angle: f32, opacity: f32) {
    let color = Color32::BLACK.gamma_multiply(0.35 * opacity);
    canvas.place(at, 1.0, Finish::Fleeting).turn(angle);
    canvas.spot(vec2(0.08, 0.0), vec2(0.14, 0.09), color);
    canvas.dot(vec2(-0.16, 0.0), 0.07, color);
}
