//! Tests that the outlines traced round a grid's set cells (*rock*), both exact and smoothed, enclose
//! the right cells, and that smoothed ones never meet.

use cavelight_core::{Grid, Segment};

use crate::dice::Dice;
use crate::rays::inside;

#[test]
fn outlines_enclose_exactly_the_rock() {
    let mut dice = Dice::new(10);
    for round in 0..400 {
        let grid = if round % 10 == 0 { dice.grid(140, 4) } else { dice.grid(9, 9) };
        let outlines: Vec<_> = grid.outlines().unwrap().collect();
        assert_eq!(grid.corner_count(), outlines.iter().map(|it| it.corners().len() as u64).sum());
        for cell in grid.cells() {
            let around = outlines.iter().filter(|outline| inside(outline.corners(), cell.center()));
            assert_eq!(
                around.map(|outline| if outline.is_hole() { -1 } else { 1 }).sum::<i32>(),
                grid.get(cell).unwrap().into()
            );
        }
        for outline in &outlines {
            let sides: Vec<_> = outline.sides().map(|Segment { a, b }| b - a).collect();
            assert!(
                sides
                    .windows(2)
                    .all(|two| two[0].dot(two[1]) == 0.0 && two[0].cross(two[1]) != 0.0)
            );
            assert_eq!(
                outline.sides().map(|side| side.a.cross(side.b)).sum::<f64>() < 0.0,
                outline.is_hole()
            );
        }
        // With a border of floor added, every floor region except the outer one is a hole.
        let mut framed = Grid::new(grid.width() + 2, grid.height() + 2).unwrap();
        framed.blit(&grid, (1, 1));
        assert_eq!(
            outlines.iter().filter(|outline| outline.is_hole()).count(),
            framed.regions().unwrap().count() - 1
        );
    }
}

#[test]
fn smoothed_outlines_never_meet_and_keep_each_cell_on_its_side() {
    let mut dice = Dice::new(17);
    for _ in 0..600 {
        let grid = dice.grid(12, 12);
        let rings: Vec<_> = grid
            .outlines()
            .unwrap()
            .map(|outline| (outline.smoothed(), outline.is_hole()))
            .collect();
        for cell in grid.cells() {
            let around = rings.iter().filter(|(ring, _)| inside(ring, cell.center()));
            let depth: i32 = around.map(|&(_, is_hole)| if is_hole { -1 } else { 1 }).sum();
            assert_eq!(depth, grid.get(cell).unwrap().into());
        }
        let sides: Vec<_> = rings.iter().flat_map(|(ring, _)| Segment::ring(ring)).collect();
        for (i, &p) in sides.iter().enumerate() {
            assert_eq!(sides.iter().filter(|q| q.a == p.a).count(), 1);
            for &q in sides[..i].iter().filter(|q| q.a != p.b && q.b != p.a) {
                let straddles = |s: Segment, t: Segment| {
                    (s.b - s.a).cross(t.a - s.a) * (s.b - s.a).cross(t.b - s.a) <= 0.0
                };
                assert!(
                    !(straddles(p, q) && straddles(q, p) && p.bounds().touches(q.bounds())),
                    "{grid:?}"
                );
            }
        }
    }
}

#[test]
fn a_smoothed_stair_is_nearly_a_slope() {
    let grid = Grid::from_fn(60, 20, |cell| cell.x < 3 * cell.y).unwrap();
    let ring = grid.outlines().unwrap().next().unwrap().smoothed();
    let slope: Vec<_> =
        ring.iter().filter(|point| (15.0..45.0).contains(&point.x) && point.y < 19.0).collect();
    assert!(
        !slope.is_empty() && slope.iter().all(|point| (point.y - point.x / 3.0 - 0.5).abs() < 0.15),
        "{slope:?}"
    );
}
