//! The plane as 64×64 tiles, of which only those near a change are stepped.
//!
//! Each tile has a block for even generations and one for odd. If nothing in or beside a tile
//! differs from two generations ago, its next state is the one that it holds already. So still
//! lifes and blinkers cost nothing.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Kernel;
use super::kernel::{Around, borders};
use crate::life::tree::{Block, Halt, Root, Tree};

pub(super) const TILE_WORK: u64 = 70;
/// The work to bring one tile from the tree, or to put it back.
pub(super) const TRANSFER_WORK: u64 = 600;
pub(super) const TILE_BYTES: usize = 2 * size_of::<Block>() + 128;
const OFFSETS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// Tile 0 stands for every tile that does not exist, and stays empty.
#[derive(Clone, Debug)]
pub(in crate::life) struct Tiles {
    /// This generation's blocks, then the last one's.
    phases: [Vec<Block>; 2],
    places: Vec<(i64, i64)>,
    around: Vec<Around>,
    by_place: BTreeMap<(i64, i64), u32>,
    /// One bit for each tile that must be stepped next.
    waking: Vec<u64>,
    awake: Vec<(u32, Option<u8>)>,
    /// Whether the last generation's blocks are still the blanks that they started as.
    is_new: bool,
    count_when_loaded: usize,
    cap: usize,
}

impl Tiles {
    pub(in crate::life) fn load(tree: &Tree, cap: usize, work: &mut u64) -> Result<Self, Halt> {
        if tree.block_count() > (cap / TILE_BYTES) as u128 {
            return Err(Halt::Full);
        }
        let (phases, places, around, by_place, waking, awake) = Default::default();
        let mut tiles = Self {
            phases,
            places,
            around,
            by_place,
            waking,
            awake,
            is_new: true,
            count_when_loaded: 0,
            cap,
        };
        tiles.push((0, 0))?;
        for (place, id) in tree.blocks() {
            let (tile, block) = (tiles.create(place)?, tree.block(tree.quarters(id)));
            tiles.phases[0][tile as usize] = block;
            let any = block.0.as_flattened().iter().fold(0, |all, row| all | row);
            tiles.awake.push((tile, borders(block.0[0][0], any, block.0[15][3])));
        }
        tiles.count_when_loaded = tiles.places.len();
        *work += tiles.transfer_work();
        Ok(tiles)
    }

    pub(in crate::life) fn save(&self, tree: &mut Tree) -> Result<Root, Halt> {
        let blocks = self
            .places
            .iter()
            .zip(&self.phases[0])
            .skip(1)
            .map(|(&place, block)| Ok((place, tree.add_block(block)?)));
        let mut blocks = blocks.collect::<Result<Vec<_>, Halt>>()?;
        blocks.retain(|&(_, id)| id != 0);
        tree.gather(&mut blocks)
    }

    pub(in crate::life) fn transfer_work(&self) -> u64 {
        self.places.len() as u64 * TRANSFER_WORK
    }

    pub(in crate::life) fn bytes(&self) -> usize {
        self.places.len() * TILE_BYTES
    }

    /// No tile is ever removed, so the trails of spaceships pile up. Saving and loading clears them.
    pub(in crate::life) fn is_overgrown(&self) -> bool {
        const SLACK: usize = 2048;
        self.places.len() > 3 * self.count_when_loaded + SLACK
    }

    /// Runs at least one generation, and then on until `generations` are done or `work` reaches
    /// `budget`. Counts them in `done`, which is right even after an error.
    pub(in crate::life) fn run(
        &mut self,
        kernel: &Kernel,
        generations: u64,
        done: &mut u64,
        work: &mut u64,
        budget: u64,
    ) -> Result<(), Halt> {
        for left in (0..generations).rev() {
            self.wake()?;
            let [now, next] = &mut self.phases;
            kernel.step(&mut self.awake, &self.around, now, next);
            self.phases.swap(0, 1);
            *work += TILE_WORK * (self.awake.len() as u64 + 1) + self.waking.len() as u64;
            *done += 1;
            if self.awake.is_empty() {
                self.phases.rotate_left(left as usize % 2);
                *done += left;
                break;
            }
            if core::mem::take(&mut self.is_new) {
                // The first generation did not come from the blanks, so a match with them means nothing.
                for (_, change) in &mut self.awake {
                    change.get_or_insert(0);
                }
            }
            if *work >= budget {
                break;
            }
        }
        Ok(())
    }

    /// Turns the last step's changes into the list of tiles for the next, creating any that are missing.
    fn wake(&mut self) -> Result<(), Halt> {
        for index in 0..self.awake.len() {
            let (tile, Some(mut sides)) = self.awake[index] else { continue };
            self.waking[tile as usize / 64] |= 1 << (tile % 64);
            while sides != 0 {
                let side = sides.trailing_zeros() as usize;
                sides &= sides - 1;
                let mut near = self.around[tile as usize][side];
                if near == 0 {
                    let ((x, y), (dx, dy)) = (self.places[tile as usize], OFFSETS[side]);
                    near = self.create((x + dx, y + dy))?;
                }
                self.waking[near as usize / 64] |= 1 << (near % 64);
            }
        }
        self.awake.clear();
        for (base, word) in (0..).step_by(64).zip(&mut self.waking) {
            while *word != 0 {
                self.awake.push((base + word.trailing_zeros(), None));
                *word &= *word - 1;
            }
        }
        Ok(())
    }

    #[cold]
    fn create(&mut self, place @ (x, y): (i64, i64)) -> Result<u32, Halt> {
        let tile = self.push(place)?;
        self.by_place.insert(place, tile);
        for (side, (dx, dy)) in OFFSETS.into_iter().enumerate() {
            if let Some(&near) = self.by_place.get(&(x + dx, y + dy)) {
                self.around[tile as usize][side] = near;
                self.around[near as usize][7 - side] = tile;
            }
        }
        Ok(tile)
    }

    fn push(&mut self, place: (i64, i64)) -> Result<u32, Halt> {
        if self.bytes() + TILE_BYTES > self.cap
            || self.phases.iter_mut().any(|phase| phase.try_reserve(1).is_err())
        {
            return Err(Halt::Full);
        }
        self.phases.iter_mut().for_each(|phase| phase.push(Block::default()));
        self.places.push(place);
        self.around.push([0; 8]);
        self.waking.resize(self.places.len().div_ceil(64), 0);
        Ok(self.places.len() as u32 - 1)
    }
}
