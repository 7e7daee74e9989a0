//! Tests the approximate ray-casting method (`Scene::cast_rays`) against exact visibility, and at the
//! corners where rays could slip through. Also tests line of sight at corners, and error messages.

use std::f64::consts::{PI, TAU};

use cavelight_core::{Eye, Point, Rect, Scene, Segment};

use crate::dice::Dice;
use crate::sight_cases::{BLOCKS, CASES, courtyard};

fn anywhere(dice: &mut Dice) -> Point {
    Point::new(dice.real(6.0, 274.0), dice.real(6.0, 169.0))
}

/// Whether `p` is inside `polygon`, by the even-odd rule with a ray to the right.
pub fn inside(polygon: &[Point], p: Point) -> bool {
    let crosses = |s: &Segment| {
        (s.a.y > p.y) != (s.b.y > p.y)
            && p.x < s.a.x + (s.b.x - s.a.x) * (p.y - s.a.y) / (s.b.y - s.a.y)
    };
    Segment::ring(polygon).filter(crosses).count() % 2 == 1
}

#[test]
fn each_corner_has_its_rays_and_none_leaks() {
    let scene = courtyard();
    let mut dice = Dice::new(6);
    for _ in 0..2000 {
        let eye = anywhere(&mut dice);
        let view = scene.cast_rays(&Eye::at(eye)).unwrap();
        assert_eq!(view.rays().len(), 204);
        assert!(view.rays().is_sorted_by_key(|ray| ray.angle));
        assert!(view.rays().iter().all(|ray| (-PI..=PI).contains(&ray.angle)));
        for ray in view.rays() {
            // A ray that slipped through a corner would have part of its length inside a block.
            for block in BLOCKS.map(|b| b.inflate(-1e-6)).iter().filter(|b| !b.contains(eye)) {
                let path = Segment::new(eye, ray.hit);
                assert!(
                    !block.contains(path.nearest(block.min.lerp(block.max, 0.5))),
                    "from {eye:?}"
                );
            }
            assert!(scene.bounds().contains(ray.hit));
        }
        for corner in scene.walls().map(|(_, wall)| wall.a) {
            let hit = view.rays().iter().any(|ray| ray.hit == corner);
            assert_eq!(hit, scene.line_of_sight(eye, corner), "{corner:?} from {eye:?}");
        }
    }
}

#[test]
fn only_what_is_in_sight_and_in_the_cone_is_lit() {
    let scene = courtyard();
    let mut dice = Dice::new(7);
    let mut lit = 0;
    for round in 0..400 {
        let at = anywhere(&mut dice);
        let facing = dice.real(-20.0, 20.0);
        let width = if round % 2 == 0 { TAU } else { dice.real(0.1, TAU) };
        let eye = Eye::at(at).cone(facing, width);
        let view = scene.cast_rays(&eye).unwrap();
        for point in (0..100).map(|_| anywhere(&mut dice)) {
            let in_cone = Point::from_angle(facing).dot(point - at)
                >= at.distance(point) * (width / 2.0).cos();
            let seen = scene.sees(&eye, point).unwrap();
            assert_eq!(seen, in_cone && scene.line_of_sight(point, at));
            // The method is approximate beside corners, so skip points near the polygon's edge.
            if Segment::ring(view.polygon()).all(|side| side.nearest(point).distance(point) > 0.05)
            {
                assert_eq!(inside(view.polygon(), point), seen, "{point:?} from {eye:?}");
                lit += u32::from(seen);
            }
        }
    }
    assert!(lit > 5000);
}

#[test]
fn a_cone_turns_with_the_eye_and_runs_from_edge_to_edge() {
    let scene = Scene::new(Rect::new(-9.0, -9.0, 18.0, 18.0), [[0.0; 4]; 0]).unwrap();
    for facing in [0.0, PI / 2.0, PI, -PI / 2.0] {
        let view = scene.cast_rays(&Eye::at((0.0, 0.0)).cone(facing, PI / 3.0)).unwrap();
        assert_eq!((view.rays().len(), view.polygon()[0]), (17, Point::default()));
        for (ray, angle) in [(0, facing - PI / 6.0), (8, facing), (16, facing + PI / 6.0)] {
            let hit = view.rays()[ray].hit;
            assert!((hit / hit.length()).distance(Point::from_angle(angle)) < 1e-12);
        }
        assert!((view.area() - 81.0 * (PI / 6.0).tan()).abs() < 1e-9);
    }
}

#[test]
fn areas_are_close_where_walls_do_not_cross() {
    let crossing = ["overlapping boxes", "wall crosses border", "cone by two walls"];
    for case in CASES.iter().filter(|case| !crossing.contains(&case.name)) {
        let area = case.scene().cast_rays(&case.eye()).unwrap().area();
        assert!((area - case.area).abs() < 0.02, "{}: {area}", case.name);
    }
}

#[test]
fn line_of_sight_grazes_a_corner_but_does_not_pass_a_pinch() {
    let sees = |walls: &[[f64; 4]], a: [f64; 2], b: [f64; 2]| {
        let scene = Scene::new(Rect::new(0.0, 0.0, 9.0, 9.0), walls.iter().copied()).unwrap();
        assert_eq!(scene.line_of_sight(a, b), scene.line_of_sight(b, a));
        scene.line_of_sight(a, b)
    };
    let (above, below) = ([4.0, 4.0, 4.0, 0.0], [4.0, 4.0, 4.0, 8.0]);
    assert!(sees(&[above], [1.0, 1.0], [7.0, 7.0]));
    assert!(!sees(&[above, below], [1.0, 1.0], [7.0, 7.0]));
    assert!(sees(&[above, below], [4.0, 1.0], [4.0, 9.0]), "edge-on");
    assert!(sees(&[above], [4.0, 2.0], [7.0, 2.0]), "from a wall");
    assert!(!sees(&[above], [1.0, 0.0], [7.0, 0.0]), "between a wall and the bounds");
    assert!(!sees(&[], [1.0, 1.0], [9.5, 1.0]) && !sees(&[], [1.0, 1.0], [f64::NAN, 1.0]));
}

#[test]
fn bad_input_is_named() {
    let room = Rect::new(0.0, 0.0, 9.0, 9.0);
    let error = Scene::new(room, [[0.0; 4], [1.0, 1.0, f64::NAN, 2.0]]).unwrap_err();
    assert!(error.to_string().starts_with("wall 1 has an end at (NaN, 2.0)"));
    let error = Scene::new(Rect::new(0.0, 0.0, 0.0, 9.0), [[0.0; 4]]).unwrap_err();
    assert!(error.to_string().contains("must have an area"));
    let cast = |eye| courtyard().cast_rays(&eye);
    assert!(cast(Eye::at((2e12, 0.0))).unwrap_err().to_string().contains("±1e12"));
    assert!(cast(Eye::at((9.0, 9.0)).cone(0.0, -1.0)).unwrap_err().to_string().contains("above 0"));
    assert_eq!(cast(Eye::at((0.0, 0.0))).unwrap().polygon(), []);
}
