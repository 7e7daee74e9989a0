//! The stages of cave generation that remove rock: widening, tunnels, and a final pass that enforces
//! the options' guarantees (passage width, connectivity and the least size of islands).
//!
//! The *body* is the square, as wide as the passage, that must get everywhere. A *place* is a cell
//! at which it can be put, and a *room* is a connected set of places at which it fits. Rock is dug
//! only by clearing what the body covers at a place. The passage is guaranteed once there is one
//! room, which covers the floor.
//!
//! *Pinned* cells are those that the user fixed as wall or floor. A *chamber* is a connected region
//! of floor, and *pockets* are the chambers other than the largest. A *nook* is a shallow recess that
//! the body cannot cover, and a *squeeze* is a gap that it cannot pass.

use super::join::Joiner;
use super::pins::{Pins, set_border};
use super::{CaveError, CaveOptions, Pockets, sizes};
use crate::grid::{Cell, Grid, GridError, filled};
use crate::rng::{Draws, Purpose};
use crate::terrain::{Body, Regions};

/// What the digging stages share. `narrows`, `tunnel` and `loops` hold more of its methods.
#[derive(Clone, Debug)]
pub(super) struct Digger {
    pub(super) body: Body,
    /// The places at which the body covers neither the border nor a pinned wall. Unless pockets are
    /// kept these are connected, so that a tunnel can always be found.
    pub(super) allowed: Grid,
    /// If walls are pinned, the rock that no allowed place covers.
    pub(super) bedrock: Option<Grid>,
    pub(super) draws: Draws,
    pub(super) joiner: Joiner,
}

impl Digger {
    /// Creates the digger, and fills any floor that pinned walls cut off from the body. Fails if that
    /// floor must be kept.
    pub(super) fn new(
        walls: &mut Grid,
        options: &CaveOptions,
        pins: &Pins,
        seed: u64,
    ) -> Result<Self, CaveError> {
        let body = Body(options.passage);
        let mut diggable = Grid::new(walls.width(), walls.height())?;
        diggable.fill(true);
        set_border(&mut diggable, false);
        if let Some(pinned) = &pins.walls {
            diggable.and_not(pinned)?;
        }
        let draws = Draws::new(seed, Purpose::Tunnels, 0);
        let mut digger = Self {
            body,
            allowed: body.places(diggable),
            bedrock: None,
            draws,
            joiner: Joiner::default(),
        };
        if pins.walls.is_some() {
            digger.confine(walls, options.pockets, pins)?;
        }
        Ok(digger)
    }

    /// Keeps the body to one side of the pinned walls, and fills the floor that it cannot reach.
    fn confine(
        &mut self,
        walls: &mut Grid,
        pockets: Pockets,
        pins: &Pins,
    ) -> Result<(), CaveError> {
        let standing = self.places(walls)?;
        if pockets != Pockets::Keep {
            self.allowed = self.best_side(walls, &standing, pins)?;
        }
        let bedrock = self.body.cover(self.allowed.try_clone()?).inverse()?;
        let mut lost = pins.floor.iter().flat_map(Grid::iter_set).find(|&cell| bedrock.has(cell));
        if lost.is_none() && pockets == Pockets::Tunnel {
            lost = standing.iter_set().find(|&place| !self.allowed.has(place));
        }
        if let Some(cell) = lost {
            return Err(self.cut_off(cell));
        }
        walls.or(&bedrock)?;
        self.bedrock = Some(bedrock);
        Ok(())
    }

    /// The connected part of the allowed places with the most pinned floor. Ties go to the most
    /// places at which the body is `standing` clear of rock, and then to the most floor.
    fn best_side(&self, walls: &Grid, standing: &Grid, pins: &Pins) -> Result<Grid, GridError> {
        let sides = Regions::of_set(self.allowed.try_clone()?)?;
        let floor = walls.inverse()?;
        let criteria = [pins.floor.as_ref(), Some(standing), Some(&floor)];
        let mut scores = filled(sides.count(), [0_u32; 3])?;
        for (rank, grid) in criteria.into_iter().enumerate() {
            let cells = grid.into_iter().flat_map(Grid::iter_set);
            for side in cells.filter_map(|cell| sides.at(cell)) {
                scores[side][rank] += 1;
            }
        }
        let best = (0..sides.count()).rev().max_by_key(|&side| scores[side]);
        sides.select(|side| Some(side) == best)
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

    /// Widens the floor, except for nooks, until the body can go wherever a 1×1 body can. Returns
    /// whether it dug.
    pub(super) fn widen(&mut self, walls: &mut Grid, pins: &Pins) -> Result<bool, GridError> {
        if self.body == Body(1) {
            return Ok(false);
        }
        let covered_more = self.cover_narrows(walls, pins)?;
        let mut along_floor = walls.inverse()?;
        along_floor.and(&self.allowed)?;
        let rooms = Regions::of_set(self.places(walls)?)?;
        let eased_squeezes = self.joiner.join(&rooms, along_floor, |path| {
            for &place in path {
                walls.set_rect(self.body.at(place), false);
            }
            Ok(())
        })?;
        Ok(covered_more || eased_squeezes)
    }

    /// Joins all the places at which the body fits. Returns whether it dug.
    pub(super) fn tunnel(&mut self, walls: &mut Grid) -> Result<bool, GridError> {
        let rooms = Regions::of_set(self.places(walls)?)?;
        let mut joiner = core::mem::take(&mut self.joiner);
        let dug = joiner.join(&rooms, self.allowed.try_clone()?, |path| {
            self.dig_winding(walls, path).map(drop)
        });
        self.joiner = joiner;
        dug
    }

    /// Makes every guarantee hold at once.
    ///
    /// Digging can leave a small island, and clearing an island can leave a new squeeze, so both
    /// repeat. The loop ends because rock is only ever removed. Nooks are filled last, which breaks
    /// no guarantee.
    pub(super) fn settle(
        &mut self,
        walls: &mut Grid,
        options: &CaveOptions,
        pins: &Pins,
    ) -> Result<(), CaveError> {
        let is_connected = options.pockets != Pockets::Keep;
        sizes::clear_islands(walls, options.min_island, self.bedrock.as_ref())?;
        loop {
            let mut dug = self.widen(walls, pins)?;
            if !dug && is_connected {
                dug = self.tunnel(walls)?;
            }
            let cleared = sizes::clear_islands(walls, options.min_island, self.bedrock.as_ref())?;
            if !dug && !cleared {
                break;
            }
        }
        let places = self.places(walls)?;
        *walls = self.body.cover(places.try_clone()?).inverse()?;
        if self.bedrock.is_some() {
            self.check_reach(walls, places, is_connected)?;
        }
        Ok(())
    }

    /// Fails if the body cannot reach all of a chamber. Pinned walls can leave a squeeze that can be
    /// neither widened nor bypassed.
    fn check_reach(&self, walls: &Grid, places: Grid, is_connected: bool) -> Result<(), CaveError> {
        let chambers = walls.regions()?;
        let rooms = Regions::of_set(places)?;
        // Each chamber must hold one room. A connected cave counts as one chamber.
        let mut room_of = filled(chambers.count(), None)?;
        for place in rooms.cells().iter_set() {
            let chamber = if is_connected { 0 } else { chambers.at(place).unwrap_or(0) };
            let room = rooms.at(place);
            if *room_of[chamber].get_or_insert(room) != room {
                return Err(self.cut_off(place));
            }
        }
        Ok(())
    }
}
