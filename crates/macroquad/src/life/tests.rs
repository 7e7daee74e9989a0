use cavelight_core::{Cell, NamedPattern, Point};

use super::model::{Action, Model, Settings};
use super::{open, words};
use crate::ui::Pointer;
use crate::words::Language;

fn model_after(actions: impl IntoIterator<Item = Action>) -> Model {
    let mut model = Model::new(Settings::default(), 0);
    actions.into_iter().for_each(|action| model.apply(action));
    model
}

fn stroke(from: (f64, f64), to: (f64, f64)) -> [Action; 3] {
    [Pointer::Press(from.into()), Pointer::Drag(to.into()), Pointer::Release].map(Action::Pointer)
}

#[test]
fn the_first_board_runs_at_one_generation_a_second_and_its_glider_has_a_clear_path() {
    let mut model = model_after([]);
    let mut expected = model.cells().clone();
    (0..72 * 120).for_each(|_| model.tick());
    assert_eq!(model.generation, 72);
    for (x, y) in [(3, 1), (4, 2), (2, 3), (3, 3), (4, 3)] {
        assert_eq!(
            (expected.set((x, y), false), expected.set((x + 18, y + 18), true)),
            (Some(true), Some(false))
        );
    }
    assert_eq!(model.cells(), &expected);
}

#[test]
fn a_stroke_draws_without_gaps_and_erases_from_a_live_cell() {
    let drawn = [Action::Clear].into_iter().chain(stroke((2.5, 3.5), (9.5, 3.5)));
    assert!(model_after(drawn.clone()).cells().set_cells().eq((2..10).map(|x| Cell::new(x, 3))));
    assert_eq!(model_after(drawn.chain(stroke((9.5, 3.5), (5.5, 3.5)))).cells().count(), 3);
}

#[test]
fn the_forecast_is_the_next_step() {
    let mut model = model_after([Action::Soup, Action::Wrap(true), Action::Forecast(true)]);
    model.foresee();
    model.apply(Action::Step);
    assert_eq!((model.next.as_ref(), model.running), (Some(model.cells()), false));
}

#[test]
fn a_ghost_turns_flips_and_lands_whole() {
    let glider = Action::Pick(NamedPattern::find("glider").unwrap());
    let actions = [Action::Clear, glider, Action::Turn, Action::Flip];
    let model = model_after(actions.into_iter().chain(stroke((9.0, 9.0), (-5.0, -5.0))));
    assert!(model.cells().set_cells().eq([(2, 0), (0, 1), (2, 1), (1, 2), (2, 2)].map(Cell::from)));
    assert!(model.ghost.is_none());

    let gun = Action::Pick(NamedPattern::find("gosper glider gun").unwrap());
    let hover = Action::Pointer(Pointer::Hover(Point::new(1.0, 99.0)));
    let model =
        model_after([Action::Clear, gun, Action::Turn, hover, Action::Pointer(Pointer::Release)]);
    assert_eq!((model.cells().size(), model.cells().count()), ((64, 40), 36));
}

#[test]
fn the_board_grows_to_fit_a_file_and_takes_its_rule() {
    let mut model = model_after([]);
    let notice = open::open(&mut model, Some("line.rle"), b"x = 3000, y = 1, rule = 23/36\n3000o!");
    assert_eq!(notice.say(Language::English), "line.rle is open: 3,000 cells, rule B36/S23.");
    assert!(model.cells().width() > 3000 && model.cells().count() == 3000);
    open::open(&mut model, None, b"x = 3, y = 1, rule = B3/S23:T7,9\n3o!");
    assert_eq!((model.cells().size(), model.settings.wrap), ((7, 9), true));
}

#[test]
fn a_bad_file_is_explained_and_leaves_the_board() {
    let mut model = model_after([Action::Step]);
    let cells = model.cells().clone();
    for (bytes, english, korean) in [
        (&b"x = 1, y = 1\n3q!"[..], "line 2, column 2: unexpected 'q'", "2행 2열: 'q'"),
        (b"x = 1, y = 1, rule = WireWorld\nA!", "WireWorld", "WireWorld"),
        (b"x = 1, y = 1\no99999$99999bo!", "100000×100000 board", "100000×100000 판"),
        (b"\x1f\x8b\x08", "gzip", "gzip"),
    ] {
        let notice = open::open(&mut model, Some("bad.rle"), bytes);
        assert!(notice.is_error && notice.say(Language::English).contains(english), "{notice:?}");
        assert!(notice.say(Language::Korean).contains(korean), "{notice:?}");
        assert_eq!((model.cells(), model.generation), (&cells, 1));
    }
}

#[test]
fn every_library_pattern_has_a_korean_name() {
    assert!(
        NamedPattern::all()
            .iter()
            .all(|entry| words::name(entry, Language::Korean) != entry.name())
    );
}
