//! The oracle for the visibility tests: computes what an eye sees by brute force, in exact big
//! integers.
//!
//! Between two neighbouring directions at which a wall ends or two walls cross, one wall is the
//! nearest throughout. So one ray through each such *sector* determines the whole view.

use cavelight_core::{Point, Rect, Scene, Segment, Solid};
use num_bigint::BigInt;
use num_traits::{Float, Signed, ToPrimitive, Zero};

/// What a scene is made of.
#[derive(Clone, Debug)]
pub struct Plan {
    pub bounds: Rect,
    pub walls: Vec<Segment>,
    pub solids: Vec<Solid>,
}

impl Plan {
    pub fn scene(&self) -> Scene {
        Scene::with_solids(self.bounds, self.walls.iter().copied(), &self.solids).unwrap()
    }
}

type Vector = [BigInt; 2];

/// `value` in fixed point: times 2^200, which is an integer for any coordinate that a scene does not
/// flush to 0.
fn to_fixed(value: f64) -> BigInt {
    let (mantissa, exponent, sign) = value.integer_decode();
    if value.abs() < 2_f64.powi(-142) {
        BigInt::zero()
    } else {
        (BigInt::from(mantissa) * sign) << (exponent + 200)
    }
}

fn minus(a: &Vector, b: &Vector) -> Vector {
    [&a[0] - &b[0], &a[1] - &b[1]]
}

fn cross(a: &Vector, b: &Vector) -> BigInt {
    &a[0] * &b[1] - &a[1] * &b[0]
}

/// `top / bottom`, divided by 2^200.
fn to_float(top: BigInt, bottom: &BigInt) -> f64 {
    ((top << 64_u32) / bottom).to_f64().unwrap() * 2_f64.powi(-264)
}

/// A wall relative to the eye, with its ends by increasing angle.
#[derive(Clone)]
struct Wall {
    a: Vector,
    b: Vector,
    along: Vector,
    /// Twice the area of its triangle with the eye.
    area: BigInt,
    /// 0 for the bounds, then each solid's number; `None` for a plain wall.
    ring: Option<usize>,
}

/// A visible range of directions, with its nearest wall.
struct Sector {
    low: Vector,
    high: Vector,
    wall: Wall,
}

pub struct Oracle {
    eye: Vector,
    sectors: Vec<Sector>,
}

impl Oracle {
    /// `cone` is the facing and the width.
    pub fn new(plan: &Plan, eye: Point, cone: Option<(f64, f64)>) -> Self {
        let mut oracle = Self { eye: [to_fixed(eye.x), to_fixed(eye.y)], sectors: Vec::new() };
        let sides = (1..)
            .zip(&plan.solids)
            .flat_map(|(n, s)| s.rings().flat_map(Segment::ring).map(move |side| (side, Some(n))));
        let all = sides
            .chain(plan.bounds.sides().map(|side| (side, Some(0))))
            .chain(plan.walls.iter().map(|&wall| (wall, None)));
        let mut directions: Vec<Vector> =
            [[1, 0], [0, 1], [-1, 0], [0, -1]].map(|direction| direction.map(BigInt::from)).into();
        let mut walls = Vec::new();
        for (segment, ring) in all {
            let mut ends = [oracle.relative(segment.a), oracle.relative(segment.b)];
            directions.extend(ends.clone());
            if cross(&ends[0], &ends[1]).is_negative() {
                ends.reverse();
            }
            let [a, b] = ends;
            walls.push(Wall { along: minus(&b, &a), area: cross(&a, &b), a, b, ring });
        }
        walls.retain(|wall| wall.area.is_positive());
        for (i, p) in walls.iter().enumerate() {
            for q in &walls[..i] {
                let straddles = |p: &Wall, q: &Wall| {
                    (cross(&p.a, &q.along) - &q.area).sign()
                        != (cross(&p.b, &q.along) - &q.area).sign()
                };
                if straddles(p, q) && straddles(q, p) {
                    let direction = [0, 1].map(|k| &q.area * &p.along[k] - &p.area * &q.along[k]);
                    directions.push(if cross(&p.along, &q.along).is_positive() {
                        direction
                    } else {
                        direction.map(|part| -part)
                    });
                }
            }
        }
        let edge = |angle: f64| [to_fixed(angle.cos()), to_fixed(angle.sin())];
        let cone =
            cone.map(|(facing, width)| (edge(facing - width / 2.0), edge(facing + width / 2.0)));
        directions.extend(cone.iter().flat_map(|(first, last)| [first.clone(), last.clone()]));

        directions.retain(|direction| !direction[0].is_zero() || !direction[1].is_zero());
        let half = |direction: &Vector| {
            direction[1].is_negative() || (direction[1].is_zero() && direction[0].is_negative())
        };
        directions
            .sort_by(|a, b| half(a).cmp(&half(b)).then_with(|| cross(b, a).cmp(&BigInt::zero())));
        directions.dedup_by(|a, b| cross(a, b).is_zero());
        for (low, high) in directions.iter().zip(directions.iter().cycle().skip(1)) {
            let ray = [&low[0] + &high[0], &low[1] + &high[1]];
            let in_cone = cone.as_ref().is_none_or(|(first, last)| {
                let (after, before) =
                    (cross(first, &ray).is_positive(), cross(&ray, last).is_positive());
                if cross(first, last).is_positive() { after && before } else { after || before }
            });
            let met: Vec<_> = walls
                .iter()
                .filter(|w| cross(&w.a, &ray).is_positive() && cross(&ray, &w.b).is_positive())
                .collect();
            let is_inside =
                |ring| met.iter().filter(|wall| wall.ring == Some(ring)).count() % 2 == 1;
            if in_cone && is_inside(0) && !(1..=plan.solids.len()).any(is_inside) {
                let nearest = met.iter().min_by(|p, q| {
                    (&p.area * cross(&ray, &q.along)).cmp(&(&q.area * cross(&ray, &p.along)))
                });
                oracle.sectors.push(Sector {
                    low: low.clone(),
                    high: high.clone(),
                    wall: (*nearest.unwrap()).clone(),
                });
            }
        }
        oracle
    }

    fn relative(&self, point: Point) -> Vector {
        minus(&[to_fixed(point.x), to_fixed(point.y)], &self.eye)
    }

    /// Where a ray meets a sector's wall, relative to the eye.
    fn hit(sector: &Sector, direction: &Vector) -> Point {
        [0, 1]
            .map(|k| {
                to_float(&direction[k] * &sector.wall.area, &cross(direction, &sector.wall.along))
            })
            .into()
    }

    fn sectors_at(&self, direction: &Vector) -> impl Iterator<Item = &Sector> {
        self.sectors.iter().filter(|s| {
            !cross(&s.low, direction).is_negative() && !cross(direction, &s.high).is_negative()
        })
    }

    pub fn sees(&self, point: Point) -> bool {
        let direction = self.relative(point);
        self.sectors_at(&direction)
            .any(|sector| cross(&direction, &sector.wall.along) <= sector.wall.area)
    }

    /// How far sight goes in the direction of `point`, which is not the eye.
    pub fn reach(&self, point: Point) -> Option<f64> {
        let direction = self.relative(point);
        self.sectors_at(&direction)
            .map(|sector| Self::hit(sector, &direction).length())
            .reduce(f64::max)
    }

    /// The area that is seen within the true circle of `range`.
    pub fn area(&self, range: f64) -> f64 {
        // Twice the area of the part of the triangle (eye, a, b) that is within the circle.
        let within = |a: Point, b: Point| {
            let along = b - a;
            let foot = -a.dot(along);
            let square = along.dot(along);
            let root = (foot * foot - square * (a.dot(a) - range * range)).max(0.0).sqrt();
            let [enter, leave] =
                [foot - root, foot + root].map(|t| a.lerp(b, (t / square).clamp(0.0, 1.0)));
            let slice = |p: Point, q: Point| {
                if p.length().max(q.length()) <= range {
                    p.cross(q)
                } else {
                    range * range * p.cross(q).atan2(p.dot(q))
                }
            };
            if square == 0.0 { 0.0 } else { slice(a, enter) + enter.cross(leave) + slice(leave, b) }
        };
        let twice = |sector: &Sector| {
            let (a, b) = (Self::hit(sector, &sector.low), Self::hit(sector, &sector.high));
            if a.length().max(b.length()) <= range { a.cross(b) } else { within(a, b) }
        };
        self.sectors.iter().map(twice).sum::<f64>() / 2.0
    }
}
