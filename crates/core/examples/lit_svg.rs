//! A lit cave as SVG: `cargo run -p cavelight-core --example lit_svg > cave.svg`.

use cavelight_core::{Cave, CaveOptions, Eye, Point, Rect, Scatter, Scene, Segment, Solid, Spot};

const RANGE: f64 = 18.0;

/// A closed ring in SVG's path syntax.
fn path(ring: &[Point]) -> String {
    let points: Vec<_> = ring.iter().map(|at| format!("{:.2} {:.2}", at.x, at.y)).collect();
    format!("M{}Z", points.join("L"))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cave = Cave::generate(42, &CaveOptions::playable())?;
    let lamps = cave.scatter(1, &Scatter::new(4).spacing(22.0).spot(Spot::Open))?;

    // The light stops at the same smooth outlines that are drawn.
    let rings: Vec<_> = cave.walls().outlines()?.map(|outline| outline.smoothed()).collect();
    let mut rock = Solid::default();
    for ring in &rings {
        rock = rock.ring(ring.iter().copied());
    }
    let no_walls: [Segment; 0] = [];
    let scene = Scene::with_solids(Rect::new(0.0, 0.0, 72.0, 45.0), no_walls, &[rock])?;

    // The first ring runs round the outside.
    let floor: String = rings[1..].iter().map(|ring| path(ring)).collect();
    println!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 72 45" width="1152">"#);
    println!(r##"<rect width="72" height="45" fill="#2e2436"/>"##);
    println!(r##"<path d="{floor}" fill="#05060c" stroke="#8a7184" stroke-width=".1"/>"##);
    for (id, lamp) in lamps.into_iter().enumerate() {
        let Point { x, y } = lamp.center();
        let light = path(scene.view(&Eye::at((x, y)).range(RANGE))?.polygon());
        println!(
            r##"<radialGradient id="lamp{id}" gradientUnits="userSpaceOnUse" cx="{x}" cy="{y}" r="{RANGE}">
<stop stop-color="#fff3c4"/><stop offset="1" stop-color="#e8922a" stop-opacity="0"/></radialGradient>
<path d="{light}" fill="url(#lamp{id})"/>"##
        );
    }
    println!("</svg>");
    Ok(())
}
