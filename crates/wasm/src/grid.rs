use cavelight_core::{
    Autotile, Cell, CellEye, CellRect, CellView, Circle, DistanceMap, Grid, GridError, Walker,
};
use wasm_bindgen::prelude::*;

use crate::{Failure, Result, cells_of, check_count, flat_cells, flat_points, with_room};

#[wasm_bindgen]
pub struct RawGrid(pub(crate) Grid, CellView);

impl From<Grid> for RawGrid {
    fn from(grid: Grid) -> Self {
        Self(grid, CellView::default())
    }
}

fn area(grid: &Grid) -> usize {
    grid.width() as usize * grid.height() as usize
}

/// A byte for each cell, in row order.
pub fn bytes_of(grid: &Grid) -> Result<Vec<u8>> {
    /// Each bit of a byte goes to the top of a byte of its own, and then to the bottom.
    fn spread(bits: u8) -> [u8; 8] {
        let picked = (u64::from(bits) * 0x0101_0101_0101_0101) & 0x8040_2010_0804_0201;
        ((picked + 0x7f7f_7f7f_7f7f_7f7f) >> 7 & 0x0101_0101_0101_0101).to_le_bytes()
    }
    let mut bytes = with_room(area(grid))?;
    for row in grid.rows() {
        for (first, word) in (0..).step_by(64).zip(row) {
            let cells = word.to_le_bytes().map(spread);
            bytes.extend_from_slice(&cells.as_flattened()[..64.min(grid.width() as usize - first)]);
        }
    }
    Ok(bytes)
}

fn per_cell<T>(grid: &Grid, value: impl Fn(Cell) -> T) -> Result<Vec<T>> {
    let mut values = with_room(area(grid))?;
    values.extend(grid.cells().map(value));
    Ok(values)
}

#[wasm_bindgen]
impl RawGrid {
    /// `cells` is empty, or has a byte for each.
    pub fn of(width: u32, height: u32, cells: &[u8]) -> Result<Self> {
        let mut grid = Grid::new(width, height)?;
        for (cell, &byte) in grid.cells().zip(cells) {
            grid.set(cell, byte != 0);
        }
        Ok(grid.into())
    }

    pub fn parse(text: &str) -> Result<Self> {
        Ok(text.parse::<Grid>()?.into())
    }

    pub fn random(width: u32, height: u32, density: f64, seed: u64) -> Result<Self> {
        Ok(Grid::random(width, height, density, seed)?.into())
    }

    pub fn cropped(&self, x: i32, y: i32, width: u32, height: u32) -> Result<Self> {
        Ok(self.0.cropped((x, y, width, height))?.into())
    }

    pub fn width(&self) -> u32 {
        self.0.width()
    }

    pub fn height(&self) -> u32 {
        self.0.height()
    }

    pub fn get(&self, x: i32, y: i32) -> Option<bool> {
        self.0.get((x, y))
    }

    pub fn set(&mut self, x: i32, y: i32, value: bool) {
        self.0.set((x, y), value);
    }

    pub fn count(&self) -> u32 {
        self.0.count() as u32
    }

    pub fn cells(&self) -> Result<Vec<u8>> {
        bytes_of(&self.0)
    }

    /// Each cell's region, and then each region's size.
    pub fn regions(&self) -> Result<Vec<i32>> {
        let regions = self.0.regions()?;
        let mut values = with_room(area(&self.0) + regions.count())?;
        values
            .extend(self.0.cells().map(|cell| regions.at(cell).map_or(-1, |region| region as i32)));
        values.extend(regions.sizes().iter().map(|&size| size as i32));
        Ok(values)
    }

    /// For each outline: 1 if it is a hole, the number of its coordinates, and those.
    pub fn outlines(&self, smooth: bool) -> Result<Vec<f64>> {
        let mut values = Vec::new();
        for (count, outline) in (1..).zip(self.0.outlines()?) {
            check_count(count)?;
            let points = if smooth {
                flat_points(&outline.smoothed())
            } else {
                flat_points(outline.corners())
            };
            values.try_reserve(points.len() + 2).map_err(GridError::from)?;
            values
                .extend([outline.is_hole().into(), points.len() as f64].into_iter().chain(points));
        }
        Ok(values)
    }

    pub fn rectangles(&self) -> Result<Vec<i32>> {
        let mut values = Vec::new();
        for CellRect { x, y, width, height } in self.0.rectangles()? {
            check_count(values.len() / 4 + 1)?;
            values.extend([x, y, width as i32, height as i32]);
        }
        Ok(values)
    }

    pub fn autotile(&self, blob: bool) -> Result<Vec<i8>> {
        let kind = if blob { Autotile::Blob } else { Autotile::Sides };
        per_cell(&self.0, |cell| kind.index(&self.0, cell).map_or(-1, |index| index as i8))
    }

    /// The new centre, and 1 if it met rock.
    pub fn slide(&self, x: f64, y: f64, radius: f64, dx: f64, dy: f64) -> Result<Vec<f64>> {
        let mut circle = Circle::new((x, y), radius)?;
        let met = circle.slide(&self.0, (dx, dy))?;
        Ok(vec![circle.center().x, circle.center().y, met.into()])
    }

    pub fn look(&mut self, x: i32, y: i32, range: u32, facing: f64, fov: f64) -> Result<Vec<i32>> {
        self.0
            .field_of_view_into(&CellEye::at((x, y)).range(range).cone(facing, fov), &mut self.1)?;
        flat_cells(self.1.cells())
    }
}

#[wasm_bindgen]
pub struct RawWalker(Walker, DistanceMap);

#[wasm_bindgen]
impl RawWalker {
    pub fn of(walls: &RawGrid, size: u32) -> Result<Self> {
        Ok(Self(
            Walker::new(&walls.0, size).map_err(|error| Failure::from(error).range_error())?,
            DistanceMap::default(),
        ))
    }

    pub fn fits(&self, x: i32, y: i32) -> bool {
        self.0.places().get((x, y)) == Some(true)
    }

    pub fn distances(&mut self, sources: &[i32]) -> Result<Vec<i32>> {
        self.0.distances_into(cells_of(sources), &mut self.1)?;
        per_cell(self.0.places(), |cell| self.1.get(cell).map_or(-1, |steps| steps as i32))
    }

    pub fn path(&self, x: i32, y: i32, to_x: i32, to_y: i32) -> Result<Option<Vec<i32>>> {
        self.0.path((x, y), (to_x, to_y))?.as_deref().map(flat_cells).transpose()
    }
}
