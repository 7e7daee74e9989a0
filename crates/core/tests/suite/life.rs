use cavelight_core::{Board, Cell, Edges, Grid, NamedPattern, Rule};

/// The named pattern at `at` on a 10×10 board.
pub fn board_with(name: &str, at: (i32, i32), edges: Edges) -> Board {
    let mut grid = Grid::new(10, 10).unwrap();
    grid.blit(&NamedPattern::find(name).unwrap().pattern().to_grid().unwrap(), at);
    Board::new(grid, Rule::LIFE, edges).unwrap()
}

fn after(mut board: Board, generations: u32) -> Grid {
    (0..generations).for_each(|_| board.step());
    board.into_grid()
}

#[test]
fn a_glider_moves_one_cell_down_and_right_in_four_generations() {
    let glider = |at| board_with("glider", at, Edges::Dead);
    assert_eq!(after(glider((1, 1)), 4), glider((2, 2)).into_grid());
}

#[test]
fn a_glider_circles_a_torus() {
    let board = board_with("glider", (1, 1), Edges::Wrap);
    assert_eq!(&after(board.clone(), 40), board.grid());
}

#[test]
fn a_block_stays_and_a_blinker_blinks() {
    let block = board_with("block", (0, 0), Edges::Dead);
    assert_eq!(&after(block.clone(), 1), block.grid());
    let blinker = board_with("blinker", (3, 4), Edges::Dead);
    assert!(after(blinker.clone(), 1).iter_set().eq((3..6).map(|y| Cell::new(4, y))));
    assert_eq!(&after(blinker.clone(), 2), blinker.grid());
}

#[test]
fn rules_parse_in_every_common_spelling() {
    for text in
        ["B36/S23", "b36s23", "23/36", "S23/B36", "s32b63", " B36 / S23 ", "B36_S23", "highlife"]
    {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), "B36/S23", "{text}");
    }
    assert_eq!("Conway's Life".parse(), Ok(Rule::LIFE));
    assert_eq!("day and night".parse::<Rule>().unwrap().to_string(), "B3678/S34678");
    assert_eq!("/2".parse::<Rule>().unwrap().to_string(), "B2/S");
    for (name, rule) in Rule::named() {
        assert_eq!((name.parse(), rule.to_string().parse()), (Ok(rule), Ok(rule)));
    }
}

#[test]
fn other_rule_families_are_refused_by_name() {
    for text in
        ["", "B9/S23", "B2-a/S12", "345/2/4", "B2/S34H", "B3/S23V", "WireWorld", "R5,C0,M1", "23"]
    {
        assert!(text.parse::<Rule>().unwrap_err().to_string().contains(&format!("{text:?}")));
    }
}
