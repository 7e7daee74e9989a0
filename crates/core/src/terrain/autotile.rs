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
pub enum Autotile {
    /// 16 tiles. The index is the sum of 1 for rock above, 2 to the right, 4 below and 8 to the left.
    Sides,
    /// 47 tiles, in the order of their masks. A corner counts only if both sides beside it are rock.
    Blob,
}

const SIDES: u8 = 0b0101_0101;
const CLOCKWISE: [(i32, i32); 8] =
    [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

impl Autotile {
    /// Each tile's mask, by index.
    #[must_use]
    pub const fn masks(self) -> &'static [u8] {
        match self {
            Self::Sides => &const { Self::Sides.list::<16>() },
            Self::Blob => &const { Self::Blob.list::<47>() },
        }
    }

    /// The tile for `cell`, or `None` on floor and off the grid.
    #[must_use]
    pub fn index(self, walls: &Grid, cell: impl Into<Cell>) -> Option<u8> {
        let cell = cell.into();
        walls.get(cell).filter(|&is_rock| is_rock)?;
        let is_rock = |&(dx, dy): &(i32, i32)| walls.get(cell.offset(dx, dy)).unwrap_or(true);
        let mask = CLOCKWISE.iter().rev().fold(0, |mask, step| mask << 1 | u8::from(is_rock(step)));
        self.masks().binary_search(&self.reduce(mask)).ok().map(|index| index as u8)
    }

    /// The bits of `mask` that matter.
    const fn reduce(self, mask: u8) -> u8 {
        match self {
            Self::Sides => mask & SIDES,
            Self::Blob => mask & (SIDES | mask.rotate_left(1) & mask.rotate_right(1)),
        }
    }

    const fn list<const COUNT: usize>(self) -> [u8; COUNT] {
        let (mut masks, mut found, mut mask) = ([0; COUNT], 0, 0_u8);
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
