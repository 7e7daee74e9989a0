use cavelight_core::{
    Cave, CaveGenerator, CaveOptions, CellRect, EndlessCave, Pin, Pockets, Scatter, Spot,
};
use wasm_bindgen::prelude::*;

use crate::grid::{RawGrid, bytes_of};
use crate::{MOST_OBJECTS, Result, cells_of, flat_cells};

#[wasm_bindgen]
pub fn seed_from_text(text: &str) -> u64 {
    cavelight_core::seed_from_text(text)
}

#[wasm_bindgen]
pub struct RawOptions(CaveOptions);

#[wasm_bindgen]
impl RawOptions {
    /// What is `None` is as in the preset.
    #[expect(clippy::too_many_arguments, reason = "one for each option")]
    pub fn of(
        playable: bool,
        width: Option<u32>,
        height: Option<u32>,
        fill: Option<f64>,
        steps: Option<u32>,
        rule: Option<String>,
        pockets: Option<String>,
        passage: Option<u32>,
        min_chamber: Option<u32>,
        min_island: Option<u32>,
        loops: Option<f64>,
        min_floor: Option<f64>,
    ) -> Result<Self> {
        let mut options = if playable { CaveOptions::playable() } else { CaveOptions::classic() };
        let rule = rule.map(|text| text.parse()).transpose()?;
        let pockets = Pockets::ALL.iter().copied().find(|it| Some(it.name()) == pockets.as_deref());
        macro_rules! take {
            ($($field:ident)*) => { $(options.$field = $field.unwrap_or(options.$field);)* };
        }
        take!(width height fill steps rule pockets passage min_chamber min_island loops min_floor);
        Ok(Self(options))
    }

    pub fn pin(&mut self, wall: bool, x: i32, y: i32, width: u32, height: u32) {
        self.0.pins.push(Pin { area: CellRect { x, y, width, height }, wall });
    }

    pub fn pin_room(&mut self, room: &RawGrid, x: i32, y: i32) {
        self.0 = std::mem::take(&mut self.0).pin_room(&room.0, (x, y));
    }

    pub fn start(&self, seed: u64) -> Result<RawGenerator> {
        CaveGenerator::new(seed, &self.0).map(RawGenerator).map_err(Into::into)
    }

    pub fn start_from(&self, seed: u64, grid: &RawGrid) -> Result<RawGenerator> {
        let grid = grid.0.cropped((0, 0, grid.0.width(), grid.0.height()))?;
        CaveGenerator::from_grid(grid, seed, &self.0).map(RawGenerator).map_err(Into::into)
    }

    pub fn window(&self, seed: u64, x: i64, y: i64) -> Result<RawGrid> {
        Ok(EndlessCave::new(seed, &self.0)?.window(x, y, self.0.width, self.0.height)?.into())
    }
}

#[wasm_bindgen]
pub struct RawGenerator(CaveGenerator);

#[wasm_bindgen]
impl RawGenerator {
    pub fn advance(&mut self) -> Result<bool> {
        self.0.advance().map_err(Into::into)
    }

    pub fn stage(&self) -> String {
        self.0.stage().name().into()
    }

    /// The attempt, the width and the height.
    pub fn numbers(&self) -> Vec<u32> {
        vec![self.0.attempt(), self.0.walls().width(), self.0.walls().height()]
    }

    pub fn cells(&self) -> Result<Vec<u8>> {
        bytes_of(self.0.walls())
    }

    pub fn pockets(&self) -> Result<Option<Vec<u8>>> {
        self.0.pockets().map(bytes_of).transpose()
    }

    pub fn finish(self) -> Result<RawCave> {
        self.0.finish().map(RawCave).map_err(Into::into)
    }
}

#[wasm_bindgen]
pub struct RawCave(Cave);

#[wasm_bindgen]
impl RawCave {
    pub fn walls(&self) -> Result<RawGrid> {
        let walls = self.0.walls();
        Ok(walls.cropped((0, 0, walls.width(), walls.height()))?.into())
    }

    pub fn attempt(&self) -> u32 {
        self.0.attempt()
    }

    pub fn ends(&self) -> Result<Vec<i32>> {
        flat_cells(&self.0.ends()?)
    }

    #[expect(clippy::too_many_arguments, reason = "one for each option")]
    pub fn scatter(
        &self,
        seed: u64,
        count: u32,
        spacing: f64,
        min_distance: u32,
        max_distance: u32,
        spot: &str,
        avoid: &[i32],
    ) -> Result<Vec<i32>> {
        let spot = Spot::ALL.iter().copied().find(|it| it.name() == spot).unwrap_or_default();
        let scatter = Scatter::new(count.min(MOST_OBJECTS as u32 + 1))
            .spacing(spacing)
            .spot(spot)
            .avoid(cells_of(avoid));
        let scatter = scatter.min_distance(min_distance).max_distance(max_distance);
        flat_cells(&self.0.scatter(seed, &scatter)?)
    }
}
