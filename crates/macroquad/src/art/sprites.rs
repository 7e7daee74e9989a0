//! The things that stand on a board, as antialiased shapes. Sizes are in points.

use std::f32::consts::TAU;

use cavelight_io::Crystal;
use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::{color, palette, theme};

const WHITE: Color32 = Color32::WHITE;

fn fill(painter: &Painter, corners: &[Pos2], color: Color32) {
    painter.add(Shape::convex_polygon(corners.to_vec(), color, Stroke::NONE));
}

/// Light that is added to what lies under it, and fades out at `radius`.
pub fn glow(painter: &Painter, center: Pos2, radius: f32, color: Color32) {
    const SPOKES: u32 = 20;
    const RINGS: [(f32, f32); 5] = [(0.0, 1.0), (0.2, 0.72), (0.42, 0.3), (0.68, 0.08), (1.0, 0.0)];
    let mut mesh = Mesh::default();
    for (ring, (reach, strength)) in (0..).zip(RINGS) {
        for spoke in 0..SPOKES {
            let at = center + Vec2::angled(TAU * spoke as f32 / SPOKES as f32) * radius * reach;
            mesh.colored_vertex(at, color.gamma_multiply(strength).additive());
            if ring > 0 {
                let [a, b] = [spoke, (spoke + 1) % SPOKES].map(|spoke| ring * SPOKES + spoke);
                mesh.add_triangle(a, b, a - SPOKES);
                mesh.add_triangle(b, b - SPOKES, a - SPOKES);
            }
        }
    }
    painter.add(mesh);
}

/// A four-pointed glint.
fn sparkle(painter: &Painter, center: Pos2, radius: f32) {
    if radius > 0.5 {
        for long in [Vec2::X * radius, Vec2::Y * radius] {
            let short = long.rot90() * 0.13;
            let mut mesh = Mesh::default();
            mesh.colored_vertex(center, WHITE);
            for (i, tip) in (0..).zip([long, short, -long, -short]) {
                mesh.colored_vertex(center + tip, WHITE.gamma_multiply(0.25));
                mesh.add_triangle(0, 1 + i, 1 + (i + 1) % 4);
            }
            painter.add(mesh);
        }
    }
}

/// `scale` is the size of a cell, times how far the crystal has grown.
pub fn crystal(painter: &Painter, crystal: Crystal, root: Pos2, scale: f32, time: f32) {
    let pulse = 0.5 + 0.5 * (time * 2.4 + crystal.character * 40.0).sin();
    let bright = color(palette::CRYSTAL);
    let halo = bright.lerp_to_gamma(color(palette::CRYSTAL_DEEP), 0.55);
    glow(
        painter,
        root - Vec2::Y * scale * 0.7,
        scale * (3.4 + 0.7 * pulse),
        halo.gamma_multiply(0.4 + 0.25 * pulse),
    );
    painter.add(Shape::ellipse_filled(
        root,
        vec2(0.7, 0.24) * scale,
        color(palette::ROCK_FACE).gamma_multiply(0.7),
    ));
    let mut top = root;
    for shard in crystal.shards() {
        let [foot, left, tip, right] = shard.map(|p| root + vec2(p.x as f32, p.y as f32) * scale);
        fill(
            painter,
            &[foot, left, tip, right],
            color(palette::CRYSTAL_DEEP).lerp_to_gamma(bright, 0.3 * pulse),
        );
        fill(painter, &[foot, left, tip], bright);
        fill(
            painter,
            &[left, tip, foot.lerp(tip, 0.58)],
            bright.lerp_to_gamma(WHITE, 0.5 + 0.4 * pulse),
        );
        top = tip;
    }
    sparkle(painter, top, scale * 0.8 * pulse.powi(6));
}

/// A glowing disc, or a ring, that marks a place.
pub fn marker(
    painter: &Painter,
    center: Pos2,
    radius: f32,
    ink: Color32,
    is_ring: bool,
    time: f32,
) {
    let dark = color(palette::ROCK_FACE);
    glow(painter, center, radius * (3.6 + 0.4 * (time * 3.0).sin()), ink.gamma_multiply(0.45));
    painter.circle(center, radius * 0.8, ink, Stroke::new(radius * 0.2, dark));
    if is_ring {
        painter.circle_filled(center, radius * 0.42, dark);
    }
}

/// `lit` runs from 0, out of sight, to 1.
pub fn gem(painter: &Painter, center: Pos2, radius: f32, lit: f32, time: f32) {
    let at = |x: f32, y: f32| center + vec2(x, y) * radius;
    let shade = |bright: Color32, dim: f32| {
        color(palette::GEM_DIM).lerp_to_gamma(color(palette::WALL), dim).lerp_to_gamma(bright, lit)
    };
    let (bright, deep) = (color(palette::CRYSTAL), color(palette::CRYSTAL_DEEP));
    let glint = 0.5 + 0.5 * (time * 5.0).sin();
    glow(painter, center, radius * (2.8 + 0.5 * glint), deep.gamma_multiply(0.6 * lit));
    let outline = [at(0.0, -1.0), at(0.72, -0.2), at(0.0, 1.0), at(-0.72, -0.2)];
    painter.add(Shape::convex_polygon(
        outline.to_vec(),
        shade(bright, 0.1),
        Stroke::new(1.0, shade(deep, 0.2)),
    ));
    fill(
        painter,
        &[at(0.0, -0.05), outline[1], outline[2]],
        shade(deep.lerp_to_gamma(bright, 0.25), 0.0),
    );
    fill(
        painter,
        &[outline[3], outline[0], at(0.0, -0.05)],
        shade(bright.lerp_to_gamma(WHITE, 0.7), 0.3),
    );
    sparkle(painter, at(0.25, -0.55), radius * 1.3 * lit * glint);
}

pub fn guard(painter: &Painter, center: Pos2, radius: f32, heading: f32) {
    let ahead = Vec2::angled(heading) * radius;
    let outline = Stroke::new(radius * 0.2, WHITE);
    painter.circle_filled(
        center + Vec2::Y * radius * 0.25,
        radius * 1.3,
        Color32::from_black_alpha(60),
    );
    let nose = [
        center + ahead * 1.95,
        center + ahead * 0.6 - ahead.rot90() * 0.75,
        center + ahead * 0.6 + ahead.rot90() * 0.75,
    ];
    painter.add(Shape::convex_polygon(nose.to_vec(), color(palette::GUARD), outline));
    painter.circle(center, radius * 0.95, color(palette::GUARD), outline);
    for side in [-0.36, 0.36] {
        let eye = center + ahead * 0.38 + ahead.rot90() * side;
        painter.circle_filled(eye, radius * 0.25, WHITE);
        painter.circle_filled(eye + ahead * 0.08, radius * 0.13, color(palette::NIGHT));
    }
}

/// A wall seen from above: the rectangles that make it up, laid in courses of brick, and its outline.
pub fn wall(painter: &Painter, parts: &[Rect], outline: Vec<Pos2>, brick: f32, held: bool) {
    let face = color(palette::WALL);
    let mortar = Stroke::new(1.0, face.lerp_to_gamma(color(palette::NIGHT), 0.22));
    let origin = outline[0];
    for &part in parts {
        painter.rect_filled(part, 0.0, face);
        let lines =
            |from: f32, to: f32, step: f32| (from / step).floor() as i32..(to / step).ceil() as i32;
        for course in lines(part.top() - origin.y, part.bottom() - origin.y, brick / 2.0) {
            let top = origin.y + course as f32 * brick / 2.0;
            let rows = top.max(part.top())..=(top + brick / 2.0).min(part.bottom());
            painter.hline(part.x_range(), *rows.start(), mortar);
            let joints = lines(part.left() - origin.x, part.right() - origin.x, brick / 2.0);
            for joint in joints.filter(|joint| (joint + course) % 2 == 0) {
                painter.vline(
                    (origin.x + joint as f32 * brick / 2.0).max(part.left()),
                    rows.clone(),
                    mortar,
                );
            }
        }
    }
    let edge = if held { color(palette::CURSOR) } else { color(palette::WALL_EDGE) };
    painter.add(Shape::closed_line(outline, Stroke::new((brick * 0.08).max(1.2), edge)));
}

/// A frame round the cells that are being looked at.
pub fn cursor(painter: &Painter, rect: Rect) {
    let pen = Stroke::new((rect.width() / 18.0).max(1.5), color(palette::CURSOR));
    painter.rect_stroke(
        rect,
        pen.width * 2.0,
        Stroke::new(pen.width + 2.0, theme::SCRIM),
        StrokeKind::Middle,
    );
    painter.rect_stroke(rect, pen.width * 2.0, pen, StrokeKind::Middle);
    painter.rect_stroke(
        rect.shrink(rect.width() / 3.0),
        1.0,
        Stroke::new(1.0, pen.color),
        StrokeKind::Inside,
    );
}

/// The dividing line of a before-and-after wipe, with a grip and the names of its two sides.
pub fn wipe(painter: &Painter, board: Rect, x: f32, names: [&str; 2]) {
    const GRIP: f32 = 15.0;
    let middle = Pos2::new(x, board.center().y);
    painter.vline(x, board.y_range(), Stroke::new(2.0, theme::TEXT));
    painter.circle(middle, GRIP, theme::PANEL, Stroke::new(2.0, theme::TEXT));
    for (side, name) in [-1.0, 1.0].into_iter().zip(names) {
        let at = |x: f32, y: f32| middle + vec2(x * side, y * side) * GRIP;
        fill(painter, &[at(0.2, -0.35), at(0.65, 0.0), at(0.2, 0.35)], theme::TEXT);
        let text =
            painter.layout_no_wrap(name.into(), egui::FontId::proportional(13.0), theme::TEXT);
        let center = Pos2::new(x + side * (text.size().x / 2.0 + 16.0), board.top() + 20.0);
        let label = Rect::from_center_size(center, text.size());
        painter.rect_filled(label.expand2(vec2(8.0, 2.0)), theme::RADIUS, theme::SCRIM);
        painter.galley(label.min, text, theme::TEXT);
    }
}

pub fn lamp(painter: &Painter, center: Pos2, radius: f32, light: Color32) {
    painter.circle(
        center,
        radius,
        light.lerp_to_gamma(WHITE, 0.8),
        Stroke::new(radius * 0.5, light),
    );
}

/// A wall with no thickness.
pub fn fence(painter: &Painter, ends: [Pos2; 2], width: f32, color: Color32) {
    painter.line_segment(ends, Stroke::new(width, color));
    for end in ends {
        painter.circle_filled(end, width * 0.8, color);
    }
}

/// An open door is its two posts, with dashes between.
pub fn door(painter: &Painter, ends: [Pos2; 2], width: f32, open: bool) {
    let wood = color(palette::DOOR);
    if open {
        painter.extend(Shape::dashed_line(
            &ends,
            Stroke::new(width * 0.4, wood),
            width * 1.5,
            width * 1.5,
        ));
    } else {
        painter.line_segment(ends, Stroke::new(width * 1.6 + 2.0, color(palette::ROCK)));
        painter.line_segment(ends, Stroke::new(width * 1.6, wood));
    }
    for end in ends {
        painter.circle(end, width * 1.3, wood, Stroke::new(1.0, color(palette::ROCK)));
    }
}

/// Rock in whole cells: the rectangles that fill it, and the upright or level lines round it.
pub fn rock(
    painter: &Painter,
    runs: impl Iterator<Item = Rect>,
    edges: impl Iterator<Item = Rect>,
) {
    let mut mesh = Mesh::default();
    let shade = |share| color(palette::NIGHT).lerp_to_gamma(color(palette::WALL), share);
    runs.for_each(|run| mesh.add_colored_rect(run, shade(0.2)));
    edges.for_each(|edge| mesh.add_colored_rect(edge.expand(0.5), shade(0.85)));
    painter.add(mesh);
}

pub fn selection(painter: &Painter, rect: Rect) {
    let mark = color(palette::CURSOR);
    painter.rect(rect, 0.0, mark.gamma_multiply(0.12), Stroke::new(1.5, mark), StrokeKind::Outside);
}
