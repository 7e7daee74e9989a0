//! The bindings for `Scene` and `View`. Walls and points come and go as flat arrays.
//!
//! The `Raw` types are wrapped by the package's TypeScript classes, which are its public API.

use cavelight_core::{Eye, Hit, Point, Rect, Scene, Segment, SightError, Solids, View, WallId};
use wasm_bindgen::prelude::*;

use crate::grid::{RawGrid, bytes_of};
use crate::{Failure, Result, flat_points, with_room};

/// The argument `name`, if it is a point that a scene can be asked about.
fn point(name: &'static str, x: f64, y: f64) -> Result<Point> {
    Scene::check_point((x, y)).map_err(|error| Failure::from(error).about(name).range_error())
}

/// The points of x, y, x, y and so on.
fn points_of(flat: &[f64]) -> impl Iterator<Item = Point> {
    flat.as_chunks().0.iter().map(|&point: &[f64; 2]| point.into())
}

#[wasm_bindgen]
pub struct RawScene(Scene);

#[wasm_bindgen]
impl RawScene {
    /// Refuses too many walls, before JavaScript spends time and memory on each.
    pub fn check_wall_count(count: f64) -> Result<()> {
        if count > Scene::MAX_WALLS as f64 {
            return Err(Failure::from(SightError::TooManyWalls).range_error());
        }
        Ok(())
    }

    /// `bounds` is x, y, width and height, or empty. `rings` has two numbers for each ring: 1 if it
    /// continues a solid, and how many of the numbers in `corners` are its.
    pub fn of(bounds: &[f64], walls: &[f64], rings: &[u32], mut corners: &[f64]) -> Result<Self> {
        let bounds = match *bounds {
            [x, y, width, height] => Rect::new(x, y, width, height),
            _ => Rect::around(points_of(walls).chain(points_of(corners))).unwrap_or_default(),
        };
        let mut solids = Solids::default();
        for &[continues, length] in rings.as_chunks().0 {
            let ring = corners.split_off(..length as usize).unwrap_or_default();
            solids.push_ring(points_of(ring), continues != 0)?;
        }
        let walls = walls.as_chunks::<4>().0.iter().copied();
        Ok(Self(Scene::with_solids(bounds, walls, solids.as_slice())?))
    }

    pub fn from_grid(rock: &RawGrid) -> Result<Self> {
        Ok(Self(Scene::from_grid(&rock.0)?))
    }

    pub fn line_of_sight(&self, x: f64, y: f64, to_x: f64, to_y: f64) -> Result<bool> {
        Ok(self.0.try_line_of_sight(point("from", x, y)?, point("to", to_x, to_y)?)?)
    }

    /// The point, the distance, the normal, and the wall or −1.
    pub fn ray_cast(&self, x: f64, y: f64, via_x: f64, via_y: f64) -> Result<Option<Vec<f64>>> {
        let hit = self.0.ray_cast(point("from", x, y)?, point("through", via_x, via_y)?);
        let Some(Hit { point, distance, normal, wall, .. }) = hit else { return Ok(None) };
        let wall = wall.map_or(-1.0, |wall| wall.to_bits().into());
        Ok(Some(vec![point.x, point.y, distance, normal.x, normal.y, wall]))
    }

    pub fn add_wall(&mut self, x1: f64, y1: f64, x2: f64, y2: f64) -> Result<u32> {
        let ends = Segment::new(point("wall", x1, y1)?, point("wall", x2, y2)?);
        Ok(self.0.add_wall(ends)?.to_bits())
    }

    pub fn move_wall(&mut self, id: u32, x1: f64, y1: f64, x2: f64, y2: f64) -> Result<()> {
        let ends = Segment::new(point("to", x1, y1)?, point("to", x2, y2)?);
        Ok(self.0.move_wall(WallId::from_bits(id), ends)?)
    }

    pub fn set_open(&mut self, id: u32, open: bool) -> Result<()> {
        Ok(self.0.set_open(WallId::from_bits(id), open)?)
    }

    pub fn remove_wall(&mut self, id: u32) -> Result<()> {
        self.0.remove_wall(WallId::from_bits(id))?;
        Ok(())
    }

    pub fn set_cell(&mut self, x: i32, y: i32, rock: bool) -> Result<()> {
        Ok(self.0.set_cell((x, y), rock)?)
    }
}

#[wasm_bindgen]
pub struct RawView(View);

#[wasm_bindgen]
impl RawView {
    pub fn empty() -> Self {
        Self(View::default())
    }

    /// Overwrites the view with what is seen from (`x`, `y`).
    #[expect(clippy::too_many_arguments, reason = "one for each option")]
    pub fn look(
        &mut self,
        scene: &RawScene,
        x: f64,
        y: f64,
        range: Option<f64>,
        facing: Option<f64>,
        fov: Option<f64>,
        tolerance: Option<f64>,
    ) -> Result<()> {
        let eye = Eye::at((x, y))
            .range(range.unwrap_or(Eye::DEFAULT_RANGE))
            .cone(facing.unwrap_or(Eye::DEFAULT_FACING), fov.unwrap_or(Eye::DEFAULT_FOV))
            .tolerance(tolerance.unwrap_or(Eye::DEFAULT_TOLERANCE));
        Ok(scene.0.view_into(&eye, &mut self.0)?)
    }

    pub fn polygon(&self) -> Result<Vec<f64>> {
        flat_points(self.0.polygon())
    }

    /// Six numbers for each.
    pub fn triangles(&self) -> Result<Vec<f32>> {
        // Each side of the polygon gives at most one.
        let mut triangles = with_room(self.0.polygon().len())?;
        triangles.extend(self.0.triangles().map(|corners| corners.map(Point::to_f32)));
        Ok(triangles.into_flattened().into_flattened())
    }

    pub fn area(&self) -> f64 {
        self.0.area()
    }

    pub fn contains(&self, x: f64, y: f64) -> bool {
        self.0.contains((x, y))
    }

    pub fn cells(&self, width: u32, height: u32) -> Result<Vec<u8>> {
        bytes_of(&self.0.cells(width, height)?)
    }
}
