//! The field of view in cells: its symmetry, range and cone.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use cavelight_core::{Cell, CellEye, CellView, Grid, Point};

use crate::dice::Dice;

/// Follows many thin rays from the eye's centre. A floor cell is seen if a ray just beside the
/// line to its centre reaches it, and a wall if any ray does.
fn naive(walls: &Grid, eye: Cell) -> Grid {
    let mut seen = Grid::new(walls.width(), walls.height()).unwrap();
    let most = walls.width().max(walls.height()) as i32;
    let slopes = (1..=2 * most).flat_map(|run| (-run..=run).map(move |rise| (rise, run)));
    for ((rise, run), nudge) in slopes.flat_map(|slope| [(slope, -1e-6), (slope, 1e-6)]) {
        for (ax, ay) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            for depth in (0..).take_while(|_| walls.get(eye) == Some(false)) {
                let column = (f64::from(depth * rise) / f64::from(run) + nudge).round() as i32;
                let cell = eye.offset(ax * depth - ay * column, ay * depth + ax * column);
                let is_wall = walls.get(cell) != Some(false);
                if is_wall || column * run == depth * rise {
                    seen.set(cell, true);
                }
                if is_wall {
                    break;
                }
            }
        }
    }
    seen
}

#[test]
fn it_matches_thin_rays_and_is_symmetric() {
    let mut dice = Dice::new(11);
    let mut view = CellView::default();
    for _ in 0..150 {
        let walls =
            Grid::random(dice.int(1, 12) as u32, 10, dice.real(0.0, 0.4), dice.word()).unwrap();
        let eye = Cell::new(dice.int(-1, walls.width() as i32), dice.int(0, 9));
        walls.field_of_view_into(&CellEye::at(eye), &mut view).unwrap();
        assert_eq!(view.grid(), Some(&naive(&walls, eye)), "from {eye:?} in {walls:?}");
        assert_eq!(view.cells().len() as u64, view.grid().unwrap().count());
        for other in walls
            .cells()
            .filter(|&cell| walls.get(cell) == Some(false) && walls.get(eye) == Some(false))
        {
            assert_eq!(
                walls.field_of_view(&CellEye::at(other)).unwrap().contains(eye),
                view.contains(other)
            );
        }
    }
}

#[test]
fn range_and_cone_only_take_cells_away() {
    let mut dice = Dice::new(12);
    for _ in 0..300 {
        let walls = Grid::random(15, 15, 0.15, dice.word()).unwrap();
        let at = Cell::new(7, 7);
        let range = dice.int(0, 9);
        let facing = dice.real(-9.0, 9.0);
        let width = dice.real(0.0, TAU + 0.5);
        let all = walls.field_of_view(&CellEye::at(at)).unwrap();
        let some =
            walls.field_of_view(&CellEye::at(at).range(range as u32).cone(facing, width)).unwrap();
        for cell in walls.cells() {
            let way = cell.center() - at.center();
            let in_cone =
                Point::from_angle(facing).dot(way) >= way.length() * (width / 2.0).min(PI).cos();
            assert_eq!(
                some.contains(cell),
                all.contains(cell) && in_cone && way.length() <= range.into()
            );
        }
    }
}

#[test]
fn a_cone_includes_its_edges() {
    let look = |facing, width| {
        Grid::new(5, 3)
            .unwrap()
            .field_of_view(&CellEye::at((2, 1)).cone(facing, width))
            .unwrap()
            .to_string()
    };
    assert_eq!(look(0.0, FRAC_PI_2), "...##\n..###\n...##\n");
    assert_eq!(look(FRAC_PI_2, PI), ".....\n#####\n#####\n");
    assert_eq!(look(-FRAC_PI_4, 0.0), "...#.\n..#..\n.....\n");
    assert_eq!(look(0.0, f64::NAN), ".....\n..#..\n.....\n");
}
