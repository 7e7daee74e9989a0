//! Fixtures for the visibility tests: small scenes with known visible areas, and a courtyard.

use cavelight_core::{Eye, Point, Rect, Scene, Segment};

/// Walls in a walled 10×10 room, an eye, and the exact area that it sees.
pub struct Case {
    pub name: &'static str,
    eye: [i32; 2],
    pub area: f64,
    walls: &'static [[i32; 4]],
}

impl Case {
    pub fn scene(&self) -> Scene {
        let room = Rect::new(0.0, 0.0, 10.0, 10.0);
        let walls = self.walls.iter().map(|wall| Segment::from(wall.map(f64::from)));
        Scene::new(room, room.sides().into_iter().chain(walls)).unwrap()
    }

    pub fn eye(&self) -> Eye {
        Eye::at(self.eye.map(f64::from))
    }
}

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    Case { name: "overlapping boxes", eye: [3, 1], area: 41.8, walls: &[[2, 4, 6, 4], [6, 4, 6, 7], [6, 7, 2, 7], [2, 7, 2, 4], [5, 3, 8, 3], [8, 3, 8, 6], [8, 6, 5, 6], [5, 6, 5, 3]] },
    Case { name: "wall crosses border", eye: [5, 1], area: 86.0, walls: &[[6, 4, 14, 8]] },
    Case { name: "wall seen edge on", eye: [2, 2], area: 100.0, walls: &[[4, 4, 7, 7]] },
    Case { name: "vertical ray", eye: [5, 2], area: 248.0 / 3.0, walls: &[[5, 6, 8, 6]] },
    Case { name: "eye on room corner", eye: [0, 0], area: 56.0, walls: &[[4, 2, 2, 4]] },
    Case { name: "diagonal pinch", eye: [2, 2], area: 25.0, walls: &[[0, 5, 5, 5], [5, 5, 5, 10], [5, 10, 0, 10], [0, 10, 0, 5], [5, 0, 10, 0], [10, 0, 10, 5], [10, 5, 5, 5], [5, 5, 5, 0]] },
    Case { name: "cone by two walls", eye: [5, 2], area: 65.0, walls: &[[5, 1, -2, 8], [5, 1, 12, 8]] },
    Case { name: "t junction and zero length", eye: [3, 2], area: 65.6, walls: &[[2, 6, 8, 6], [5, 6, 5, 4], [7, 3, 7, 3]] },
];

/// The rectangular obstacles of the courtyard.
pub const BLOCKS: [Rect; 6] = [
    Rect::new(52.0, 34.0, 26.0, 26.0),
    Rect::new(150.0, 26.0, 16.0, 52.0),
    Rect::new(200.0, 104.0, 40.0, 16.0),
    Rect::new(96.0, 112.0, 18.0, 36.0),
    Rect::new(230.0, 40.0, 20.0, 20.0),
    Rect::new(36.0, 118.0, 22.0, 14.0),
];

/// A walled yard with six blocks and an L-shaped obstacle: 34 walls, every endpoint shared by two.
pub fn courtyard() -> Scene {
    let border = Rect::new(6.0, 6.0, 268.0, 163.0);
    let ell = [(120, 80), (180, 80), (180, 86), (126, 86), (126, 104), (120, 104)];
    let ell = ell.map(|(x, y)| Point::new(x.into(), y.into()));
    let boxes = BLOCKS.into_iter().chain([border]).flat_map(Rect::sides);
    Scene::new(border, boxes.chain(Segment::ring(&ell))).unwrap()
}
