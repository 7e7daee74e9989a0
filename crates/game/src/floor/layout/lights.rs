//! Places what gives a floor its light: crystals, braziers and furnaces.

use cavelight_core::{Cell, Lamp, LampId, Lamps, Point, Scatter, Spot};

use super::obstacles::TRACK_CLEARANCE;
use super::{AS_MANY_AS_FIT, Site};
use crate::floor::theme::Plan;
use crate::floor::{FURNACE_GLOW, cells_around};
use crate::{Brazier, Cart, Crystal, Fire, IN_RANGE, Loot, Theme};

// In cells. A spacing is the least distance between two of a kind.
const BRAZIER_SPACING: f64 = 14.0;
const BRAZIER_RANGE: f64 = 8.5;
const CRYSTAL_SPACING: f64 = 9.5;
const CRYSTAL_CLEARANCE: f64 = 2.5;
const CRYSTAL_RANGE: f64 = 7.0;
const FURNACE_SPACING: f64 = 20.0;
const FURNACE_RANGE: f64 = 11.0;

const BRAZIER_INTENSITY: f64 = 1.2;
const CRYSTAL_INTENSITY: f64 = 0.25;
/// The share of a bed's cells that have no tinder.
const TINDER_GAP_SHARE: f64 = 0.1;

impl Site {
    /// None stands before loot, or at either end of the floor.
    pub(super) fn crystals(&mut self, loot: &[Loot], lamps: &mut Lamps) -> Vec<Crystal> {
        let scatter = Scatter::new(AS_MANY_AS_FIT).spacing(CRYSTAL_SPACING).spot(Spot::ByWall);
        let light =
            |at| Crystal { at, lamp: add_lamp(lamps, at, CRYSTAL_RANGE, CRYSTAL_INTENSITY) };
        let ends = [self.cave.entrance(), self.cave.exit()].map(Cell::center);
        let taken = loot.iter().map(|loot| loot.at).chain(ends);
        let is_clear =
            |at: &Point| taken.clone().all(|place| place.distance(*at) > CRYSTAL_CLEARANCE);
        self.scatter(&scatter).into_iter().map(Cell::center).filter(is_clear).map(light).collect()
    }

    /// One stands by the Grotto's lesson, and one beside each track, so that its cart casts a shadow.
    pub(super) fn braziers(
        &mut self,
        theme: Theme,
        plan: &Plan,
        carts: &[Cart],
        lamps: &mut Lamps,
    ) -> Vec<Brazier> {
        let start = self.cave.entrance();
        let mut places = Vec::new();
        if theme == Theme::Grotto {
            let beside = self.lesson.neighbors().map(Cell::center).into_iter();
            let open =
                beside.filter(|&at| self.cave.walls().get(Cell::containing(at)) == Some(false));
            places.extend(open.max_by_key(|at| at.distance_squared(start.center()) as u32));
        }
        for cart in carts {
            let aside = Point::from_angle(cart.pose().angle).perp();
            places.push(cart.pose().position - aside * (TRACK_CLEARANCE - 0.3));
        }
        let taken = places.iter().copied().map(Cell::containing).chain([start]).chain(theme.lair());
        let count = plan.braziers.saturating_sub(places.len() as u32);
        let scatter = Scatter::new(count).spacing(BRAZIER_SPACING).spot(Spot::Open).avoid(taken);
        places.extend(self.scatter(&scatter).into_iter().map(Cell::center));
        let kindle = |at| {
            let lamp = add_lamp(lamps, at, BRAZIER_RANGE, BRAZIER_INTENSITY);
            Brazier { at, is_lit: true, cold_time: 0.0, lamp }
        };
        places.into_iter().map(kindle).collect()
    }

    /// A furnace stands beside each gem, and others where there is room. The start and the stairs are safe.
    pub(super) fn fire(&mut self, gems: &[Cell], lamps: &mut Lamps) -> Fire {
        const SAFE_RADIUS: f64 = 3.0;
        let ends = [self.cave.entrance(), self.cave.exit()];
        let scatter = Scatter::new(AS_MANY_AS_FIT).spacing(FURNACE_SPACING).spot(Spot::Open);
        let mut places = self.scatter(&scatter.avoid(gems.iter().copied().chain(ends)));
        places.extend(gems.iter().map(|gem| gem.offset(0, -1)));
        let mut gaps = self.noise(TINDER_GAP_SHARE);
        gaps.or(self.cave.walls()).expect(IN_RANGE);
        for cell in ends.iter().flat_map(|end| cells_around(end.center(), SAFE_RADIUS)) {
            gaps.set(cell, true);
        }
        let light =
            |cell: Cell| (cell, add_lamp(lamps, cell.center(), FURNACE_RANGE, FURNACE_GLOW));
        Fire::new(&gaps, places.into_iter().map(light).collect())
    }
}

fn add_lamp(lamps: &mut Lamps, at: Point, range: f64, intensity: f64) -> LampId {
    lamps.add(Lamp::new(at, range).intensity(intensity)).expect(IN_RANGE)
}
