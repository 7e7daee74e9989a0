//! Where crystals grow in a cave, and the shape of each cluster. They are only decoration.

use cavelight_core::{Cell, Grid, Point};

use crate::noise::hash;

/// A cluster of crystals that grows from the rock above a floor cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Crystal {
    /// The floor cell.
    pub cell: Cell,
    /// A number from 0 to 1 that varies its size, lean and pulse.
    pub character: f32,
}

impl Crystal {
    /// Places crystals, well apart, on floor cells that have rock above them: up to 14 in 72×45 cells, and
    /// as densely in other sizes.
    #[must_use]
    pub fn scatter(walls: &Grid) -> Vec<Self> {
        const SPACING: i32 = 4;
        let most =
            (u64::from(walls.width()) * u64::from(walls.height()) * 14).div_ceil(72 * 45) as usize;
        let draw = |cell: Cell, salt| hash(cell.x as u32, cell.y as u32, salt);
        let under_rock = walls.iter_set().map(|rock| rock.offset(0, 1));
        let mut spots: Vec<_> = under_rock.filter(|&cell| walls.get(cell) == Some(false)).collect();
        spots.sort_by(|&a, &b| draw(a, 7).total_cmp(&draw(b, 7)));
        let mut crystals = Vec::new();
        let mut taken = walls.clone();
        for cell in spots {
            if crystals.len() == most {
                break;
            }
            if taken.get(cell) == Some(false) {
                let side = 2 * SPACING as u32 + 1;
                taken.set_rect((cell.x - SPACING, cell.y - SPACING, side, side), true);
                crystals.push(Self { cell, character: draw(cell, 8) });
            }
        }
        crystals
    }

    /// Where the cluster is rooted, in cells.
    #[must_use]
    pub fn root(self) -> Point {
        self.cell.center() + Point::new(0.0, 0.15)
    }

    /// Its shards from back to front, relative to [`Crystal::root`]. Each is its foot, left
    /// shoulder, tip and right shoulder.
    #[must_use]
    pub fn shards(self) -> [[Point; 4]; 3] {
        let character = f64::from(self.character);
        let size = 1.0 + 0.45 * character;
        let lean = (character * 17.0).fract() * 0.4 - 0.2;
        [(-0.72, 0.95), (0.66, 1.1), (0.0, 1.6)].map(|(tilt, length)| {
            let along =
                Point::from_angle(lean + tilt - std::f64::consts::FRAC_PI_2) * length * size;
            let across = Point::new(-along.y, along.x) * 0.19;
            [Point::default(), along * 0.62 - across, along, along * 0.62 + across]
        })
    }
}

#[cfg(test)]
mod tests {
    use cavelight_core::{Cave, CaveOptions};

    use super::*;

    #[test]
    fn crystals_grow_on_floor_under_rock() {
        for seed in 0..50 {
            let walls = Cave::generate(seed, &CaveOptions::classic()).unwrap().into_walls();
            let crystals = Crystal::scatter(&walls);
            assert!((1..=14).contains(&crystals.len()));
            for Crystal { cell, .. } in crystals {
                assert_eq!(
                    (walls.get(cell), walls.get(cell.offset(0, -1))),
                    (Some(false), Some(true))
                );
            }
        }
    }
}
