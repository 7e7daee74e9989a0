//! Tests `Grid`: its operations on 64 cells at a time against cell-by-cell versions, and its
//! transforms, text format and errors.

use cavelight_core::{Cell, CellRect, Grid, GridError};

use crate::dice::Dice;

fn by_cell(like: &Grid, is_set: impl FnMut(Cell) -> bool) -> Grid {
    Grid::from_fn(like.width(), like.height(), is_set).unwrap()
}

#[test]
fn word_operations_match_cell_operations() {
    type Operation = (fn(&mut Grid, &Grid) -> Result<(), GridError>, fn(bool, bool) -> bool);
    let operations: [Operation; 4] = [
        (Grid::and, |a, b| a && b),
        (Grid::or, |a, b| a || b),
        (Grid::xor, |a, b| a != b),
        (Grid::and_not, |a, b| a && !b),
    ];
    let mut dice = Dice::new(1);
    for _ in 0..100 {
        let a = dice.grid(200, 5);
        let b = Grid::random(a.width(), a.height(), 0.5, dice.word()).unwrap();
        for (fast, slow) in operations {
            let mut result = a.clone();
            fast(&mut result, &b).unwrap();
            assert_eq!(result, by_cell(&a, |c| slow(a.get(c).unwrap(), b.get(c).unwrap())));
            assert!(fast(&mut result, &Grid::new(201, 5).unwrap()).is_err());
        }
        let mut inverse = a.clone();
        inverse.not();
        assert_eq!(inverse, by_cell(&a, |c| !a.get(c).unwrap()));
    }
}

#[test]
fn blit_and_stamp_clip_at_any_offset() {
    let mut dice = Dice::new(2);
    for round in 0..1500 {
        let (under, over) = (dice.grid(200, 6), dice.grid(200, 6));
        let far = [i32::MIN, i32::MAX][round % 2];
        let at = Cell::new(if round < 2 { far } else { dice.int(-200, 200) }, dice.int(-4, 4));
        let source = |c: Cell| over.get((c.x.saturating_sub(at.x), c.y - at.y));
        let mut blitted = under.clone();
        let mut stamped = under.clone();
        blitted.blit(&over, at);
        stamped.stamp(&over, at);
        assert_eq!(blitted, by_cell(&under, |c| source(c).or(under.get(c)).unwrap()));
        assert_eq!(stamped, by_cell(&under, |c| source(c) == Some(true) || under.get(c).unwrap()));
    }
}

#[test]
fn runs_rebuild_the_grid() {
    let mut dice = Dice::new(3);
    for _ in 0..500 {
        let grid = dice.grid(260, 4);
        let mut drawn = by_cell(&grid, |_| false);
        let mut erased = grid.clone();
        for y in 0..=grid.height() {
            let runs: Vec<_> = grid.runs(y).collect();
            assert!(runs.windows(2).all(|pair| pair[0].end < pair[1].start));
            for run in runs {
                let area = (run.start as i32, y as i32, run.end - run.start, 1);
                drawn.set_rect(area, true);
                erased.set_rect(area, false);
            }
        }
        assert_eq!((&drawn, erased.count()), (&grid, 0));
        assert!(grid.iter_set().eq(grid.cells().filter(|&c| grid.get(c).unwrap())));
        assert_eq!(grid.to_string().parse(), Ok(grid));
    }
}

#[test]
fn turning_and_flipping() {
    let grid: Grid = "###\n#..".parse().unwrap();
    assert_eq!(grid.turned().unwrap().to_string(), "##\n.#\n.#\n");
    assert_eq!(grid.flipped().unwrap().to_string(), "###\n..#\n");
}

#[test]
fn rectangles_are_set_and_cropped_within_the_grid() {
    let mut dice = Dice::new(8);
    for _ in 0..200 {
        let old = dice.grid(200, 7);
        let value = dice.int(0, 1) == 1;
        let area = CellRect::new(
            dice.int(-70, 200),
            dice.int(-3, 7),
            dice.int(1, 200) as u32,
            dice.int(1, 9) as u32,
        );
        let mut new = old.clone();
        let part = old.cropped(area).unwrap();
        new.set_rect(area, value);
        for cell in old.cells() {
            assert_eq!(
                new.get(cell),
                if area.contains(cell) { Some(value) } else { old.get(cell) }
            );
        }
        for cell in part.cells() {
            assert_eq!(part.get(cell), old.get(cell.offset(area.x, area.y)).or(Some(false)));
        }
    }
}

#[test]
fn text_is_read_as_people_save_it() {
    for text in ["\u{feff}#.\r\n.#\r\n", "#.\r.#\r", "\n\n  #. \n  .#\n\n"] {
        assert_eq!(text.parse::<Grid>().unwrap().to_string(), "#.\n.#\n");
    }
}

#[test]
fn errors_name_the_cause() {
    let message = |text: &str| text.parse::<Grid>().unwrap_err().to_string();
    assert_eq!(message("##\n #x"), "line 2, column 3: expected '#' or '.', found 'x'");
    assert_eq!(message("##\n###"), "line 2 has 3 cells but the first row has 2");
    assert!(message("").contains("0×0"));
    for (width, height) in [(0, 1), (65_537, 1), (65_536, 16_385), (u32::MAX, u32::MAX)] {
        assert!(Grid::new(width, height).unwrap_err().to_string().contains("65536"));
    }
    assert!(Grid::random(4, 4, f64::NAN, 0).unwrap_err().to_string().contains("0 to 1"));
}
