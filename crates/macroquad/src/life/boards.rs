//! The surfaces that the scene offers, and the board that it opens on.

use cavelight_core::{Bounds, Grid, NamedPattern, Pattern, PatternError, Rule, Topology};

const FIRST_SIZE: (u32, u32) = (40, 25);
/// A board with more cells would not step within a frame.
pub const MOST_CELLS: u64 = 1 << 26;

const FIRST_BOARD: [(&str, (i32, i32)); 9] = [
    ("Glider", (2, 1)),
    ("Pulsar", (24, 2)),
    ("Blinker", (15, 3)),
    ("Beehive", (17, 8)),
    ("Block", (2, 11)),
    ("Beacon", (2, 18)),
    ("Toad", (10, 20)),
    ("Loaf", (34, 19)),
    ("Boat", (29, 20)),
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Surface {
    #[default]
    Dead,
    Wrap,
    Plane,
}

impl Surface {
    pub fn of(topology: Topology) -> Self {
        match topology {
            Topology::Rectangle { .. } => Self::Dead,
            Topology::Torus { .. } => Self::Wrap,
            _ => Self::Plane,
        }
    }
}

pub fn cells_of(entry: &NamedPattern) -> Grid {
    entry.pattern().to_grid().expect("library patterns are small")
}

pub fn first_board(surface: Surface) -> Pattern {
    let mut grid = Grid::new(FIRST_SIZE.0, FIRST_SIZE.1).expect("it is small");
    for (name, at) in FIRST_BOARD {
        grid.stamp(&cells_of(NamedPattern::find(name).expect("it is in the library")), at);
    }
    let cells =
        Pattern::from_grid(&grid, -i64::from(FIRST_SIZE.0 / 2), -i64::from(FIRST_SIZE.1 / 2))
            .expect("it is small");
    onto(&cells, Rule::LIFE, surface, FIRST_SIZE).expect("it fits")
}

/// A pattern under a rule, on a surface. A board has this size.
pub fn onto(
    pattern: &Pattern,
    rule: Rule,
    surface: Surface,
    (width, height): (u32, u32),
) -> Result<Pattern, PatternError> {
    let topology = match surface {
        Surface::Dead => Topology::Rectangle { width, height },
        Surface::Wrap => Topology::Torus { width, height },
        Surface::Plane => Topology::Plane,
    };
    pattern.with_rule(&format!("{rule}{topology}"))
}

/// The least board in the first one's proportions that holds `cells` with some room round them,
/// or `None` if that would be too large.
pub fn size_for(cells: Option<Bounds>) -> Option<(u32, u32)> {
    const ROOM: u64 = 2;
    let (across, down) = (u64::from(FIRST_SIZE.0) / 5, u64::from(FIRST_SIZE.1) / 5);
    let units = cells.map_or(5, |area| {
        (area.width + ROOM).div_ceil(across).max((area.height + ROOM).div_ceil(down)).max(5)
    });
    (units.saturating_mul(units) <= MOST_CELLS / (across * down))
        .then(|| ((units * across) as u32, (units * down) as u32))
}
