//! Two effects of light that sprites share: a soft glow and a glint. Sizes are in points.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Painter, Pos2, Vec2};

/// Light that is added to what lies under it. It has `strength` at its centre, and fades out at `radius`.
pub fn glow(painter: &Painter, center: Pos2, radius: f32, color: Color32, strength: f32) {
    const SPOKES: u32 = 20;
    /// Each ring's share of the radius, and of the strength.
    const RINGS: [(f32, f32); 5] = [(0.0, 1.0), (0.2, 0.72), (0.42, 0.3), (0.68, 0.08), (1.0, 0.0)];
    let color = color.gamma_multiply(strength);
    let mut mesh = Mesh::default();
    for (ring, (reach, brightness)) in (0..).zip(RINGS) {
        for spoke in 0..SPOKES {
            let at = center + Vec2::angled(TAU * spoke as f32 / SPOKES as f32) * radius * reach;
            mesh.colored_vertex(at, color.gamma_multiply(brightness).additive());
            if ring > 0 {
                // The quad between this spoke, the next, and the ring inside.
                let this = ring * SPOKES + spoke;
                let next = ring * SPOKES + (spoke + 1) % SPOKES;
                mesh.add_triangle(this, next, this - SPOKES);
                mesh.add_triangle(next, next - SPOKES, this - SPOKES);
            }
        }
    }
    painter.add(mesh);
}

/// A four-pointed glint: two thin diamonds that cross.
pub fn sparkle(painter: &Painter, center: Pos2, radius: f32) {
    const MIN_RADIUS: f32 = 0.5;
    const THINNESS: f32 = 0.13;
    const TIP_OPACITY: f32 = 0.25;
    if radius <= MIN_RADIUS {
        return;
    }
    for long in [Vec2::X * radius, Vec2::Y * radius] {
        let short = long.rot90() * THINNESS;
        let mut mesh = Mesh::default();
        mesh.colored_vertex(center, Color32::WHITE);
        for (index, tip) in (0..).zip([long, short, -long, -short]) {
            mesh.colored_vertex(center + tip, Color32::WHITE.gamma_multiply(TIP_OPACITY));
            mesh.add_triangle(0, 1 + index, 1 + (index + 1) % 4);
        }
        painter.add(mesh);
    }
}
