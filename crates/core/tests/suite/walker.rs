//! Tests `Walker`, pathfinding for a square body, against a plain breadth-first search. A *place* is
//! a cell at which the body fits.

use std::collections::{HashMap, VecDeque};

use cavelight_core::{Cell, Grid, TerrainError, Walker};

use crate::dice::Dice;

/// The cells that a body of this size covers at `place`.
pub fn square(place: Cell, size: u32) -> impl Iterator<Item = Cell> {
    let reach = move || (0..size as i32).map(move |n| n - (size as i32 - 1) / 2);
    reach().flat_map(move |dy| reach().map(move |dx| place.offset(dx, dy)))
}

/// The cells at which a body of this size covers no wall and stays on the grid.
pub fn places(walls: &Grid, size: u32) -> Grid {
    let fits = |place| square(place, size).all(|cell| walls.get(cell) == Some(false));
    Grid::from_fn(walls.width(), walls.height(), fits).unwrap()
}

/// The distance from each reachable place to the nearest source, by breadth-first search.
pub fn steps(places: &Grid, sources: &[Cell]) -> HashMap<Cell, u32> {
    let mut found = HashMap::new();
    let mut queue = sources.iter().map(|&cell| (cell, 0)).collect::<VecDeque<_>>();
    while let Some((cell, steps)) = queue.pop_front() {
        if places.get(cell) == Some(true) && !found.contains_key(&cell) {
            found.insert(cell, steps);
            queue.extend(cell.sides().map(|near| (near, steps + 1)));
        }
    }
    found
}

#[test]
fn places_distances_and_paths_match_a_plain_search() {
    let mut dice = Dice::new(11);
    for round in 0..400 {
        let width = if round % 4 == 0 { 64 * dice.int(1, 2) } else { dice.int(1, 140) };
        let size = dice.int(1, 5) as u32;
        let density = dice.real(0.0, 0.45) / f64::from(size * size);
        let walls =
            Grid::random(width as u32, dice.int(1, 14) as u32, density, dice.word()).unwrap();
        let walker = Walker::new(&walls, size).unwrap();
        let fits = places(&walls, size);
        assert_eq!(walker.places(), &fits);

        let mut anywhere = || Cell::new(dice.int(-1, width), dice.int(-1, walls.height() as i32));
        let sources = [anywhere(), anywhere(), anywhere()];
        let from = anywhere();
        let map = walker.distances(sources).unwrap();
        let expected = steps(&fits, &sources);
        for cell in walls.cells().flat_map(Cell::sides) {
            assert_eq!(map.get(cell), expected.get(&cell).copied());
        }
        let most = expected.values().max();
        assert_eq!(
            map.farthest(),
            walls.cells().find(|cell| most.is_some() && expected.get(cell) == most)
        );

        let path = walker.path(from, sources[0]).unwrap();
        let length = steps(&fits, &sources[..1]).get(&from).map(|&steps| steps as usize + 1);
        assert_eq!(path.as_ref().map(Vec::len), length);
        if let Some(path) = path {
            assert_eq!((path[0], path[path.len() - 1]), (from, sources[0]));
            assert!(
                path.windows(2)
                    .all(|two| two[0].sides().contains(&two[1]) && fits.get(two[1]) == Some(true))
            );
        }
    }
}

#[test]
fn a_path_crosses_open_floor_on_the_diagonal() {
    let path = Walker::new(&Grid::new(9, 9).unwrap(), 1).unwrap().path((0, 0), (8, 8)).unwrap();
    assert!(path.unwrap().iter().all(|cell| (cell.x - cell.y).abs() <= 1));
}

#[test]
fn the_largest_walker_fits_its_own_square() {
    let floor = Grid::new(32, 32).unwrap();
    assert_eq!(
        Walker::new(&floor, 32).unwrap().places().iter_set().collect::<Vec<_>>(),
        [Cell::new(15, 15)]
    );
    for size in [0, 33] {
        assert_eq!(Walker::new(&floor, size).unwrap_err(), TerrainError::Size(size));
    }
}
