//! Tests `Circle`, the round collision body: it slides along a grid's set cells (*rock*), and never
//! enters them.

use cavelight_core::{Cave, CaveOptions, Cell, CellRect, Circle, Grid, Point, Rect};

use crate::dice::Dice;

/// The distance from `point` to the nearest rock, capped at three cells.
fn clearance(walls: &Grid, point: Point) -> f64 {
    let near = crate::walker::square(Cell::containing(point), 7);
    let rock = near.filter(|&cell| walls.get(cell) != Some(false));
    rock.map(|cell| Rect::from(CellRect::from(cell)).clamp(point).distance(point))
        .fold(3.0, f64::min)
}

/// Asserts that a circle moved by `motion` ends at `to`. `rows` is the grid, with spaces between its
/// rows.
#[track_caller]
fn assert_slides(rows: &str, from: (f64, f64), radius: f64, motion: (f64, f64), to: (f64, f64)) {
    let mut circle = Circle::new(from, radius).unwrap();
    circle.slide(&rows.replace(' ', "\n").parse().unwrap(), motion).unwrap();
    assert!(circle.center().distance(to.into()) < 1e-6, "{circle:?}");
}

#[test]
fn it_slides_along_walls_and_stops_in_corners() {
    assert_slides("..... #####", (0.5, 0.5), 0.3, (3.0, 1.0), (3.5, 0.7));
    assert_slides("...#. #####", (0.5, 0.5), 0.3, (9.0, 9.0), (2.7, 0.7));
    assert_slides("##### ..... #####", (0.5, 1.5), 0.5, (4.0, -0.3), (4.5, 1.5));
    assert_slides(".#.", (0.5, 0.5), 0.001, (1e300, 0.0), (0.999, 0.5));
    assert_slides(".# #.", (0.5, 0.5), 0.1, (2.0, 2.0), (0.9, 0.9));
}

#[test]
fn from_partly_in_rock_it_can_leave_but_go_no_deeper() {
    assert_slides("#...", (1.1, 0.5), 0.4, (-1.0, 0.0), (1.1, 0.5));
    assert_slides("#...", (1.1, 0.5), 0.4, (1.0, 0.0), (2.1, 0.5));
    assert_slides("#...", (0.6, 0.5), 0.4, (1.0, 0.0), (1.6, 0.5));
}

#[test]
fn it_never_enters_rock_and_moves_freely_where_there_is_none() {
    let mut dice = Dice::new(13);
    let mut free = 0;
    let mut blocked = 0;
    for seed in 0..60 {
        let options = CaveOptions::classic().size(30, 20).fill(0.35).steps(seed as u32 % 3);
        let walls = Cave::generate(seed, &options.pockets(cavelight_core::Pockets::Keep))
            .unwrap()
            .into_walls();
        let regions = walls.regions().unwrap();
        let radius = [0.01, 0.3, 0.5, 0.9][seed as usize % 4];
        let Some(start) = walls.cells().find(|cell| clearance(&walls, cell.center()) >= radius)
        else {
            continue;
        };
        let mut circle = Circle::new(start.center(), radius).unwrap();
        for _ in 0..300 {
            let from = circle.center();
            let motion = Point::from_angle(dice.real(0.0, 7.0)) * dice.real(0.0, 2.0).powi(3);
            let met = circle.slide(&walls, motion).unwrap();
            let to = circle.center();
            assert!(
                clearance(&walls, to) >= radius - 1e-6
                    && from.distance(to) <= motion.length() + 1e-9
            );
            assert_eq!(regions.at(Cell::containing(to)), regions.at(start));
            let tightest = (1..=100)
                .map(|i| clearance(&walls, from + motion * (f64::from(i) / 100.0)))
                .fold(3.0, f64::min);
            if tightest > radius + 0.05 {
                assert!(!met && to.distance(from + motion) < 1e-9);
                free += 1;
            } else if tightest < radius - 1e-6 {
                assert!(met);
                blocked += 1;
            }
        }
    }
    assert!(free > 1000 && blocked > 1000, "{free} {blocked}");
}

#[test]
fn bad_numbers_are_named() {
    let error = |center, radius| Circle::new(center, radius).unwrap_err().to_string();
    assert_eq!(error((0.0, 0.0), 0.0), "radius is 0 but must be 0.001 to 32");
    assert!(error((f64::NAN, 0.0), 1.0).contains("(NaN, 0)"));
    let walls = Grid::new(3, 3).unwrap();
    assert!(Circle::new((1.0, 1.0), 0.5).unwrap().slide(&walls, (f64::INFINITY, 0.0)).is_err());
    assert!(Circle::new((1e300, -1e300), 0.5).unwrap().slide(&walls, (1e300, 1.0)).is_ok());
}
