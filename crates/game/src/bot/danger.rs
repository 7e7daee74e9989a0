//! How dangerous each cell near the thief looks to a bot. The unit is a step's worth of detour.

use cavelight_core::{Cell, CellEye, CellView, Point};

use super::glance::{DragonSeen, Glance, Threat};
use crate::{Dragon, Flame, Game, Guard, IN_RANGE};

/// A bot weighs up the cells within this many of the thief's, across and down.
pub const REACH: i32 = 9;
pub const SIDE: u32 = 2 * REACH as u32 + 1;

// In cells from a guard.
const SIDE_MARGIN: f64 = 3.0;
const TURNING_MARGIN: f64 = Guard::TORCH_RANGE + 1.5;
const FRONT_MARGIN: f64 = Guard::TORCH_RANGE + 3.0;
const VIEW_RANGE: f64 = Guard::LIT_RANGE + 2.5;
/// A guard that keeps on would pass this near a cell in its lane.
const LANE_MARGIN: f64 = 3.0;
/// The cosine of the widest angle that counts as in front.
const FRONT_COSINE: f64 = 0.6;
/// In cells from the dragon, when it is awake.
const DRAGON_MARGIN: f64 = 4.0;
/// In cells from the edge of its fire.
const BREATH_MARGIN: f64 = 0.7;

// The greatest danger of each kind. Most fall off with distance.
const BESIDE_GUARD: f64 = 40.0;
const IN_TORCHLIGHT: f64 = 12.0;
const IN_LANE: f64 = 25.0;
const LIT: f64 = 12.0;
const ON_BONES: f64 = 4.0;
const IN_FLAMES: f64 = 10.0;
const IN_BREATH: Risk = Risk { passing: 25.0, staying: 1000.0 };
/// Staying in a danger that stillness does not lessen counts as this many steps through it.
const STAY_WEIGHT: f64 = 3.0;

/// The danger of one cell.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Risk {
    /// Of walking through it.
    pub passing: f64,
    /// Of keeping still in it.
    pub staying: f64,
}

impl Risk {
    /// A danger that keeping still does not lessen.
    fn either_way(level: f64) -> Self {
        Self { passing: level, staying: STAY_WEIGHT * level }
    }

    fn add(&mut self, other: Self) {
        self.passing += other.passing;
        self.staying += other.staying;
    }
}

/// The danger in the square round the thief.
pub struct Danger {
    /// The square's first cell.
    pub corner: Cell,
    /// Where the guards are that are in chase nearby.
    pub chasers: Vec<Cell>,
    risks: Vec<Risk>,
}

impl Danger {
    pub fn new(game: &Game, glance: &Glance) -> Self {
        let corner = Cell::containing(game.thief.at).offset(-REACH, -REACH);
        let risks = vec![Risk::default(); (SIDE * SIDE) as usize];
        let mut danger = Self { corner, chasers: Vec::new(), risks };
        let is_near = |threat: &&Threat| threat.at.distance(game.thief.at) < VIEW_RANGE + 2.0;
        for threat in glance.threats().filter(is_near) {
            let view = view_of(game, threat);
            danger.add_each(|at| risk_from_guard(game, threat, &view, at));
            danger.chasers.extend(threat.is_chasing.then(|| Cell::containing(threat.at)));
        }
        if let Some(dragon) = glance.dragon.filter(|dragon| dragon.is_awake) {
            danger.add_each(|at| risk_from_dragon(game, &dragon, at));
        }
        for &(cell, flame) in &glance.flames {
            danger.add(cell, IN_FLAMES);
            if flame == Flame::Smouldering {
                cell.sides().into_iter().for_each(|side| danger.add(side, IN_FLAMES / 3.0));
            }
        }
        danger
    }

    /// Whether there is no danger at all.
    pub fn is_clear(&self) -> bool {
        self.risks.iter().all(|&risk| risk == Risk::default())
    }

    /// The danger in a cell of the square, which is counted from its corner.
    pub fn at(&self, local: Cell) -> Risk {
        self.risks[(local.y * SIDE as i32 + local.x) as usize]
    }

    fn add(&mut self, cell: Cell, level: f64) {
        let (x, y) = (cell.x - self.corner.x, cell.y - self.corner.y);
        if (0..SIDE as i32).contains(&x) && (0..SIDE as i32).contains(&y) {
            self.risks[(y * SIDE as i32 + x) as usize].add(Risk::either_way(level));
        }
    }

    fn add_each(&mut self, risk_at: impl Fn(Point) -> Risk) {
        for (index, risk) in (0..).zip(&mut self.risks) {
            risk.add(risk_at(
                self.corner.offset(index % SIDE as i32, index / SIDE as i32).center(),
            ));
        }
    }
}

fn risk_from_guard(game: &Game, threat: &Threat, view: &CellView, at: Point) -> Risk {
    let floor = &game.floor;
    let cell = Cell::containing(at);
    let distance = at.distance(threat.at);
    if distance > VIEW_RANGE || floor.is_rock(at) {
        return Risk::default();
    }
    let mut risk = Risk::either_way(BESIDE_GUARD * falloff(distance, SIDE_MARGIN).powi(2));
    if floor.bones.get(cell) == Some(true) && floor.is_explored(cell) {
        risk.passing += ON_BONES;
    }
    // With the dragon behind it, there is no time to sneak.
    if !view.contains(cell) || threat.is_chasing || floor.is_crown_taken() {
        return risk;
    }
    let ahead = (at - threat.at).dot(threat.heading);
    if ahead > FRONT_COSINE * distance {
        risk.passing += IN_TORCHLIGHT * plateau(distance, FRONT_MARGIN);
    } else if threat.may_turn {
        risk.passing += IN_TORCHLIGHT * plateau(distance, TURNING_MARGIN) / 2.0;
    }
    if ahead > 0.0 {
        let aside = (at - threat.at).cross(threat.heading).abs();
        risk.staying += IN_LANE * falloff(aside, LANE_MARGIN) * plateau(distance, VIEW_RANGE) * 2.0;
    }
    if threat.may_turn {
        risk.staying += IN_LANE * plateau(distance, Guard::CLOSE_RANGE + 2.0);
    }
    if (threat.may_turn || ahead >= 0.0) && floor.is_bright(at) {
        risk.add(Risk::either_way(LIT * plateau(distance, VIEW_RANGE)));
    }
    risk
}

fn risk_from_dragon(game: &Game, dragon: &DragonSeen, at: Point) -> Risk {
    let offset = at - dragon.at;
    let mut risk = Risk::either_way(BESIDE_GUARD * falloff(offset.length(), DRAGON_MARGIN));
    if let Some(aim) = dragon.aim {
        let half_width = offset.dot(aim) * Dragon::FIRE_CONE / 2.0 + BREATH_MARGIN;
        let is_in_line = offset.cross(aim).abs() < half_width;
        if is_in_line && game.floor.solids().line_of_sight(dragon.at, at) {
            risk.add(IN_BREATH);
        }
    }
    risk
}

/// What a guard could see, to judge by the rock on the map.
fn view_of(game: &Game, threat: &Threat) -> CellView {
    let mut known = game.floor.walls.clone();
    known.and(&game.floor.explored).expect(IN_RANGE);
    let eye = CellEye::at(Cell::containing(threat.at)).range(VIEW_RANGE as u32);
    known.field_of_view(&eye).expect(IN_RANGE)
}

/// 1 at no distance, and 0 from `margin` on.
fn falloff(distance: f64, margin: f64) -> f64 {
    (1.0 - distance / margin).max(0.0)
}

/// The same, but it stays over a half until near the margin.
fn plateau(distance: f64, margin: f64) -> f64 {
    const EDGE: f64 = 1.5;
    (falloff(distance, margin) + ((margin - distance) / EDGE).clamp(0.0, 1.0)) / 2.0
}
