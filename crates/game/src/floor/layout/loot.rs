//! Places a floor's gems, keys and gold, and the crown.

use std::f64::consts::TAU;

use cavelight_core::{Cell, Point, Scatter, Spot};

use super::{AS_MANY_AS_FIT, Site};
use crate::floor::edits::can_be_dug;
use crate::floor::theme::Plan;
use crate::{Loot, LootKind, Theme};

/// The least distance of a gem from the start, in steps, and from another, in cells.
const GEM_MIN_STEPS: u32 = 34;
const GEM_SPACING: f64 = 34.0;
/// The piles of gold lie in a ring round the dragon, and the crown before it.
const GOLD_PILES: u32 = 6;
const GOLD_RING: Point = Point::new(7.0, 5.2);
const CROWN_OFFSET: Point = Point::new(0.0, 4.0);

impl Site {
    /// The gems that lie on the ground. The first is the lesson's, except in the Mine and the Hoard.
    pub(super) fn gems(&mut self, theme: Theme, plan: &Plan) -> Vec<Cell> {
        let has_lesson = !matches!(theme, Theme::Mine | Theme::Hoard);
        let spot = if theme == Theme::Forge { Spot::Open } else { Spot::ByWall };
        let scatter = Scatter::new(plan.gems - u32::from(has_lesson)).min_distance(GEM_MIN_STEPS);
        let far = self.spread(scatter.spot(spot).avoid([self.cave.exit()]), GEM_SPACING);
        has_lesson.then_some(self.lesson).into_iter().chain(far).collect()
    }

    /// Cells of rock that can be dug from the floor beside them. The first is the lesson's.
    fn buried_gems(&mut self, plan: &Plan) -> Vec<Cell> {
        let scatter = Scatter::new(AS_MANY_AS_FIT).spot(Spot::ByWall).spacing(GEM_SPACING / 2.0);
        let faces = self.scatter(&scatter.min_distance(GEM_MIN_STEPS));
        let posts = self.cave.locks().iter().flat_map(|lock| lock.jambs);
        let is_soft = |cell: &Cell| can_be_dug(self.cave.walls(), posts.clone(), *cell);
        let faces = [self.lesson].into_iter().chain(faces);
        let veins = faces.filter_map(|face| face.sides().into_iter().find(is_soft));
        veins.take(plan.buried_gems as usize).collect()
    }

    pub(super) fn loot(&mut self, theme: Theme, plan: &Plan, gems: &[Cell]) -> Vec<Loot> {
        let mut loot = Vec::new();
        let mut add = |kind, at| loot.push(Loot { kind, at, is_known: false });
        for gem in gems.iter().chain(&self.buried_gems(plan)) {
            add(LootKind::Gem, gem.center());
        }
        for (index, lock) in self.cave.locks().iter().enumerate() {
            add(LootKind::Key(index), lock.key.center());
        }
        if let Some(lair) = theme.lair() {
            add(LootKind::Crown, lair.center() + CROWN_OFFSET);
            for pile in 0..GOLD_PILES {
                let way = Point::from_angle(TAU * f64::from(pile) / f64::from(GOLD_PILES));
                add(
                    LootKind::Gold,
                    lair.center() + Point::new(way.x * GOLD_RING.x, way.y * GOLD_RING.y),
                );
            }
        }
        loot
    }
}
