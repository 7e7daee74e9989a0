//! Snapshot tests that draw cave stages, Life generations and visible areas as ASCII art.
//! `cargo xtask snapshots` reviews a change to them.

use cavelight_core::{CaveGenerator, CaveOptions, Cell, Edges, Eye, Grid, Point, Scene};

use crate::life::board_with;
use crate::rays::inside;
use crate::sight_cases::courtyard;

fn draw(width: u32, height: u32, symbol: impl Fn(Cell) -> char) -> String {
    let row = |y| (0..width as i32).map(|x| symbol(Cell::new(x, y))).collect::<String>();
    (0..height as i32).map(row).collect::<Vec<_>>().join("\n")
}

#[test]
fn cave_stages() {
    let mut generator =
        CaveGenerator::new(7, &CaveOptions::classic().size(60, 18).steps(3)).unwrap();
    let mut stages = Vec::new();
    loop {
        let is_set = |grid: Option<&Grid>, cell| grid.and_then(|grid| grid.get(cell)) == Some(true);
        let picture = draw(60, 18, |cell| match () {
            () if is_set(generator.pockets(), cell) => 'x',
            () if is_set(Some(generator.walls()), cell) => '#',
            () => '.',
        });
        stages.push(format!("{:?}\n{picture}", generator.stage()));
        if !generator.advance().unwrap() {
            break;
        }
    }
    insta::assert_snapshot!(stages.join("\n\n"));
}

#[test]
fn life_generations() {
    let strips = [
        ("glider", (1, 1), Edges::Dead),
        ("glider", (7, 7), Edges::Wrap),
        ("R-pentomino", (4, 4), Edges::Dead),
    ]
    .map(|(name, at, edges)| {
        let mut board = board_with(name, at, edges);
        let mut rows = vec![String::new(); 10];
        for _ in 0..7 {
            for (row, line) in rows.iter_mut().zip(board.grid().to_string().lines()) {
                *row += &format!("  {line}");
            }
            board.step();
        }
        format!("{name}, {edges:?} edges\n{}", rows.join("\n"))
    });
    insta::assert_snapshot!(strips.join("\n\n"));
}

/// `@` is the eye, `#` a wall and `.` light.
fn lit_area(scene: &Scene, eye: &Eye) -> String {
    let view = scene.cast_rays(eye).unwrap();
    let squash = |point: Point| Point::new(point.x / 3.0, point.y / 6.0);
    draw(93, 29, |cell| {
        let point = Point::new(cell.center().x * 3.0, cell.center().y * 6.0);
        if Cell::containing(squash(eye.position())) == cell {
            '@'
        } else if scene
            .walls()
            .any(|(_, wall)| Cell::containing(squash(wall.nearest(point))) == cell)
        {
            '#'
        } else if inside(view.polygon(), point) {
            '.'
        } else {
            ' '
        }
    })
}

#[test]
fn lit_all_round() {
    insta::assert_snapshot!(lit_area(&courtyard(), &Eye::at((100.0, 70.0))));
}

#[test]
fn lit_in_a_cone() {
    let eye = Eye::at((215.0, 30.0)).cone(135_f64.to_radians(), 60_f64.to_radians());
    insta::assert_snapshot!(lit_area(&courtyard(), &eye));
}
