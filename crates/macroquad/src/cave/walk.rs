//! A walk through the endless cave. Only a window round the walker exists at any time.

use cavelight_core::{Cell, Circle, EndlessCave, Grid, Point};
use cavelight_io::Recipe;

use crate::scene::TICK;
use crate::ui::Pointer;

/// The window has this many cells more than the view on each side.
const MARGIN: u32 = 8;
/// It moves when the walker is this far from its middle.
const LEASH: i32 = 4;
const RADIUS: f64 = 0.45;
/// Widths of the view a second.
const PACE: f64 = 0.2;

pub struct Walk {
    cave: EndlessCave,
    /// The window, and its top-left cell.
    pub walls: Grid,
    pub corner: (i64, i64),
    /// In the window's coordinates.
    body: Circle,
    /// The way that the keys point, and where the pointer is held, relative to the walker.
    pub keys: Point,
    held: Option<Point>,
}

fn moved((x, y): (i64, i64), by: Cell) -> (i64, i64) {
    (x.wrapping_add(by.x.into()), y.wrapping_add(by.y.into()))
}

impl Walk {
    /// Starts in the largest chamber, near the middle of the view whose top-left cell is `origin`.
    pub fn new(recipe: &Recipe, origin: (i64, i64)) -> Self {
        const FITS: &str = "the settings are in range";
        let cave = EndlessCave::new(recipe.seed, &recipe.options).expect(FITS);
        let ((width, height), corner) =
            (recipe.size(), moved(origin, Cell::new(-(MARGIN as i32), -(MARGIN as i32))));
        let walls =
            cave.window(corner.0, corner.1, width + 2 * MARGIN, height + 2 * MARGIN).expect(FITS);
        let (chambers, middle) = (walls.regions().expect(FITS), middle(&walls));
        let largest = chambers.largest();
        let floor = walls.cells().filter(|&cell| chambers.at(cell) == largest);
        let start =
            floor.min_by_key(|cell| (cell.x - middle.x).pow(2) + (cell.y - middle.y).pow(2));
        let body = Circle::new(start.unwrap_or(middle).center(), RADIUS).expect(FITS);
        let mut walk = Self { cave, walls, corner, body, keys: Point::default(), held: None };
        walk.follow();
        walk
    }

    pub fn place(&self) -> Point {
        self.body.center()
    }

    /// The walker's cell in the whole cave.
    pub fn cell(&self) -> (i64, i64) {
        moved(self.corner, Cell::containing(self.place()))
    }

    /// The top-left cell of the window without its margin.
    pub fn origin(&self) -> (i64, i64) {
        moved(self.corner, Cell::new(MARGIN as i32, MARGIN as i32))
    }

    pub fn point(&mut self, pointer: Pointer) {
        self.held = match pointer {
            Pointer::Press(at) | Pointer::Drag(at) => Some(at - self.place()),
            Pointer::Hover(_) | Pointer::Release => None,
        };
    }

    /// Returns whether the window has moved.
    pub fn tick(&mut self) -> bool {
        let way = self.held.unwrap_or(self.keys);
        let step = PACE * f64::from(self.walls.width() - 2 * MARGIN) * TICK;
        self.body.slide(&self.walls, way * (step / way.length().max(1.0))).is_ok() && self.follow()
    }

    fn follow(&mut self) -> bool {
        let (here, middle, (width, height)) =
            (Cell::containing(self.place()), middle(&self.walls), self.walls.size());
        let shift = here.offset(-middle.x, -middle.y);
        if shift.x.abs().max(shift.y.abs()) < LEASH {
            return false;
        }
        let (corner, place) =
            (moved(self.corner, shift), self.place() - (here.center() - middle.center()));
        if let (Ok(walls), Ok(body)) =
            (self.cave.window(corner.0, corner.1, width, height), Circle::new(place, RADIUS))
        {
            (self.walls, self.corner, self.body) = (walls, corner, body);
        }
        true
    }
}

fn middle(window: &Grid) -> Cell {
    Cell::new(window.width() as i32 / 2, window.height() as i32 / 2)
}
