//! `Circle`: collision for a round body. Moves it through a grid, and slides it along the set cells
//! (*rock*) that it hits.

use super::TerrainError;
use crate::geometry::{Point, Rect};
use crate::grid::{Cell, CellRect, Grid};

/// A round body that moves freely among the cells of a [`Grid`], and slides along rock.
///
/// ```
/// use cavelight_core::Circle;
///
/// let walls = "....\n....\n####".parse()?;
/// let mut player = Circle::new((0.5, 0.5), 0.5)?;
/// player.slide(&walls, (2.0, 2.0))?;
/// assert!(player.center().distance((2.5, 1.5).into()) < 1e-6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "UncheckedCircle"))]
#[doc(alias = "collision", alias = "character controller")]
pub struct Circle {
    center: Point,
    radius: f64,
}

#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
#[serde(rename = "Circle")]
struct UncheckedCircle {
    center: Point,
    radius: f64,
}

#[cfg(feature = "serde")]
impl TryFrom<UncheckedCircle> for Circle {
    type Error = TerrainError;

    fn try_from(circle: UncheckedCircle) -> Result<Self, TerrainError> {
        Self::new(circle.center, circle.radius)
    }
}

/// Where a moving circle first touches rock.
#[derive(Clone, Copy)]
struct Contact {
    /// The fraction of the motion that comes before it.
    fraction: f64,
    /// The unit vector out of the rock.
    normal: Point,
}

/// A circle may overlap rock by this much, so that it does not catch on the joins between the cells
/// of a wall that it slides along.
const GRAZE: f64 = 1e-7;
/// A gap this small is contact.
const TOUCHING: f64 = 1e-10;
/// The most times that the circle is deflected in one cell's length of motion.
const MAX_DEFLECTIONS: u32 = 4;

impl Circle {
    /// The least radius, in cells.
    pub const MIN_RADIUS: f64 = 0.001;
    /// The greatest radius, in cells.
    pub const MAX_RADIUS: f64 = 32.0;

    /// Makes a circle, in units of cells.
    ///
    /// # Errors
    /// If `center` is not finite, or `radius` is out of range.
    pub fn new(center: impl Into<Point>, radius: f64) -> Result<Self, TerrainError> {
        if !(Self::MIN_RADIUS..=Self::MAX_RADIUS).contains(&radius) {
            return Err(TerrainError::Radius(radius));
        }
        Ok(Self { center: finite(center.into())?, radius })
    }

    /// Returns its centre.
    #[must_use]
    pub fn center(self) -> Point {
        self.center
    }

    /// Returns its radius.
    #[must_use]
    pub fn radius(self) -> f64 {
        self.radius
    }

    /// Moves by `motion`. Where it meets rock or the grid's edge, it goes on with the part of the
    /// motion that runs along it. Returns whether it met any, and allocates nothing.
    ///
    /// No speed carries it through a wall. If it starts partly in rock, it can leave but go no deeper.
    ///
    /// # Errors
    /// If `motion` is not finite.
    #[doc(alias = "move_and_slide")]
    pub fn slide(&mut self, walls: &Grid, motion: impl Into<Point>) -> Result<bool, TerrainError> {
        let motion = finite(motion.into())?;
        let longer = motion.x.abs().max(motion.y.abs());
        let pieces = libm::ceil(longer);
        let piece = motion / pieces;
        let mut met = false;
        // Each piece is at most a cell long. No slide is longer than twice round the grid.
        for _ in 0..(pieces as u32).min(4 * (walls.width() + walls.height())) {
            let start = self.center;
            met |= self.slide_piece(walls, piece);
            if self.center == start {
                break;
            }
        }
        Ok(met)
    }

    /// Moves by at most a cell along each axis. Returns whether it met rock.
    fn slide_piece(&mut self, walls: &Grid, piece: Point) -> bool {
        let mut rest = piece;
        for deflections in 0..MAX_DEFLECTIONS {
            let Some(Contact { fraction, normal }) = self.first_contact(walls, rest) else {
                self.center += rest;
                return deflections > 0;
            };
            self.center += rest * fraction;
            rest = (rest - normal * rest.dot(normal)) * (1.0 - fraction);
            if rest.dot(piece) <= 0.0 {
                break;
            }
        }
        true
    }

    /// Where it first meets rock or the grid's edge as it moves by `motion`.
    fn first_contact(self, walls: &Grid, motion: Point) -> Option<Contact> {
        let swept = Rect::around([self.center, self.center + motion])?.inflate(self.radius);
        let (first, last) = (Cell::containing(swept.min), Cell::containing(swept.max));
        let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell { x, y }));
        let contacts = cells.filter(|&cell| walls.get(cell).unwrap_or(true)).filter_map(|cell| {
            let square = CellRect::from(cell).into();
            let past_grazing = contact(self.center, self.radius - GRAZE, motion, square)?;
            let touching = contact(self.center, self.radius, motion, square)?;
            Some(Contact { fraction: touching.fraction, normal: past_grazing.normal })
        });
        contacts.min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }
}

/// Where a moving circle first touches `square`.
///
/// The distance to a square is convex along a line, so Newton's method converges on the first contact
/// without overshooting.
fn contact(center: Point, radius: f64, motion: Point, square: Rect) -> Option<Contact> {
    const MOST_ROUNDS: u32 = 40;
    let mut fraction = 0.0;
    let mut normal = Point::ZERO;
    for _ in 0..MOST_ROUNDS {
        let at = center + motion * fraction;
        let away = at - square.clamp(at);
        let distance = away.length();
        normal = away / distance;
        let closing = -normal.dot(motion);
        if distance == 0.0 || closing <= TOUCHING * motion.length() || fraction > 1.0 {
            return None;
        }
        if distance - radius <= TOUCHING {
            break;
        }
        fraction += (distance - radius) / closing;
    }
    Some(Contact { fraction, normal })
}

fn finite(point: Point) -> Result<Point, TerrainError> {
    if point.is_finite() { Ok(point) } else { Err(TerrainError::NotFinite(point)) }
}
