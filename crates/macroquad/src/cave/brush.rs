//! Painting pinned cells.

use cavelight_core::{CaveOptions, Cell, CellRect, Grid, Pin, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brush {
    Wall,
    Floor,
    Erase,
}

/// The brush is this many times narrower than the cave.
const NARROWNESS: u32 = 24;

impl Brush {
    pub fn paint(self, options: &mut CaveOptions, from: Point, to: Point) {
        let side = (options.width / NARROWNESS).max(options.passage);
        let dabs = (from.distance(to).ceil() as u32).clamp(1, 2 * options.width);
        let area = |dab: u32| {
            let Cell { x, y } = Cell::containing(from.lerp(to, f64::from(dab) / f64::from(dabs)));
            CellRect::new(x - (side as i32 - 1) / 2, y - (side as i32 - 1) / 2, side, side)
        };
        repin(options, |layer, wall| {
            let is_ours = self == if wall { Self::Wall } else { Self::Floor };
            (0..=dabs).for_each(|dab| layer.set_rect(area(dab), is_ours));
        });
    }
}

/// Drops what is pinned on the border or beyond it.
pub fn clip_pins(options: &mut CaveOptions) {
    if !options.pins.is_empty() {
        repin(options, |_, _| {});
    }
}

/// Draws the pinned walls and then the pinned floor, has `edit` change each, and lists them anew.
fn repin(options: &mut CaveOptions, edit: impl Fn(&mut Grid, bool)) {
    let (width, height) = (options.width, options.height);
    let layer =
        |wall: bool| {
            let mut layer = Grid::new(width, height).ok()?;
            options.pins.iter().for_each(|pin| layer.set_rect(pin.area, pin.wall == wall));
            edit(&mut layer, wall);
            let areas = layer.cropped((1, 1, width - 2, height - 2)).ok()?.rectangles().ok()?;
            Some(areas.map(move |area| Pin {
                area: CellRect { x: area.x + 1, y: area.y + 1, ..area },
                wall,
            }))
        };
    options.pins = [true, false].into_iter().filter_map(layer).flatten().collect();
}
