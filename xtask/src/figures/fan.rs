//! Draws the manual's SVG diagram of a visibility polygon, as a fan of triangles from the viewpoint.

use std::fmt::Write;

use anyhow::Result;
use cavelight_art::palette::{GUARD, LIGHT_MIDDLE, LIGHT_NEAR, NIGHT, WALL, WALL_EDGE};
use cavelight_core::{Eye, Point, Rect, Scene, Solid};

fn points(ring: &[Point]) -> String {
    ring.iter().map(|Point { x, y }| format!("{x:.1},{y:.1} ")).collect()
}

pub fn draw() -> Result<String> {
    let blocks =
        [(120.0, 40.0, 70.0, 60.0), (520.0, 150.0, 110.0, 50.0), (230.0, 195.0, 50.0, 60.0)];
    let blocks = blocks.map(|(x, y, width, height)| Rect::new(x, y, width, height).corners());
    let walls = [[480.0, 30.0, 600.0, 100.0], [500.0, 100.0, 590.0, 30.0]];
    let scene =
        Scene::with_solids(Rect::new(0.0, 0.0, 800.0, 280.0), walls, &blocks.map(Solid::new))?;
    let view = scene.view(&Eye::at((370.0, 130.0)))?;

    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 280"><rect width="800" height="280" fill="{NIGHT}"/>"#
    );
    let wedges = view.triangles().filter(|&[eye, a, b]| (a - eye).cross(b - eye) > 1e-6);
    for (wedge, color) in wedges.zip([LIGHT_NEAR, LIGHT_MIDDLE].iter().cycle()) {
        writeln!(svg, r#"<polygon points="{}" fill="{color}" stroke="{GUARD}"/>"#, points(&wedge))?;
    }
    let lines = walls.map(|[x1, y1, x2, y2]| points(&[Point::new(x1, y1), Point::new(x2, y2)]));
    for shape in blocks.map(|block| points(&block)).into_iter().chain(lines) {
        writeln!(
            svg,
            r#"<polygon points="{shape}" fill="{WALL}" stroke="{WALL_EDGE}" stroke-width="4"/>"#
        )?;
    }
    writeln!(
        svg,
        r#"<circle cx="{}" cy="{}" r="8" fill="{GUARD}"/></svg>"#,
        view.eye().x,
        view.eye().y
    )?;
    Ok(svg)
}
