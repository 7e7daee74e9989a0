//! Chooses what the guide arrow points to: the nearest thing, on foot, that the thief still needs.

use cavelight_core::{Cell, Point, Walker};

use super::{Floor, LootKind};
use crate::IN_RANGE;

/// The arrow keeps to its goal unless another is nearer by this many steps.
const LOYALTY: u32 = 12;

/// What the thief should go for next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// What is there, or `None` for the stairs.
    pub loot: Option<LootKind>,
    /// Where it is.
    pub at: Point,
}

impl Floor {
    pub(crate) fn update_goal(&mut self, thief: Point) {
        let mut blocked = self.walls.clone();
        for door in self.doors.iter().filter(|door| !door.has_key) {
            blocked.set_rect(door.cells, true);
        }
        blocked.set(Cell::containing(thief), false);
        let walker = Walker::new(&blocked, 1).expect(IN_RANGE);
        let distances = walker.distances([Cell::containing(thief)]).expect(IN_RANGE);
        // A buried gem is reached from beside it.
        let steps_to = |at: Point| {
            let sides = Cell::containing(at).sides();
            sides.into_iter().filter_map(|side| distances.get(side)).min()
        };

        let stairs = Goal { loot: None, at: self.exit };
        let is_way_clear = steps_to(self.exit).is_some();
        let lacks_gems = self.gems_taken < self.gems_needed;
        let needed = self.loot.iter().filter(|loot| match loot.kind {
            LootKind::Gem => lacks_gems,
            LootKind::Key(_) => lacks_gems || !is_way_clear,
            LootKind::Gold => false,
            LootKind::Crown => true,
        });
        let ranked = needed.filter_map(|loot| {
            let handicap = if loot.at == self.goal.at { 0 } else { LOYALTY };
            Some((steps_to(loot.at)? + handicap, Goal { loot: Some(loot.kind), at: loot.at }))
        });
        self.goal = ranked.min_by_key(|(steps, _)| *steps).map_or(stairs, |(_, goal)| goal);
    }
}
