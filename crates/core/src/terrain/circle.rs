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
pub struct Circle {
    center: Point,
    radius: f64,
}

/// A circle may graze rock this deeply, so that it passes the seams of a wall that it touches.
const GRAZE: f64 = 1e-7;
/// A gap this small is contact.
const TOUCHING: f64 = 1e-10;
/// The most turns in each cell's length of motion.
const TURNS: u32 = 4;

impl Circle {
    /// The least radius, in cells.
    pub const MIN_RADIUS: f64 = 0.001;
    /// The greatest radius, in cells.
    pub const MAX_RADIUS: f64 = 32.0;

    /// A circle, in units of cells.
    ///
    /// # Errors
    /// If `center` is not finite, or `radius` is out of range.
    pub fn new(center: impl Into<Point>, radius: f64) -> Result<Self, TerrainError> {
        if !(Self::MIN_RADIUS..=Self::MAX_RADIUS).contains(&radius) {
            return Err(TerrainError::Radius(radius));
        }
        Ok(Self { center: finite(center.into())?, radius })
    }

    /// Where it is.
    #[must_use]
    pub fn center(self) -> Point {
        self.center
    }

    /// Its radius.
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
    pub fn slide(&mut self, walls: &Grid, motion: impl Into<Point>) -> Result<bool, TerrainError> {
        let motion = finite(motion.into())?;
        let longer = motion.x.abs().max(motion.y.abs());
        let pieces = libm::ceil(longer);
        let (piece, mut met) = (motion / pieces, false);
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

    fn slide_piece(&mut self, walls: &Grid, piece: Point) -> bool {
        let mut rest = piece;
        for turn in 0..TURNS {
            let Some((share, normal)) = self.first_contact(walls, rest) else {
                self.center = self.center + rest;
                return turn > 0;
            };
            self.center = self.center + rest * share;
            rest = (rest - normal * rest.dot(normal)) * (1.0 - share);
            if rest.dot(piece) <= 0.0 {
                break;
            }
        }
        true
    }

    /// The share of `motion` after which it meets rock, and the rock's normal there.
    fn first_contact(self, walls: &Grid, motion: Point) -> Option<(f64, Point)> {
        let swept = Rect::around([self.center, self.center + motion])?.inflate(self.radius);
        let (first, last) = (Cell::containing(swept.min), Cell::containing(swept.max));
        let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell { x, y }));
        let contacts = cells.filter(|&cell| walls.get(cell).unwrap_or(true)).filter_map(|cell| {
            let square = CellRect::from(cell).into();
            let (_, normal) = contact(self.center, self.radius - GRAZE, motion, square)?;
            Some((contact(self.center, self.radius, motion, square)?.0, normal))
        });
        contacts.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

/// The distance to a square is convex along a line, so Newton's method nears the first contact
/// from before it, and never overshoots.
fn contact(center: Point, radius: f64, motion: Point, square: Rect) -> Option<(f64, Point)> {
    const MOST_ROUNDS: u32 = 40;
    let (mut share, mut normal) = (0.0, Point::default());
    for _ in 0..MOST_ROUNDS {
        let at = center + motion * share;
        let away = at - square.clamp(at);
        let distance = away.length();
        normal = away / distance;
        let closing = -normal.dot(motion);
        if distance == 0.0 || closing <= TOUCHING * motion.length() || share > 1.0 {
            return None;
        }
        if distance - radius <= TOUCHING {
            break;
        }
        share += (distance - radius) / closing;
    }
    Some((share, normal))
}

fn finite(point: Point) -> Result<Point, TerrainError> {
    let is_finite = point.x.is_finite() && point.y.is_finite();
    if is_finite { Ok(point) } else { Err(TerrainError::NotFinite(point)) }
}
