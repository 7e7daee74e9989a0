//! Tests `Grid::regions`, the connected components of the clear (floor) cells, against a plain flood
//! fill.

use std::collections::HashMap;

use cavelight_core::{Cell, Grid};

use crate::dice::Dice;

/// Each floor cell's region, and each region's size, by flood fill.
fn flood(walls: &Grid) -> (HashMap<Cell, usize>, Vec<u32>) {
    let mut labels = HashMap::new();
    let mut sizes = Vec::new();
    for start in walls.cells() {
        let mut stack = vec![start];
        let mut size = 0;
        while let Some(cell) = stack.pop() {
            if walls.get(cell) == Some(false) && !labels.contains_key(&cell) {
                labels.insert(cell, sizes.len());
                size += 1;
                stack.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| cell.offset(x, y)));
            }
        }
        sizes.extend((size > 0).then_some(size));
    }
    (labels, sizes)
}

#[test]
fn labels_match_a_flood_fill() {
    let mut dice = Dice::new(4);
    for _ in 0..300 {
        let walls = dice.grid(200, 24);
        let regions = walls.regions().unwrap();
        let (labels, sizes) = flood(&walls);
        assert_eq!(regions.sizes(), sizes);
        assert_eq!(regions.largest(), sizes.iter().position(|n| Some(n) == sizes.iter().max()));
        let odd = regions.select(|region| region % 2 == 1).unwrap();
        for cell in walls.cells() {
            assert_eq!(regions.at(cell), labels.get(&cell).copied());
            assert_eq!(odd.get(cell), Some(labels.get(&cell).is_some_and(|n| n % 2 == 1)));
        }
        assert_eq!(regions.at((-1, 0)), None);
    }
}
