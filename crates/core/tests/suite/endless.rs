//! Tests the endless (infinite) cave: any window on it equals its noise after smoothing, overlapping
//! windows agree, and pins (cells fixed as wall or floor) hold.

use cavelight_core::{Board, CaveOptions, Edges, EndlessCave};

use crate::dice::Dice;

#[test]
fn a_window_is_its_noise_smoothed_however_it_is_cut() {
    let mut dice = Dice::new(14);
    for round in 0..200 {
        let rule =
            ["B5678/S45678", "B4678/S35678", "B3/S23", "B0123/S45"][round % 4].parse().unwrap();
        let seed = dice.word();
        let steps = dice.int(0, 9);
        let options = CaveOptions::classic().fill(dice.real(0.3, 0.6)).rule(rule);
        let mut near = || {
            [0, i64::MAX, i64::MIN, 1 << 32][dice.int(0, 3) as usize]
                .wrapping_add(dice.int(-90, 30).into())
        };
        let (x, y) = (near(), near());
        let (width, height) = (dice.int(1, 140) as u32, dice.int(1, 30) as u32);
        let window = EndlessCave::new(seed, &options.clone().steps(steps as u32))
            .unwrap()
            .window(x, y, width, height);

        let noise = EndlessCave::new(seed, &options.steps(0)).unwrap();
        let noise =
            noise.window(x.wrapping_sub(20), y.wrapping_sub(20), width + 40, height + 40).unwrap();
        let mut board = Board::new(noise, rule, Edges::Dead).unwrap();
        (0..steps).for_each(|_| board.step());
        assert_eq!(window, board.grid().cropped((20, 20, width, height)));
    }
}

#[test]
fn the_longest_windows_have_no_seam() {
    let cave = EndlessCave::new(1, &CaveOptions::classic()).unwrap();
    assert_eq!(
        cave.window(-7, 0, 65_536, 9).unwrap().cropped((4000, 0, 200, 9)),
        cave.window(3993, 0, 200, 9)
    );
    assert_eq!(
        cave.window(0, -7, 9, 65_536).unwrap().cropped((0, 4000, 9, 200)),
        cave.window(0, 3993, 9, 200)
    );
}

#[test]
fn its_noise_has_the_fill_and_does_not_repeat() {
    let cave = EndlessCave::new(0, &CaveOptions::classic().steps(0)).unwrap();
    let window = cave.window(-512, -512, 1024, 1024).unwrap();
    assert!((window.count() as f64 / 1024.0 / 1024.0 - 0.47).abs() < 0.002);
    let words: std::collections::HashSet<_> = window.rows().flatten().collect();
    assert_eq!(words.len(), 1024 * 16);
}

#[test]
fn pins_hold_in_every_window() {
    let options = CaveOptions::classic().pin_wall((-5, -5, 10, 10)).pin_floor((-4, -4, 8, 8));
    let cave = EndlessCave::new(3, &options).unwrap();
    let whole = cave.window(-30, -30, 60, 60).unwrap();
    assert_eq!(whole.cropped((25, 25, 10, 10)).unwrap().count(), 36);
    assert_eq!(whole.cropped((36, 20, 20, 20)), cave.window(6, -10, 20, 20));
}
