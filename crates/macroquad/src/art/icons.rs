//! The buttons' icons, as vector drawings, and the window's icon.

use egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2};
use macroquad::miniquad;

use super::palette::{CRYSTAL, CRYSTAL_DEEP, Rgb};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Icon {
    Play,
    Pause,
    Back,
    Forward,
    Die,
    Turn,
    Flip,
    Close,
}

/// As a share of an icon's size.
const LINE_WIDTH: f32 = 1.0 / 8.0;

impl Icon {
    pub fn paint(self, painter: &Painter, center: Pos2, size: f32, color: Color32) {
        // The shapes are drawn in a square from −1 to 1.
        let at = |[x, y]: [f32; 2]| center + Vec2::new(x, y) * size / 2.0;
        let points = |corners: &[[f32; 2]]| corners.iter().copied().map(at).collect::<Vec<_>>();
        let pen = Stroke::new(size * LINE_WIDTH, color);
        let fill = |corners: &[[f32; 2]]| {
            painter.add(Shape::convex_polygon(points(corners), color, Stroke::NONE));
        };
        let line = |corners: &[[f32; 2]]| {
            painter.line(points(corners), pen);
        };
        let bar =
            |left: f32, right: f32| fill(&[[left, -0.9], [right, -0.9], [right, 0.9], [left, 0.9]]);
        match self {
            Self::Play => fill(&[[-0.7, -1.0], [1.0, 0.0], [-0.7, 1.0]]),
            Self::Pause => {
                bar(-0.75, -0.2);
                bar(0.2, 0.75);
            }
            Self::Back => {
                bar(-0.9, -0.55);
                fill(&[[0.9, -0.9], [0.9, 0.9], [-0.5, 0.0]]);
            }
            Self::Forward => {
                bar(0.55, 0.9);
                fill(&[[-0.9, -0.9], [0.5, 0.0], [-0.9, 0.9]]);
            }
            Self::Die => {
                let face = egui::Rect::from_min_max(at([-1.15; 2]), at([1.15; 2]));
                let corner_radius = size / 4.0;
                let pip_radius = size / 9.0;
                painter.rect_stroke(face, corner_radius, pen, egui::StrokeKind::Middle);
                for pip in [-0.52, 0.0, 0.52] {
                    painter.circle_filled(at([pip; 2]), pip_radius, color);
                }
            }
            Self::Turn => {
                let arc: Vec<_> =
                    (1..=14).map(|step| Vec2::angled(step as f32 * 0.36).into()).collect();
                let arrowhead = [[0.45, -1.45], [1.15, -0.45], [-0.05, -0.35]];
                line(&arc);
                fill(&arrowhead);
            }
            Self::Flip => {
                fill(&[[-0.25, -1.0], [-0.25, 1.0], [-1.25, 1.0]]);
                painter
                    .add(Shape::closed_line(points(&[[0.3, -0.7], [1.1, 0.9], [0.3, 0.9]]), pen));
            }
            Self::Close => {
                line(&[[-0.8, -0.8], [0.8, 0.8]]);
                line(&[[0.8, -0.8], [-0.8, 0.8]]);
            }
        }
    }
}

/// A gem, at the three sizes that a window needs.
pub fn window_icon() -> miniquad::conf::Icon {
    miniquad::conf::Icon { small: gem_pixels(), medium: gem_pixels(), big: gem_pixels() }
}

/// A square RGBA image of a diamond, with a light half and a dark one.
fn gem_pixels<const BYTES: usize>() -> [u8; BYTES] {
    const HEIGHT_PER_WIDTH: f32 = 1.35;
    let side = (BYTES / 4).isqrt();
    let radius = side as f32 / 2.0;
    let mut pixels = [0; BYTES];
    for (index, pixel) in pixels.chunks_exact_mut(4).enumerate() {
        let x = (index % side) as f32 + 0.5 - radius;
        let y = (index / side) as f32 + 0.5 - radius;
        let Rgb([red, green, blue]) = if x < 0.0 { CRYSTAL } else { CRYSTAL_DEEP };
        let coverage = (radius - x.abs() * HEIGHT_PER_WIDTH - y.abs()).clamp(0.0, 1.0);
        pixel.copy_from_slice(&[red, green, blue, (coverage * 255.0) as u8]);
    }
    pixels
}
