//! Small pictures for the game's interface. Each fills about one unit round the figure's origin.

use std::f32::consts::PI;

use cavelight_game::{Cover, Tool};
use egui::{Color32, Painter, Pos2, Vec2, vec2};

use super::{BONE, GOLD, INK, IRON, STEEL, WOOD, fittings, loot, nature, people};
use crate::art::{Canvas, Finish, color, hex, palette, shade, theme};

#[derive(Clone, Copy, PartialEq)]
pub enum Emblem {
    /// A life, or the place of one that is lost.
    Heart(bool),
    /// A gem, or its empty socket.
    Gem(bool),
    Key(usize),
    Crown,
    Stairs,
    Lantern(bool),
    Spore,
    Pick,
    Brazier,
    Map,
    Skull,
    Cover(Cover),
    Tool(Tool),
}

impl Emblem {
    /// Paints it about `size` points wide.
    pub fn paint(self, painter: &Painter, center: Pos2, size: f32) {
        let mut canvas = Canvas::new(1.0);
        canvas.place(center, size, Finish::Plain).outline = Some(INK);
        match self {
            Self::Heart(is_there) => heart(&mut canvas, is_there),
            Self::Gem(is_there) => loot::gem_shape(&mut canvas, Vec2::ZERO, 1.0, is_there),
            Self::Key(door) => loot::key_shape(&mut canvas, Vec2::ZERO, 1.1, door),
            Self::Crown => loot::crown_shape(&mut canvas, vec2(0.0, 0.4), 0.8),
            Self::Stairs => steps(&mut canvas),
            Self::Lantern(is_open) => {
                people::lantern(
                    canvas.place(center, 1.6 * size, Finish::Plain),
                    vec2(0.0, 0.05),
                    is_open,
                );
            }
            Self::Spore => nature::spore(&mut canvas, Vec2::ZERO, 0.33),
            Self::Pick => people::pick(&mut canvas, vec2(-0.35, 0.35), 1.0, 0.33),
            Self::Brazier => {
                canvas.place(center + vec2(0.0, 0.55 * size), 0.65 * size, Finish::Plain);
                fittings::brazier_shape(&mut canvas, true, 0.0);
            }
            Self::Map => map(&mut canvas),
            Self::Skull => skull(&mut canvas),
            Self::Cover(cover) => eye(&mut canvas, cover),
            Self::Tool(tool) => tool_shape(&mut canvas, tool),
        }
        painter.add(canvas.into_mesh());
    }
}

fn polygon(canvas: &mut Canvas, corners: &[(f32, f32)], color: Color32) {
    canvas.solid(&corners.iter().map(|&corner| Vec2::from(corner)).collect::<Vec<_>>(), color);
}

fn heart(canvas: &mut Canvas, is_there: bool) {
    let shape = |canvas: &mut Canvas, size: f32, color: Color32| {
        for side in [-0.24, 0.24] {
            canvas.dot(vec2(side, -0.16) * size, 0.28 * size, color);
        }
        canvas.patch(
            &[vec2(-0.46, 0.01), vec2(0.0, -0.16), vec2(0.46, 0.01), vec2(0.0, 0.5)]
                .map(|it| it * size),
            color,
        );
    };
    shape(canvas, 1.0, if is_there { color(palette::GUARD) } else { theme::MUTED });
    if !is_there {
        shape(canvas, 0.8, INK);
    }
}

fn steps(canvas: &mut Canvas) {
    for step in [0.0, 1.0, 2.0] {
        canvas.block(
            vec2(0.32 * step - 0.48, 0.3 * step - 0.42),
            vec2(0.32 * step - 0.16, 0.45),
            fittings::WAY_OUT,
        );
    }
}

fn map(canvas: &mut Canvas) {
    for (left, slant) in [(-0.48, 0.06), (-0.16, -0.06), (0.16, 0.06)] {
        let right = left + 0.32;
        let fold = [
            (left, slant - 0.36),
            (right, -slant - 0.36),
            (right, 0.36 - slant),
            (left, 0.36 + slant),
        ];
        polygon(canvas, &fold, shade(BONE, 0.9 + slant));
    }
    canvas.dot(vec2(0.28, -0.12), 0.09, color(palette::GUARD));
    canvas.line(vec2(-0.34, 0.2), vec2(0.14, -0.04), 0.05, WOOD);
}

fn skull(canvas: &mut Canvas) {
    canvas.block(vec2(-0.24, 0.1), vec2(0.24, 0.48), BONE);
    canvas.ball(vec2(0.0, -0.1), vec2(0.44, 0.38), BONE);
    for side in [-1.0, 1.0] {
        canvas.spot(vec2(0.18 * side, -0.04), vec2(0.12, 0.13), INK);
        canvas.line(vec2(0.08 * side, 0.34), vec2(0.08 * side, 0.5), 0.04, INK);
    }
    canvas.patch(&[vec2(0.0, 0.08), vec2(0.06, 0.2), vec2(-0.06, 0.2)], INK);
}

/// An eye that is open, half shut or shut.
fn eye(canvas: &mut Canvas, cover: Cover) {
    if matches!(cover, Cover::Still | Cover::Moss) {
        canvas.arc(vec2(0.0, -0.4), 0.58, [0.18 * PI, 0.82 * PI], 0.1, theme::TEXT);
        for lash in [0.3, 0.5, 0.7].map(|share| Vec2::angled(share * PI)) {
            canvas.line(
                vec2(0.0, -0.4) + lash * 0.58,
                vec2(0.0, -0.4) + lash * 0.8,
                0.08,
                theme::TEXT,
            );
        }
        return;
    }
    let top = if cover == Cover::Lit { -0.32 } else { -0.04 };
    polygon(
        canvas,
        &[(-0.55, 0.0), (-0.22, top), (0.22, top), (0.55, 0.0), (0.22, 0.3), (-0.22, 0.3)],
        Color32::WHITE,
    );
    canvas.dot(Vec2::ZERO, 0.19, INK);
}

fn tool_shape(canvas: &mut Canvas, tool: Tool) {
    const FELT: Color32 = hex(0x9890b8);
    const GLASS: Color32 = hex(0xa0e0f0);
    match tool {
        Tool::Boots => {
            canvas.ball(vec2(0.1, 0.26), vec2(0.4, 0.18), FELT);
            canvas.block(vec2(-0.3, -0.3), vec2(0.08, 0.3), FELT);
            canvas.block(vec2(-0.36, -0.45), vec2(0.14, -0.26), BONE);
        }
        Tool::Cloak => {
            polygon(canvas, &[(-0.16, -0.16), (0.16, -0.16), (0.45, 0.46), (-0.45, 0.46)], FELT);
            canvas.ball(vec2(0.0, -0.24), Vec2::splat(0.25), FELT);
            canvas.dot(vec2(0.0, -0.2), 0.14, INK);
        }
        Tool::Owl => {
            polygon(
                canvas,
                &[
                    (-0.45, -0.45),
                    (0.0, -0.26),
                    (0.45, -0.45),
                    (0.45, 0.2),
                    (0.0, 0.45),
                    (-0.45, 0.2),
                ],
                WOOD,
            );
            for side in [-0.2, 0.2] {
                canvas.ball(vec2(side, -0.04), Vec2::splat(0.16), GOLD);
                canvas.dot(vec2(side, -0.04), 0.08, INK);
            }
            canvas.taper(vec2(0.0, 0.12), vec2(0.0, 0.32), [0.14, 0.0], BONE);
        }
        Tool::Pouch => {
            nature::spore(canvas, vec2(0.0, -0.3), 0.16);
            canvas.ball(vec2(0.0, 0.16), vec2(0.38, 0.32), WOOD);
            canvas.rod(vec2(-0.22, -0.14), vec2(0.22, -0.14), 0.08, GOLD);
        }
        Tool::Sling => {
            for end in [vec2(-0.3, -0.42), vec2(0.3, -0.42), vec2(0.0, 0.48)] {
                canvas.rod(Vec2::ZERO, end, 0.13, WOOD);
            }
            canvas.arc(vec2(0.0, -0.55), 0.33, [0.15 * PI, 0.85 * PI], 0.06, BONE);
        }
        Tool::Horn => {
            polygon(
                canvas,
                &[(-0.48, 0.36), (-0.1, 0.08), (0.14, -0.36), (0.46, 0.08), (0.02, 0.34)],
                BONE,
            );
            canvas.rod(vec2(0.12, -0.4), vec2(0.48, 0.1), 0.1, GOLD);
        }
        Tool::Loupe => {
            canvas.rod(Vec2::splat(0.1), Vec2::splat(0.44), 0.13, IRON);
            canvas.ball(Vec2::splat(-0.12), Vec2::splat(0.34), STEEL);
            canvas.dot(Vec2::splat(-0.12), 0.26, GLASS);
            loot::gem_shape(canvas, Vec2::splat(-0.12), 0.32, true);
        }
        Tool::Chart => map(canvas),
    }
}
