use cavelight_core::{Grid, Outline, Regions, Segment};

use crate::dice::Dice;
use crate::rays::inside;

#[test]
fn outlines_enclose_exactly_the_rock() {
    let mut dice = Dice::new(10);
    for round in 0..400 {
        let grid = if round % 10 == 0 { dice.grid(140, 4) } else { dice.grid(9, 9) };
        let outlines: Vec<_> = Outline::all(&grid).unwrap().collect();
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
        // Each region of floor, but for the one that lies all round, is a hole.
        let mut framed = Grid::new(grid.width() + 2, grid.height() + 2).unwrap();
        framed.blit(&grid, (1, 1));
        assert_eq!(
            outlines.iter().filter(|outline| outline.is_hole()).count(),
            Regions::of(&framed).unwrap().count() - 1
        );
    }
}
