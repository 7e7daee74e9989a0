use cavelight_core::{Point, Rect};

use super::guard::RADIUS;
use super::model::{Action, Model, Settings};
use super::yard::GEMS;
use crate::dice::Dice;
use crate::ui::Pointer;

const LAP: usize = 14 * 120;

fn drag(model: &mut Model, from: Point, to: Point) {
    for pointer in [Pointer::Press(from), Pointer::Drag(to), Pointer::Release] {
        model.apply(Action::Pointer { pointer, reach: 5.0 });
    }
}

/// The guard's place at each tick, which is checked to be clear of the walls and near the last.
fn walk(model: &mut Model, ticks: usize) -> Vec<Point> {
    let step = |_| {
        let from = model.guard.position;
        model.tick();
        let at = model.guard.position;
        assert!(
            model.yard.fits(at, RADIUS - 1e-6) && from.distance(at) < 1.0,
            "{from:?} to {at:?}"
        );
        at
    };
    (0..ticks).map(step).collect()
}

#[test]
fn the_guard_walks_a_smooth_figure_of_eight_in_fourteen_seconds() {
    let mut model = Model::new(Settings::default());
    let start = model.guard.position;
    let path = walk(&mut model, LAP);
    assert_eq!(path[LAP - 1], start);
    let extent = Rect::around(path.iter().copied()).unwrap();
    assert!(extent.min.lerp(extent.max, 0.5).distance(Point::new(140.0, 92.0)) < 3.0, "{extent:?}");
    assert!(
        (extent.width() / 2.0 - 108.0).abs() < 5.0 && (extent.height() / 2.0 - 60.0).abs() < 5.0
    );
    let turn = |p: &[Point]| (p[1] - p[0]).cross(p[2] - p[1]).atan2((p[1] - p[0]).dot(p[2] - p[1]));
    assert!(path.windows(3).all(|three| turn(three).abs() < 0.15));
    // The two loops of an eight turn opposite ways, and cancel.
    assert!(path.windows(3).map(turn).sum::<f64>().abs() < 0.2);
}

#[test]
fn the_guard_goes_round_blocks_that_are_put_in_its_way() {
    let mut dice = Dice::new(1);
    for _ in 0..25 {
        let mut model = Model::new(Settings::default());
        let route = walk(&mut model, LAP);
        for _ in 0..4 {
            let block = model.yard.blocks[dice.below(7)].outline[0] + Point::new(3.0, 3.0);
            drag(&mut model, block, route[dice.below(LAP)] - Point::new(4.0, 4.0));
            walk(&mut model, 100);
        }
        let extent = Rect::around(walk(&mut model, 2 * LAP)).unwrap();
        assert!(extent.width() > 150.0, "stuck in {extent:?}");
    }
}

#[test]
fn a_dragged_guard_stays_out_of_walls_and_returns_to_its_route() {
    let mut model = Model::new(Settings::default());
    let route = walk(&mut model, LAP);
    for to in [(65.0, 40.0), (-50.0, 500.0), (140.0, 70.0)] {
        let from = model.guard.position;
        drag(&mut model, from, to.into());
        assert!(model.guard.position.distance(from) > 10.0);
        assert!(route.contains(walk(&mut model, 300).last().unwrap()));
    }
}

#[test]
fn only_gems_in_sight_and_in_the_cone_glint() {
    let mut model = Model::new(Settings::default());
    model.guard.position = Point::new(190.0, 60.0);
    let seen = |model: &mut Model| {
        model.look();
        GEMS.into_iter()
            .zip(model.gems_seen)
            .filter(|&(_, seen)| seen)
            .map(|(gem, _)| gem.x)
            .collect::<Vec<_>>()
    };
    assert_eq!(seen(&mut model), [170.0, 250.0, 212.0]);
    assert_eq!(model.view.rays().len(), 204);
    model.apply(Action::Field(60));
    model.guard.heading = 0.5;
    assert_eq!(seen(&mut model), [212.0]);
    model.guard.heading = -2.7;
    assert_eq!(seen(&mut model), [170.0]);
    model.apply(Action::Shadows(false));
    assert_eq!(seen(&mut model), [30.0, 170.0]);
}
