use cavelight_core::{Engine, Grid, NamedPattern, Pattern, Universe};
use wasm_bindgen::prelude::*;

use crate::Result;
use crate::grid::{RawGrid, bytes_of};

/// The names of the library's patterns, a line each.
#[wasm_bindgen]
pub fn pattern_names() -> String {
    NamedPattern::all().iter().map(NamedPattern::name).collect::<Vec<_>>().join("\n")
}

#[wasm_bindgen]
pub struct RawPattern(Pattern);

#[wasm_bindgen]
impl RawPattern {
    /// From a name in the library, or else a file. No bytes are no cells.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        const LONGEST_NAME: usize = 60;
        let is_name = |text: &&str| text.len() <= LONGEST_NAME && !text.contains(['#', '!', '\n']);
        Ok(Self(match str::from_utf8(bytes).ok().filter(is_name).and_then(NamedPattern::find) {
            _ if bytes.is_empty() => Pattern::default(),
            Some(entry) => entry.pattern(),
            None if bytes.len() <= LONGEST_NAME => Pattern::from_bytes(bytes).map_err(|error| {
                crate::Failure::new(
                    cavelight_core::ErrorKind::Invalid,
                    format!("the pattern is not in Universe.library(), and as a file {error}"),
                )
            })?,
            None => Pattern::from_bytes(bytes)?,
        }))
    }

    pub fn from_grid(grid: &RawGrid, rule: Option<String>) -> Result<Self> {
        let board = rule.map(|rule| Pattern::default().with_rule(&rule)).transpose()?;
        let (x, y) = board.map_or((0, 0), |board| board.topology().corner());
        Ok(Self(Pattern::from_grid(&grid.0, x, y)?))
    }

    pub fn start(
        &self,
        rule: Option<String>,
        engine: &str,
        memory: Option<usize>,
    ) -> Result<RawUniverse> {
        let ruled = rule.map(|rule| self.0.with_rule(&rule)).transpose()?;
        let mut life = Universe::new(ruled.as_ref().unwrap_or(&self.0))?;
        life.set_memory(memory.unwrap_or(Universe::DEFAULT_MEMORY));
        life.set_engine(
            Engine::ALL.iter().copied().find(|it| it.name() == engine).unwrap_or_default(),
        );
        Ok(RawUniverse(life))
    }
}

#[wasm_bindgen]
pub struct RawUniverse(Universe);

#[wasm_bindgen]
impl RawUniverse {
    pub fn rule(&self) -> String {
        format!("{}{}", self.0.rule(), self.0.topology())
    }

    pub fn generation(&self) -> u64 {
        self.0.generation()
    }

    pub fn population(&self) -> u128 {
        self.0.population()
    }

    pub fn bounds(&self) -> Option<Vec<i64>> {
        self.0.bounds().map(|area| vec![area.x, area.y, area.width as i64, area.height as i64])
    }

    pub fn advance(&mut self, generations: u64) -> Result<()> {
        Ok(self.0.advance(generations)?)
    }

    pub fn advance_within(&mut self, generations: u64, work: u64) -> Result<u64> {
        Ok(self.0.advance_within(generations, work)?)
    }

    pub fn get(&self, x: i64, y: i64) -> bool {
        self.0.get(x, y)
    }

    pub fn set(&mut self, x: i64, y: i64, alive: bool) -> Result<()> {
        Ok(self.0.set(x, y, alive)?)
    }

    pub fn stamp(&mut self, pattern: &RawPattern, dx: i64, dy: i64) -> Result<()> {
        Ok(self.0.stamp(&pattern.0, dx, dy)?)
    }

    pub fn window(&self, x: i64, y: i64, width: u32, height: u32, zoom: u32) -> Result<Vec<u8>> {
        let mut grid = Grid::new(width, height)?;
        self.0.window(x, y, zoom, &mut grid);
        bytes_of(&grid)
    }

    pub fn text(&self, format: &str) -> Result<String> {
        let write = match format {
            "rle" => Pattern::to_rle,
            "cells" => Pattern::to_plaintext,
            _ => Pattern::to_macrocell,
        };
        Ok(write(&self.0.to_pattern()?)?)
    }
}
