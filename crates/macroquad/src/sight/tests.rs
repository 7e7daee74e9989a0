//! Tests of the model behind the Sight scene (the visibility demo), with no window: the guard's
//! patrol, what it sees, the editing tools and the lamps.

use cavelight_core::{Point, Rect};

use super::editor::Tool;
use super::guard::RADIUS;
use super::map::GEMS;
use super::model::{Action, Model};
use super::settings::Settings;
use crate::random::Random;
use crate::ui::Pointer;

const LAP: usize = 14 * 120;

fn drag(model: &mut Model, from: Point, to: Point) {
    for pointer in [Pointer::Press(from), Pointer::Drag(to), Pointer::Release] {
        model.apply(Action::Pointer { pointer, reach: 5.0 });
    }
}

/// Runs `ticks` steps and returns the guard's positions, checking that it never enters a wall or
/// jumps.
fn walk(model: &mut Model, ticks: usize) -> Vec<Point> {
    let step = |_| {
        let from = model.world.guard.position;
        model.tick();
        let at = model.world.guard.position;
        assert!(
            model.world.map.fits(at, RADIUS - 1e-6) && from.distance(at) < 1.0,
            "{from:?} to {at:?}"
        );
        at
    };
    (0..ticks).map(step).collect()
}

#[test]
fn the_guard_walks_a_smooth_figure_of_eight_in_fourteen_seconds() {
    let mut model = Model::new(Settings::default(), 0);
    let start = model.world.guard.position;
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
    let mut random = Random::new(1);
    for _ in 0..25 {
        let mut model = Model::new(Settings::default(), 0);
        let route = walk(&mut model, LAP);
        for _ in 0..4 {
            let block = model.world.map.blocks[random.below(7)].outline[0] + Point::new(3.0, 3.0);
            drag(&mut model, block, route[random.below(LAP)] - Point::new(4.0, 4.0));
            walk(&mut model, 100);
        }
        let extent = Rect::around(walk(&mut model, 2 * LAP)).unwrap();
        assert!(extent.width() > 150.0, "stuck in {extent:?}");
    }
}

#[test]
fn a_dragged_guard_stays_out_of_walls_and_returns_to_its_route() {
    let mut model = Model::new(Settings::default(), 0);
    let route = walk(&mut model, LAP);
    for to in [(65.0, 40.0), (-50.0, 500.0), (140.0, 70.0)] {
        let from = model.world.guard.position;
        drag(&mut model, from, to.into());
        assert!(model.world.guard.position.distance(from) > 10.0);
        assert!(route.contains(walk(&mut model, 300).last().unwrap()));
    }
}

#[test]
fn only_gems_in_sight_and_in_the_cone_glint() {
    let mut model = Model::new(Settings::default(), 0);
    model.world.guard.position = Point::new(190.0, 60.0);
    let seen = |model: &mut Model| {
        model.update_views();
        GEMS.into_iter()
            .zip(model.gems_seen.clone())
            .filter(|&(_, seen)| seen)
            .map(|(gem, _)| gem.x)
            .collect::<Vec<_>>()
    };
    assert_eq!(seen(&mut model), [170.0, 250.0, 212.0]);
    assert_eq!(model.ray_count(), 204);
    model.apply(Action::Fov(60));
    model.world.guard.heading = 0.5;
    assert_eq!(seen(&mut model), [212.0]);
    model.world.guard.heading = -2.7;
    assert_eq!(seen(&mut model), [170.0]);
    model.apply(Action::Shadows(false));
    assert_eq!(seen(&mut model), [30.0, 170.0]);
}

fn with_tool(model: &mut Model, tool: Tool, from: (f64, f64), to: (f64, f64)) -> f64 {
    model.apply(Action::Tool(tool));
    drag(model, from.into(), to.into());
    model.update_views();
    model.lit_area()
}

#[test]
fn walls_and_doors_are_drawn_swung_and_erased() {
    let mut model = Model::new(Settings { exact: true, ..Settings::default() }, 0);
    model.world.guard.position = Point::new(15.0, 15.0);
    let open = with_tool(&mut model, Tool::Wall, (26.5, 7.0), (26.5, 26.0));
    // The door's ends snap to the wall's and to the border, and shut the guard in.
    assert_eq!(with_tool(&mut model, Tool::Door, (27.0, 26.5), (6.5, 26.0)), 20.5 * 20.0);
    assert!(walk(&mut model, 200).iter().all(|at| at.y < 26.0));
    assert_eq!(with_tool(&mut model, Tool::Move, (24.0, 26.0), (24.0, 26.0)), open);
    assert!(with_tool(&mut model, Tool::Erase, (20.0, 12.0), (30.0, 12.0)) > open);
    assert_eq!(model.world.map.fences.len(), 1);
    assert!(walk(&mut model, 600).iter().any(|at| at.y > 50.0));
}

#[test]
fn the_two_methods_agree_and_are_both_timed() {
    let mut model = Model::new(Settings { range: 60, fov: 200, ..Settings::default() }, 0);
    let by_rays = model.lit_area();
    model.apply(Action::Exact(true));
    model.update_views();
    assert!((by_rays / model.lit_area() - 1.0).abs() < 0.01);
    model.measure_costs(crate::platform::clock);
    assert!([model.ray_cost, model.exact_cost].iter().all(|cost| cost.seconds > 0.0));
    assert_eq!(
        [model.ray_cost, model.exact_cost].map(|cost| cost.corners),
        [model.ray_count() + 1, model.polygon().len()]
    );
}

#[test]
fn a_hundred_lamps_roam_the_cave_and_each_map_keeps_its_edits() {
    let mut model = Model::new(Settings::default(), 0);
    with_tool(&mut model, Tool::Lamp, (20.0, 20.0), (20.0, 20.0));
    model.apply(Action::Cave(true));
    let starts: Vec<_> = model.world.lamps.iter().map(|lamp| lamp.position).collect();
    for _ in 0..1200 {
        model.tick();
    }
    model.update_views();
    assert!(
        model
            .world
            .lamps
            .iter()
            .flat_map(|lamp| &lamp.views)
            .filter(|view| view.area() > 0.0)
            .count()
            == 400
    );
    assert!(
        model
            .world
            .lamps
            .iter()
            .zip(starts)
            .filter(|(lamp, start)| lamp.position.distance(*start) > 2.0)
            .count()
            > 85
    );

    let rock = model.world.map.scene.grid().unwrap().count();
    with_tool(&mut model, Tool::Erase, (-9.0, 1.0), (200.0, 1.0));
    assert!(model.world.map.scene.grid().unwrap().count() < rock - 144);
    model.apply(Action::Cave(false));
    assert_eq!(model.world.lamps.len(), 1);
}
