//! Tests of the model behind the Cave scene (the cave generation demo), with no window: playback of
//! the stages, the cursor, the brush, the overlays and the endless cave.

use cavelight_core::{Cave, CaveOptions, CaveStage, Cell, EndlessCave, Point, Rule};

use super::Settings;
use super::brush::Brush;
use super::model::{Action, Model, Verdict};
use super::settings::Tint;
use crate::scene::TICK;
use crate::ui::Pointer;

fn run(model: &mut Model, seconds: f64) {
    for _ in 0..(seconds / TICK).round() as u32 {
        model.tick();
    }
}

fn set(model: &mut Model, change: impl FnOnce(&mut Settings)) {
    let mut settings = model.settings.clone();
    change(&mut settings);
    model.apply(Action::Set(Box::new(settings)));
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
    set(&mut touched, |it| it.speed = 2.0);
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
    for action in [
        Action::Back,
        Action::Forward,
        Action::Forward,
        Action::Forward,
        Action::Forward,
        Action::Back,
    ] {
        model.apply(action);
    }
    run(&mut model, 5.0);
    let walls = model.shown().walls.count();
    set(&mut model, |it| it.options.fill = 0.5);
    assert!(model.shown().stage == CaveStage::Smoothed(3) && model.shown().walls.count() > walls);
    set(&mut model, |it| it.options.steps = 2);
    assert_eq!(model.shown().stage, CaveStage::Smoothed(2));
}

#[test]
fn the_cursor_hops_among_instructive_cells_and_its_verdict_comes_true() {
    let mut model = seeded("7");
    let mut visited = std::collections::HashSet::new();
    while model.index < 5 {
        let cell = model.cursor().unwrap();
        assert!((2..=6).contains(&model.walls_around(cell)));
        let expected = match Verdict::of(Rule::CAVE, model.walls_around(cell)) {
            Verdict::Unchanged => model.is_wall(cell),
            verdict => verdict == Verdict::Wall,
        };
        assert_eq!(model.frames[model.index + 1].walls.get(cell), Some(expected));
        visited.insert(cell);
        model.tick();
    }
    assert!((6..=12).contains(&visited.len()));
    assert_eq!(
        [3, 4, 5].map(|walls| Verdict::of(Rule::CAVE, walls)),
        [Verdict::Floor, Verdict::Unchanged, Verdict::Wall]
    );
}

#[test]
fn a_tap_moves_the_cursor_or_the_wipe() {
    let mut model = seeded("7");
    model.apply(Action::Pointer(Pointer::Press(Point::new(10.5, 20.5))));
    run(&mut model, 2.0);
    assert_eq!(model.cursor(), Some(Cell::new(10, 20)));
    set(&mut model, |it| it.compare = true);
    model.apply(Action::Pointer(Pointer::Drag(Point::new(99.0, 0.0))));
    assert_eq!((model.wipe, model.shown().stage), (72.0, CaveStage::Done));
}

fn finished(options: CaveOptions) -> Model {
    let mut model =
        Model::new(Settings { seed: Some("7".into()), options, ..Settings::default() }, 0);
    run(&mut model, 30.0);
    model
}

#[test]
fn the_brush_pins_a_stroke_inside_the_border_and_erases_it() {
    let mut model = finished(CaveOptions::playable());
    let mut stroke = |brush, from: (f64, f64), to: (f64, f64)| {
        model.apply(Action::Brush(Some(brush)));
        for pointer in [Pointer::Press(from.into()), Pointer::Drag(to.into()), Pointer::Release] {
            model.apply(Action::Pointer(pointer));
        }
        (model.settings.options.clone(), model.shown().clone())
    };
    let (options, frame) = stroke(Brush::Floor, (-9.0, 20.5), (40.5, 20.5));
    assert_eq!(options, CaveOptions::playable().pin_floor((1, 19, 41, 3)));
    assert_eq!(
        (&frame.walls, frame.stage),
        (Cave::generate(7, &options).unwrap().walls(), CaveStage::Done)
    );
    stroke(Brush::Wall, (41.5, 20.5), (41.5, 20.5));
    let (options, _) = stroke(Brush::Erase, (0.0, 20.5), (35.5, 20.5));
    assert_eq!(options, CaveOptions::playable().pin_wall((40, 19, 3, 3)).pin_floor((37, 19, 3, 3)));
    set(&mut model, |it| it.options.width = 39);
    assert_eq!((model.settings.options.pins.len(), &model.error), (1, &None));
}

#[test]
fn options_that_cannot_be_met_show_the_last_attempt() {
    let model = finished(CaveOptions::playable().pin_wall((30, 1, 3, 43)));
    assert!(
        model.error.is_some()
            && model.level.is_none()
            && model.shown().stage == CaveStage::Smoothed(5)
    );
}

#[test]
fn overlays_follow_the_cave() {
    let mut model = finished(CaveOptions::playable());
    set(&mut model, |it| {
        it.overlays.tint = Some(Tint::Distance);
        it.overlays.ends = true;
    });
    let cave = Cave::generate(7, &CaveOptions::playable()).unwrap();
    let tinted = model.overlay.tint.as_ref().unwrap().chunks(4).map(|texel| texel[3] > 0);
    assert!(tinted.eq(cave.walls().cells().map(|cell| cave.walls().get(cell) == Some(false))));
    assert_eq!(
        model.overlay.route.as_ref().unwrap()[0],
        cave.entrance().center() + Point::new(0.5, 0.5)
    );
    model.apply(Action::TogglePlay);
    assert!(model.overlay.route.is_none());
}

#[test]
fn a_walk_stays_on_the_floor_of_the_endless_cave() {
    let mut model = finished(CaveOptions::classic().fill(0.4));
    set(&mut model, |it| it.endless = true);
    model.apply(Action::Leap);
    let cave = EndlessCave::new(7, &model.settings.options).unwrap();
    let start = model.settings.origin;
    for turn in 0..60 {
        model.apply(Action::Steer(Point::from_angle(f64::from(turn % 5 - 2) * 0.8)));
        run(&mut model, 0.5);
        let walk = model.walk.as_ref().unwrap();
        assert_eq!(cave.window(walk.cell().0, walk.cell().1, 1, 1).unwrap().count(), 0);
        assert_eq!(model.shown().walls, cave.window(walk.corner.0, walk.corner.1, 88, 61).unwrap());
    }
    assert!(start.0.abs() > 1_000_000 && model.settings.origin.0 > start.0 + 100);
    set(&mut model, |it| it.endless = false);
    assert_eq!(model.shown().walls.size(), (72, 45));
}
