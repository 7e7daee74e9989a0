use cavelight_core::{Cave, CaveOptions, CaveStage, Cell, Point};

use super::model::{Action, Model, Settings, Verdict};
use crate::scene::TICK;
use crate::ui::Pointer;

fn run(model: &mut Model, seconds: f64) {
    (0..(seconds / TICK).round() as u32).for_each(|_| model.tick());
}

fn seeded(seed: &str) -> Model {
    Model::new(Settings { seed: Some(seed.into()), ..Settings::default() }, 0)
}

#[test]
fn stages_play_in_order_and_then_the_next_seed_comes() {
    let mut model = Model::new(Settings::default(), 1);
    let first = model.settings.seed.clone();
    run(&mut model, 0.3);
    let smoothing = (1..=5).map(CaveStage::Smoothed);
    for stage in [CaveStage::Noise].into_iter().chain(smoothing).chain([CaveStage::Pockets]) {
        assert_eq!((model.shown().stage, model.fade), (stage, 1.0));
        run(&mut model, 0.675);
    }
    run(&mut model, 1.4);
    assert_eq!((model.shown().stage, &model.settings.seed), (CaveStage::Done, &first));
    run(&mut model, 0.2);
    assert!(model.shown().stage == CaveStage::Noise && model.settings.seed != first);
}

#[test]
fn a_touched_or_linked_cave_stays() {
    let mut touched = Model::new(Settings::default(), 1);
    touched.apply(Action::Speed(2.0));
    for mut model in [touched, seeded("42")] {
        let seed = model.settings.seed.clone().unwrap();
        run(&mut model, 30.0);
        let cave = Cave::generate(seed.parse().unwrap(), &CaveOptions::classic()).unwrap();
        assert_eq!((&model.shown().walls, model.is_playing()), (cave.walls(), false));
        model.apply(Action::TogglePlay);
        assert_eq!((model.shown().stage, model.is_playing()), (CaveStage::Noise, true));
    }
}

#[test]
fn stepping_pauses_and_sliders_keep_the_stage() {
    let mut model = seeded("dragon");
    [
        Action::Back,
        Action::Forward,
        Action::Forward,
        Action::Forward,
        Action::Forward,
        Action::Back,
    ]
    .into_iter()
    .for_each(|action| model.apply(action));
    run(&mut model, 5.0);
    let walls = model.shown().walls.count();
    model.apply(Action::Fill(0.5));
    assert!(model.shown().stage == CaveStage::Smoothed(3) && model.shown().walls.count() > walls);
    model.apply(Action::Steps(2));
    assert_eq!(model.shown().stage, CaveStage::Smoothed(2));
}

#[test]
fn the_cursor_hops_among_telling_cells_and_its_verdict_comes_true() {
    let mut model = seeded("7");
    let mut visited = std::collections::HashSet::new();
    while model.index < 5 {
        let cell = model.cursor().unwrap();
        assert!((2..=6).contains(&model.walls_around(cell)));
        let expected = match Verdict::of(model.walls_around(cell)) {
            Verdict::Unchanged => model.is_wall(cell),
            verdict => verdict == Verdict::Wall,
        };
        assert_eq!(model.frames[model.index + 1].walls.get(cell), Some(expected));
        visited.insert(cell);
        model.tick();
    }
    assert!((6..=12).contains(&visited.len()));
    assert_eq!([3, 4, 5].map(Verdict::of), [Verdict::Floor, Verdict::Unchanged, Verdict::Wall]);
}

#[test]
fn a_tap_moves_the_cursor_or_the_wipe() {
    let mut model = seeded("7");
    model.apply(Action::Pointer(Pointer::Press(Point::new(10.5, 20.5))));
    run(&mut model, 2.0);
    assert_eq!(model.cursor(), Some(Cell::new(10, 20)));
    model.apply(Action::Compare(true));
    model.apply(Action::Pointer(Pointer::Drag(Point::new(99.0, 0.0))));
    assert_eq!((model.wipe, model.shown().stage), (72.0, CaveStage::Done));
}
