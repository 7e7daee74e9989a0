//! Tests that each built-in Life pattern has the period, displacement or lifespan that its entry claims.

use cavelight_core::{Behavior, Board, Edges, Grid, NamedPattern, Rule};

/// The pattern with `margin` dead cells all round, moved by `shift`.
fn placed(entry: &NamedPattern, margin: u64, shift: (i64, i64)) -> Grid {
    let cells = entry.pattern().to_grid().unwrap();
    let margin = margin as u32;
    let mut grid = Grid::new(cells.width() + 2 * margin, cells.height() + 2 * margin).unwrap();
    grid.blit(&cells, (margin as i32 + shift.0 as i32, margin as i32 + shift.1 as i32));
    grid
}

fn generations(start: Grid) -> impl Iterator<Item = Grid> {
    let mut board = Board::new(start, Rule::LIFE, Edges::Dead).unwrap();
    std::iter::repeat_with(move || {
        board.step();
        board.grid().clone()
    })
}

fn check_return(entry: &NamedPattern, period: u64, shift: (i64, i64)) {
    let expected = placed(entry, 20, shift);
    let found = generations(placed(entry, 20, (0, 0))).take(100).position(|grid| grid == expected);
    assert_eq!(found, Some(period as usize - 1), "{}", entry.name());
}

/// After each period the whole gun is back, beside one more glider.
fn check_gun(entry: &NamedPattern, period: u64) {
    let gun = placed(entry, 200, (0, 0));
    let returns =
        (1..=4 * period).zip(generations(gun.clone())).filter_map(|(generation, grid)| {
            let mut missing = gun.clone();
            missing.and_not(&grid).unwrap();
            (missing.count() == 0).then_some((generation, grid.count() - gun.count()))
        });
    let expected: Vec<_> = (1..=4).map(|n| (n * period, n * 5)).collect();
    assert_eq!(returns.collect::<Vec<_>>(), expected, "{}", entry.name());
}

/// Checks when a methuselah settles: from then on its population, gliders included, has period 1 or 2.
fn check_lifespan(entry: &NamedPattern, lifespan: u64) {
    let start = placed(entry, lifespan / 4 + 50, (0, 0));
    let first = lifespan as usize - 20;
    let mut board = Board::new(start, Rule::LIFE, Edges::Dead).unwrap();
    for _ in 0..first {
        board.step();
    }
    let counts: Vec<_> =
        generations(board.into_grid()).take(100).map(|grid| grid.count()).collect();
    let unsettled = counts.windows(3).rposition(|three| three[0] != three[2]).unwrap();
    assert_eq!((first + unsettled + 2) as u64, lifespan, "{}", entry.name());
}

#[test]
fn each_pattern_behaves_as_listed() {
    assert!(NamedPattern::all().len() >= 30);
    for entry in NamedPattern::all() {
        assert_eq!(NamedPattern::find(&entry.name().to_uppercase()), Some(entry));
        match entry.behavior() {
            Behavior::StillLife => check_return(entry, 1, (0, 0)),
            Behavior::Oscillator { period } => check_return(entry, period, (0, 0)),
            Behavior::Spaceship { period, dx, dy } => check_return(entry, period, (dx, dy)),
            Behavior::Gun { period } => check_gun(entry, period),
            Behavior::Methuselah { lifespan } => check_lifespan(entry, lifespan),
            other => panic!("{other:?} has no check"),
        }
    }
}
