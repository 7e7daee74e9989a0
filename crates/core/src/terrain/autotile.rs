//! Autotiling: chooses the tile for a set cell (*rock*) from its eight neighbours.

use super::TerrainError;
use crate::grid::{Cell, Grid};

/// A way to choose the tile for a cell of rock from the rock around it.
///
/// A *mask* has a bit for each neighbour that is rock, clockwise from above: 1 is above, 2 above
/// and to the right, 4 to the right, and so on to 128. Outside the grid counts as rock.
///
/// ```
/// use cavelight_core::Autotile;
///
/// let walls = "...\n.##\n.##".parse()?;
/// assert_eq!(Autotile::Sides.index(&walls, (1, 1)), Some(2 + 4));
/// let index = Autotile::Blob.index(&walls, (1, 1)).unwrap();
/// assert_eq!(Autotile::Blob.masks()[usize::from(index)], 4 + 8 + 16);
/// # Ok::<(), cavelight_core::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[doc(alias = "bitmask", alias = "Wang tiles", alias = "blob tileset")]
pub enum Autotile {
    /// 16 tiles. The index is the sum of 1 for rock above, 2 to the right, 4 below and 8 to the left.
    Sides,
    /// 47 tiles, in the order of their masks. A corner counts only if both sides beside it are rock.
    Blob,
}

/// The bits of a mask that are sides, not corners.
const SIDES: u8 = 0b0101_0101;
/// The step to the neighbour of each bit of a mask.
const CLOCKWISE: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

impl Autotile {
    /// Returns the kind that has this many tiles.
    ///
    /// # Errors
    /// If `tiles` is not 16 or 47.
    pub fn with_tile_count(tiles: u32) -> Result<Self, TerrainError> {
        let mut kinds = [Self::Sides, Self::Blob].into_iter();
        kinds.find(|kind| kind.masks().len() == tiles as usize).ok_or(TerrainError::Tiles(tiles))
    }

    /// Returns each tile's mask, by index.
    #[must_use]
    pub const fn masks(self) -> &'static [u8] {
        match self {
            Self::Sides => &const { Self::Sides.list::<16>() },
            Self::Blob => &const { Self::Blob.list::<47>() },
        }
    }

    /// Returns the tile for `cell`, or `None` on floor and off the grid.
    #[must_use]
    pub fn index(self, walls: &Grid, cell: impl Into<Cell>) -> Option<u8> {
        let cell = cell.into();
        if !walls.has(cell) {
            return None;
        }
        let mut mask = 0;
        for (bit, (dx, dy)) in CLOCKWISE.into_iter().enumerate() {
            let is_rock = walls.get(cell.offset(dx, dy)).unwrap_or(true);
            mask |= u8::from(is_rock) << bit;
        }
        let index = self.masks().binary_search(&self.reduce(mask)).ok()?;
        Some(index as u8)
    }

    /// The bits of `mask` that matter.
    const fn reduce(self, mask: u8) -> u8 {
        match self {
            Self::Sides => mask & SIDES,
            Self::Blob => mask & (SIDES | mask.rotate_left(1) & mask.rotate_right(1)),
        }
    }

    /// The masks that have only bits that matter, in order.
    const fn list<const COUNT: usize>(self) -> [u8; COUNT] {
        let mut masks = [0; COUNT];
        let mut found = 0;
        let mut mask = 0_u8;
        while found < COUNT {
            if self.reduce(mask) == mask {
                masks[found] = mask;
                found += 1;
            }
            mask = mask.wrapping_add(1);
        }
        masks
    }
}
