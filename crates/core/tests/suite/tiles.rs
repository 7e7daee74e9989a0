//! Tests autotiling (choosing a tile from a cell's neighbours), and covering a grid's set cells
//! (*rock*) with collider rectangles.

use std::collections::HashSet;

use cavelight_core::{Autotile, Grid};

use crate::dice::Dice;

#[test]
fn every_neighbourhood_has_the_tile_of_its_sides_and_backed_corners() {
    const CLOCKWISE: [(i32, i32); 8] =
        [(1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0)];
    let mut sides = HashSet::new();
    let mut blobs = HashSet::new();
    for around in 0..256 {
        let is_rock = |bit: usize| around >> (bit % 8) & 1 != 0;
        let mut walls: Grid = "...\n.#.\n...".parse().unwrap();
        (0..8).for_each(|bit| {
            walls.set_rect((CLOCKWISE[bit].0, CLOCKWISE[bit].1, 1, 1), is_rock(bit));
        });
        let [side, blob] =
            [Autotile::Sides, Autotile::Blob].map(|kind| kind.index(&walls, (1, 1)).unwrap());
        assert_eq!(side, (0..4).filter(|side| is_rock(2 * side)).map(|side| 1 << side).sum::<u8>());
        // Even bits are sides. A corner counts only if both sides beside it are rock too.
        let counts =
            |&bit: &usize| is_rock(bit) && (bit % 2 == 0 || is_rock(bit - 1) && is_rock(bit + 1));
        assert_eq!(
            Autotile::Blob.masks()[usize::from(blob)],
            (0..8).filter(counts).map(|bit| 1 << bit).sum::<u8>()
        );
        sides.insert(side);
        blobs.insert(blob);
    }
    assert_eq!((sides.len(), blobs.len()), (16, 47));
}

#[test]
fn floor_has_no_tile_and_the_outside_is_rock() {
    let walls = "#.".parse().unwrap();
    assert_eq!(
        [0, 1, 2].map(|x| Autotile::Sides.index(&walls, (x, 0))),
        [Some(1 + 4 + 8), None, None]
    );
}

#[test]
fn rectangles_cover_each_cell_of_rock_once() {
    let mut dice = Dice::new(12);
    for _ in 0..300 {
        let rock = dice.grid(200, 8);
        let mut covered = Grid::new(rock.width(), rock.height()).unwrap();
        let mut area = 0;
        for rect in rock.rectangles().unwrap() {
            covered.set_rect(rect, true);
            area += u64::from(rect.width * rect.height);
        }
        assert_eq!((&covered, area), (&rock, rock.count()));
    }
    let frame: Grid = "#####\n#...#\n#...#\n#####".parse().unwrap();
    assert_eq!(frame.rectangles().unwrap().count(), 4);
}
