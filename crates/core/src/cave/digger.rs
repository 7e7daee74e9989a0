//! The stages that dig.
//!
//! They all work with the *places* of the body that must get everywhere, and dig only by clearing
//! what it covers at a place. The passage is guaranteed once the places where it fits are
//! connected and cover the floor.

use super::join::Joiner;
use super::pins::{Pins, set_border};
use super::{CaveError, CaveOptions, Pockets, sizes};
use crate::grid::{Cell, Grid, GridError, filled};
use crate::rng::{Draws, Purpose};
use crate::terrain::{Body, Regions};

#[derive(Clone, Debug)]
pub(super) struct Digger {
    pub(super) body: Body,
    /// The places at which the body covers neither the border nor a pinned wall. Unless pockets are
    /// kept these are connected, so that a tunnel can always be found.
    pub(super) allowed: Grid,
    /// If walls are pinned, the rock that no allowed place covers.
    pub(super) bedrock: Option<Grid>,
    pub(super) draws: Draws,
    joiner: Joiner,
}

impl Digger {
    /// Fills the floor that pinned walls keep the body from, or refuses if that floor has to stay.
    pub(super) fn new(
        walls: &mut Grid,
        options: &CaveOptions,
        pins: &Pins,
        seed: u64,
    ) -> Result<Self, CaveError> {
        let body = Body(options.passage);
        let mut soft = Grid::new(walls.width(), walls.height())?;
        soft.fill(true);
        set_border(&mut soft, false);
        pins.walls.iter().try_for_each(|pinned| soft.and_not(pinned))?;
        let draws = Draws::new(seed, Purpose::Tunnels, 0);
        let mut digger = Self {
            body,
            allowed: body.places(soft),
            bedrock: None,
            draws,
            joiner: Joiner::default(),
        };
        if pins.walls.is_some() {
            digger.confine(walls, options.pockets, pins)?;
        }
        Ok(digger)
    }

    fn confine(
        &mut self,
        walls: &mut Grid,
        pockets: Pockets,
        pins: &Pins,
    ) -> Result<(), CaveError> {
        let standing = self.places(walls)?;
        if pockets != Pockets::Keep {
            // The side of the pinned walls with the most pinned floor, or else the most room.
            let sides = Regions::of_set(self.allowed.try_clone()?)?;
            let mut claims = filled(sides.count(), [0_u32; 3])?;
            for (rank, grid) in [pins.floor.as_ref(), Some(&standing), Some(&walls.inverse()?)]
                .into_iter()
                .enumerate()
            {
                let cells = grid.into_iter().flat_map(Grid::iter_set);
                cells.filter_map(|cell| sides.at(cell)).for_each(|side| claims[side][rank] += 1);
            }
            let best = (0..sides.count()).rev().max_by_key(|&side| claims[side]);
            self.allowed = sides.select(|side| Some(side) == best)?;
        }
        let bedrock = self.body.cover(self.allowed.try_clone()?).inverse()?;
        let pinned = pins.floor.iter().flat_map(Grid::iter_set).find(|&cell| bedrock.has(cell));
        let stranded = || {
            let mut places = standing.iter_set().filter(|_| pockets == Pockets::Tunnel);
            places.find(|&place| !self.allowed.has(place))
        };
        if let Some(cell) = pinned.or_else(stranded) {
            return Err(self.cut_off(cell));
        }
        walls.or(&bedrock)?;
        self.bedrock = Some(bedrock);
        Ok(())
    }

    fn cut_off(&self, cell: Cell) -> CaveError {
        CaveError::CutOff { cell, passage: self.body.0 }
    }

    /// The places at which the body fits now.
    pub(super) fn places(&self, walls: &Grid) -> Result<Grid, GridError> {
        Ok(self.body.places(walls.inverse()?))
    }

    pub(super) fn dig(&self, walls: &mut Grid, place: Cell) {
        walls.set_rect(self.body.at(place), false);
    }

    /// Widens the floor, but for its nooks, until the body can go wherever a point can.
    /// Returns whether it dug.
    pub(super) fn widen(&mut self, walls: &mut Grid, pins: &Pins) -> Result<bool, GridError> {
        if self.body == Body(1) {
            return Ok(false);
        }
        let covered_more = self.cover_narrows(walls, pins)?;
        let mut along_floor = walls.inverse()?;
        along_floor.and(&self.allowed)?;
        let rooms = Regions::of_set(self.places(walls)?)?;
        let eased_squeezes = self.joiner.join(&rooms, along_floor, |path| {
            path.iter().for_each(|&place| walls.set_rect(self.body.at(place), false));
        })?;
        Ok(covered_more || eased_squeezes)
    }

    /// Joins all the places at which the body fits. Returns whether it dug.
    pub(super) fn tunnel(&mut self, walls: &mut Grid) -> Result<bool, GridError> {
        let rooms = Regions::of_set(self.places(walls)?)?;
        let mut joiner = core::mem::take(&mut self.joiner);
        let dug =
            joiner.join(&rooms, self.allowed.try_clone()?, |path| drop(self.wind(walls, path)));
        self.joiner = joiner;
        dug
    }

    /// Makes every guarantee hold at once.
    ///
    /// Digging can leave a small island, and clearing that a new squeeze. But rock only ever goes,
    /// so this ends. What is then filled are nooks, which no guarantee rests on.
    pub(super) fn settle(
        &mut self,
        walls: &mut Grid,
        options: &CaveOptions,
        pins: &Pins,
    ) -> Result<(), CaveError> {
        let is_connected = options.pockets != Pockets::Keep;
        sizes::clear_islands(walls, options.min_island, self.bedrock.as_ref())?;
        while (self.widen(walls, pins)? || is_connected && self.tunnel(walls)?)
            | sizes::clear_islands(walls, options.min_island, self.bedrock.as_ref())?
        {}
        let places = self.places(walls)?;
        *walls = self.body.cover(places.try_clone()?).inverse()?;
        if self.bedrock.is_some() {
            self.check_reach(walls, places, is_connected)?;
        }
        Ok(())
    }

    /// Pinned walls can leave a squeeze that cannot be widened, and that nothing leads round.
    fn check_reach(&self, walls: &Grid, places: Grid, is_connected: bool) -> Result<(), CaveError> {
        let (chambers, rooms) = (walls.regions()?, Regions::of_set(places)?);
        let mut room_of = filled(chambers.count(), None)?;
        let is_apart = |&place: &Cell| {
            let chamber = chambers.at(place).filter(|_| !is_connected).unwrap_or(0);
            *room_of[chamber].get_or_insert(rooms.at(place)) != rooms.at(place)
        };
        let stranded = rooms.cells().iter_set().find(is_apart);
        stranded.map_or(Ok(()), |cell| Err(self.cut_off(cell)))
    }
}
