//! Tests the vector arithmetic of `Point`.

use std::f64::consts::{FRAC_PI_2, PI};

use cavelight_core::Point;

#[test]
fn operators() {
    let mut point = Point::new(1.0, 2.0);
    point += Point::X;
    point -= 3.0 * Point::Y;
    point *= 6.0;
    point /= 4.0;
    assert_eq!(point, Point::new(3.0, -1.5));
    assert_eq!([point, Point::X, -point].iter().sum::<Point>(), Point::X);
    assert_eq!(std::iter::empty::<Point>().sum::<Point>(), Point::ZERO);
}

#[test]
fn unit_vectors_of_any_size() {
    for scale in [1.0, 2_f64.powi(1000), f64::MIN_POSITIVE] {
        assert_eq!((Point::new(3.0, -4.0) * scale).try_normalize(), Some(Point::new(0.6, -0.8)));
    }
    for none in [Point::ZERO, Point::new(f64::NAN, 1.0), Point::new(1.0, f64::INFINITY)] {
        assert_eq!((none.try_normalize(), none.normalize_or_zero()), (None, Point::ZERO));
    }
}

#[test]
fn lengths_and_steps() {
    let far = Point::new(6.0, 8.0);
    assert_eq!((far.length_squared(), far.distance_squared(Point::X)), (100.0, 89.0));
    assert_eq!(far.clamp_length_max(5.0), Point::new(3.0, 4.0));
    assert_eq!(far.clamp_length_max(11.0), far);
    assert_eq!(Point::ZERO.move_towards(far, 5.0), Point::new(3.0, 4.0));
    assert_eq!(Point::ZERO.move_towards(far, 11.0), far);
    assert_eq!(far.move_towards(far, 0.0), far);
}

#[test]
fn turns_go_from_x_toward_y() {
    let vector = Point::new(2.0, 1.0);
    assert_eq!(Point::X.perp(), Point::Y);
    assert!(vector.rotated(FRAC_PI_2).distance(vector.perp()) < 1e-15);
    assert_eq!(Point::X.angle_to(Point::Y), FRAC_PI_2);
    assert_eq!(Point::Y.angle_to(Point::X), -FRAC_PI_2);
    assert!((vector.angle_to(vector.rotated(3.5)) - (3.5 - 2.0 * PI)).abs() < 1e-15);
    assert_eq!(vector.reflect(-Point::Y), Point::new(2.0, -1.0));
}

#[test]
fn coordinates() {
    let (a, b) = (Point::new(1.0, 5.0), Point::new(2.0, -3.0));
    assert_eq!((a.min(b), a.max(b)), (Point::new(1.0, -3.0), Point::new(2.0, 5.0)));
    assert_eq!(Point::new(0.1, 2.0).to_f32(), [0.1, 2.0]);
    assert!(a.is_finite() && !(a / 0.0).is_finite());
}
