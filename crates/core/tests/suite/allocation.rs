//! Per-frame calls allocate nothing.

use allocation_counter::measure;
use cavelight_core::{Board, Edges, Eye, Grid, Rule};

use crate::sight_cases::courtyard;

#[test]
fn stepping() {
    for rule in [Rule::LIFE, Rule::CAVE, "B36/S23".parse().unwrap()] {
        let grid = Grid::random(300, 70, 0.4, 1).unwrap();
        let mut board = Board::new(grid.clone(), rule, Edges::Wrap).unwrap();
        let steps = measure(|| {
            board.step();
            board.step_masked(&grid).unwrap();
        });
        assert_eq!(steps.count_total, 0);
        assert!(measure(|| drop(std::hint::black_box(board.clone()))).count_total > 0);
    }
}

#[test]
fn casting_rays_into_a_used_view() {
    let scene = courtyard();
    let mut view = scene.cast_rays(&Eye::at((140.0, 92.0))).unwrap();
    let cast = measure(|| scene.cast_rays_into(&Eye::at((30.0, 30.0)), &mut view).unwrap());
    assert_eq!(cast.count_total, 0);
}
