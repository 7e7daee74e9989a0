use cavelight_core::{Eye, Hit, Rect, Scene, Solid, View, WallId};
use wasm_bindgen::prelude::*;

use crate::grid::{RawGrid, bytes_of};
use crate::{Result, flat_points};

#[wasm_bindgen]
pub struct RawScene(Scene);

#[wasm_bindgen]
impl RawScene {
    /// `bounds` is x, y, width and height, or empty. `rings` has two numbers for each ring: 1 if it starts a
    /// solid, and how many of `corners` are its.
    pub fn of(bounds: &[f64], walls: &[f64], rings: &[u32], mut corners: &[f64]) -> Result<Self> {
        let bounds = match *bounds {
            [x, y, width, height] => Rect::new(x, y, width, height),
            _ => {
                let points = [walls, corners].into_iter().flat_map(|flat| flat.as_chunks::<2>().0);
                Rect::around(points.map(|&point| point.into())).unwrap_or_default()
            }
        };
        let mut solids: Vec<Solid> = Vec::new();
        for &[is_first, length] in rings.as_chunks().0 {
            let ring = corners.split_off(..length as usize).unwrap_or_default();
            let ring = ring.as_chunks::<2>().0.iter().copied();
            let solid = match solids.pop_if(|_| is_first == 0) {
                Some(solid) => solid.ring(ring),
                None => Solid::new(ring),
            };
            solids.push(solid);
        }
        let walls = walls.as_chunks::<4>().0.iter().copied();
        Ok(Self(Scene::with_solids(bounds, walls, &solids)?))
    }

    pub fn from_grid(rock: &RawGrid) -> Result<Self> {
        Ok(Self(Scene::from_grid(&rock.0)?))
    }

    pub fn line_of_sight(&self, x: f64, y: f64, to_x: f64, to_y: f64) -> bool {
        self.0.line_of_sight((x, y), (to_x, to_y))
    }

    /// The point, the distance, the normal, and the wall or −1.
    pub fn ray_cast(&self, x: f64, y: f64, via_x: f64, via_y: f64) -> Option<Vec<f64>> {
        let Hit { point, distance, normal, wall, .. } = self.0.ray_cast((x, y), (via_x, via_y))?;
        let wall = wall.map_or(-1.0, |wall| wall.to_bits().into());
        Some(vec![point.x, point.y, distance, normal.x, normal.y, wall])
    }

    pub fn add_wall(&mut self, x1: f64, y1: f64, x2: f64, y2: f64) -> Result<u32> {
        Ok(self.0.add_wall([x1, y1, x2, y2])?.to_bits())
    }

    pub fn move_wall(&mut self, id: u32, x1: f64, y1: f64, x2: f64, y2: f64) -> Result<()> {
        Ok(self.0.move_wall(WallId::from_bits(id), [x1, y1, x2, y2])?)
    }

    pub fn set_open(&mut self, id: u32, open: bool) -> Result<()> {
        Ok(self.0.set_open(WallId::from_bits(id), open)?)
    }

    pub fn remove_wall(&mut self, id: u32) -> Result<()> {
        Ok(self.0.remove_wall(WallId::from_bits(id)).map(drop)?)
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

    #[expect(clippy::too_many_arguments, reason = "one for each option")]
    pub fn look(
        &mut self,
        scene: &RawScene,
        x: f64,
        y: f64,
        range: f64,
        facing: f64,
        fov: f64,
        tolerance: f64,
    ) -> Result<()> {
        let eye = Eye::at((x, y)).range(range).cone(facing, fov).tolerance(tolerance);
        Ok(scene.0.view_into(&eye, &mut self.0)?)
    }

    pub fn polygon(&self) -> Vec<f64> {
        flat_points(self.0.polygon())
    }

    pub fn triangles(&self) -> Vec<f32> {
        self.0.triangles().flatten().flat_map(|point| [point.x as f32, point.y as f32]).collect()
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
