//! Tests of the model behind the Life scene, with no window: running, drawing, selecting, placing a
//! pattern (the ghost), the camera, and opening files. The first board is the one shown at start-up.

use cavelight_core::{Cell, Grid, Identity, NamedPattern, Point};

use super::boards::Surface;
use super::editor::Tool;
use super::model::{Action, Model};
use super::settings::Settings;
use super::{open, words};
use crate::ui::{Gesture, Pointer};
use crate::words::Language;

/// Does one frame's work with a stopped clock, so that identifying the pattern never runs out of time.
fn frame(model: &mut Model) {
    model.work(|| 0.0);
}

fn apply_all(model: &mut Model, actions: impl IntoIterator<Item = Action>) {
    for action in actions {
        model.apply(action);
    }
}

fn model_after(actions: impl IntoIterator<Item = Action>) -> Model {
    let mut model = Model::new(Settings::default(), 0);
    apply_all(&mut model, actions);
    model
}

fn cells(model: &Model) -> Grid {
    model.world.universe.to_pattern().unwrap().to_grid().unwrap()
}

/// The pointer actions for a drag between two positions, in cells of the 40-cell-wide first board.
fn stroke(from: (f64, f64), to: (f64, f64)) -> Vec<Action> {
    let [from, to] = [from, to].map(|at| Point::from(at) / 40.0);
    [Pointer::Press(from), Pointer::Drag(to), Pointer::Release].map(Action::Pointer).into()
}

#[test]
fn the_first_board_runs_at_one_generation_a_second_and_its_glider_has_a_clear_path() {
    let mut model = model_after([]);
    let mut expected = cells(&model);
    for _ in 0..72 * 120 {
        model.tick();
        frame(&mut model);
    }
    assert_eq!(model.world.universe.generation(), 72);
    for (x, y) in [(3, 1), (4, 2), (2, 3), (3, 3), (4, 3)] {
        assert_eq!(
            (expected.set((x, y), false), expected.set((x + 18, y + 18), true)),
            (Some(true), Some(false))
        );
    }
    assert_eq!(cells(&model), expected);
}

#[test]
fn a_stroke_draws_without_gaps_erases_from_a_live_cell_and_is_undone_whole() {
    let drawn = [vec![Action::Clear], stroke((2.5, 3.5), (9.5, 3.5))].concat();
    assert!(cells(&model_after(drawn.clone())).iter_set().eq((2..10).map(|x| Cell::new(x, 3))));
    let mut model = model_after([drawn, stroke((9.5, 3.5), (5.5, 3.5))].concat());
    assert_eq!(model.world.population, 3);
    model.apply(Action::Undo);
    assert_eq!(model.world.population, 8);
}

#[test]
fn the_forecast_is_the_next_step_and_reset_goes_back() {
    let mut model =
        model_after([Action::Soup, Action::Surface(Surface::Wrap), Action::Forecast(true)]);
    frame(&mut model);
    let start = cells(&model);
    let next = model.world.next.as_ref().unwrap().to_pattern();
    model.apply(Action::Step);
    frame(&mut model);
    assert!(model.world.universe.to_pattern() == next && !model.world.running);
    model.apply(Action::Reset);
    assert_eq!((cells(&model), model.world.universe.generation()), (start, 0));
}

#[test]
fn a_ghost_turns_flips_and_lands_whole() {
    let glider = Action::Pick(NamedPattern::find("glider").unwrap());
    let model = model_after(
        [vec![Action::Clear, glider, Action::Turn, Action::Flip], stroke((9.0, 9.0), (-5.0, -5.0))]
            .concat(),
    );
    assert!(cells(&model).iter_set().eq([(2, 0), (0, 1), (2, 1), (1, 2), (2, 2)].map(Cell::from)));
    assert!(model.editor.ghost.is_none());

    let gun = Action::Pick(NamedPattern::find("gosper glider gun").unwrap());
    let model = model_after(
        [vec![Action::Clear, gun, Action::Turn], stroke((1.0, 1.0), (1.0, 99.0))].concat(),
    );
    assert_eq!((cells(&model).size(), model.world.population), ((64, 40), 36));
}

#[test]
fn a_selection_is_identified_moved_and_deleted() {
    let mut model = model_after([Action::Tool(Tool::Select)]);
    frame(&mut model);
    apply_all(&mut model, stroke((1.5, 10.5), (4.5, 13.5)));
    frame(&mut model);
    assert_eq!(
        words::identity(model.world.identification.identity, Language::English),
        "Still life"
    );
    let mut expected = cells(&model);
    apply_all(&mut model, stroke((2.5, 11.5), (8.5, 12.5)));
    for (x, y) in [(2, 11), (3, 11), (2, 12), (3, 12)] {
        expected.set((x, y), false);
        expected.set((x + 6, y + 1), true);
    }
    assert_eq!(cells(&model), expected);
    model.apply(Action::Delete);
    assert_eq!(model.world.population + 4, expected.count().into());
}

#[test]
fn a_glider_is_followed_far_out_and_can_still_be_aimed_at() {
    let settings = Settings {
        pattern: NamedPattern::find("glider"),
        leap: 48,
        follow: true,
        ..Settings::default()
    };
    let mut model = Model::new(settings, 0);
    for _ in 0..600 {
        frame(&mut model);
    }
    assert!(matches!(
        model.world.identification.identity,
        Some(Identity::Settles { after: 0, .. })
    ));
    let glider = model.world.universe.bounds().unwrap();
    assert!(glider.x > 1 << 54 && model.world.camera.width == 64.0);
    let corner = model.world.camera.corner((glider.x, glider.y), 0);
    assert!((0.3..0.7).contains(&corner.x));
    let about = corner + Point::new(0.5, 0.5) / 64.0;
    model.apply(Action::Gesture(Gesture {
        factor: 8.0,
        about,
        pan: Point::default(),
        is_pinch: false,
    }));
    assert_eq!(
        (model.world.camera.cell_at(about), model.world.settings.follow),
        ((glider.x, glider.y), false)
    );
}

#[test]
fn a_file_opens_on_its_own_surface_and_a_board_grows_to_fit_it() {
    let mut model = model_after([]);
    let notice = open::open(&mut model, Some("line.rle"), b"x = 3000, y = 1, rule = 23/36\n3000o!");
    assert_eq!(notice.say(Language::English), "line.rle is open: 3,000 cells, rule B36/S23.");
    assert!(model.world.surface() == Surface::Plane && model.world.camera.width > 3000.0);
    model.apply(Action::Surface(Surface::Dead));
    assert_eq!((cells(&model).size(), model.world.population), ((3008, 1880), 3000));
    open::open(&mut model, None, b"x = 3, y = 1, rule = B3/S23:T7,9\n3o!");
    assert_eq!((cells(&model).size(), model.world.surface()), ((7, 9), Surface::Wrap));
}

#[test]
fn a_bad_file_or_rule_is_explained_and_leaves_the_board() {
    let mut model = model_after([Action::Surface(Surface::Plane)]);
    let before = cells(&model);
    for (bytes, english, korean) in [
        (&b"x = 1, y = 1\n3q!"[..], "line 2, column 2: unexpected 'q'", "2행 2열: 'q'"),
        (b"x = 1, y = 1, rule = WireWorld\nA!", "WireWorld", "WireWorld"),
        (b"x = 1, y = 1, rule = B0/S\no!", "B0", "B0"),
        (b"x = 1, y = 1, rule = B3/S23:T9000,9000\no!", "9000×9000 board", "9000×9000 판"),
        (b"\x1f\x8b\x08", "gzip", "gzip"),
    ] {
        let notice = open::open(&mut model, Some("bad.rle"), bytes);
        assert!(notice.is_error && notice.say(Language::English).contains(english), "{notice:?}");
        assert!(notice.say(Language::Korean).contains(korean), "{notice:?}");
    }
    for rule in ["B0/S", "nonsense"] {
        model.apply(Action::Rule(rule.into()));
        assert!(model.notice.take().unwrap().is_error);
    }
    assert_eq!((cells(&model), model.world.settings.rule.to_string()), (before, "B3/S23".into()));
}

#[test]
fn every_library_pattern_has_a_korean_name() {
    assert!(
        NamedPattern::all()
            .iter()
            .all(|entry| words::name(entry, Language::Korean) != entry.name())
    );
}
