//! Tests the tile-based field of view (symmetric shadowcasting, `Grid::field_of_view`): that it
//! matches brute-force ray marching, that sight is mutual, and that a range and a cone limit it
//! correctly.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use cavelight_core::{Cell, CellEye, CellView, Grid, Point};

use crate::dice::Dice;

/// The reference answer: marches many rays from the eye's centre, each until it hits a wall. A floor
/// cell is seen if a ray just beside the line to its centre reaches it, and a wall if any ray does.
fn seen_by_rays(walls: &Grid, eye: Cell) -> Grid {
    let mut seen = Grid::new(walls.width(), walls.height()).unwrap();
    let longer_side = walls.width().max(walls.height()) as i32;
    // Every slope from −1 to 1 at which a ray can pass a cell's centre or the middle of its edge.
    // Each is nudged to both sides, and tried in all four quadrants.
    let slopes = (1..=2 * longer_side).flat_map(|run| (-run..=run).map(move |rise| (rise, run)));
    for ((rise, run), nudge) in slopes.flat_map(|slope| [(slope, -1e-6), (slope, 1e-6)]) {
        for (ahead_x, ahead_y) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            // `depth` counts cells ahead, and `column` cells sideways. An eye in a wall or off the
            // grid sees nothing.
            for depth in (0..).take_while(|_| walls.get(eye) == Some(false)) {
                let column = (f64::from(depth * rise) / f64::from(run) + nudge).round() as i32;
                let cell = eye
                    .offset(ahead_x * depth - ahead_y * column, ahead_y * depth + ahead_x * column);
                let is_wall = walls.get(cell) != Some(false);
                // The second test is whether the ray is aimed exactly at this cell's centre.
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
        assert_eq!(view.grid(), Some(&seen_by_rays(&walls, eye)), "from {eye:?} in {walls:?}");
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
        let limited =
            walls.field_of_view(&CellEye::at(at).range(range as u32).cone(facing, width)).unwrap();
        for cell in walls.cells() {
            let offset_from_eye = cell.center() - at.center();
            let in_cone = Point::from_angle(facing).dot(offset_from_eye)
                >= offset_from_eye.length() * (width / 2.0).min(PI).cos();
            assert_eq!(
                limited.contains(cell),
                all.contains(cell) && in_cone && offset_from_eye.length() <= range.into()
            );
        }
    }
}

#[test]
fn a_cone_includes_its_edges() {
    // The cells seen from the middle of an empty 5×3 grid, drawn as `#`.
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
