//! Plans the guards' rounds. Each starts near something worth guarding, and goes on to posts in the
//! chambers next to that one. No round passes a door, or comes near the start.

use cavelight_core::{Cave, Cell, Chambers, DistanceMap, Point, Walker};

use crate::IN_RANGE;

const POSTS_PER_ROUND: usize = 3;
const ATTEMPTS_PER_GUARD: usize = 3;
// The steps from one post of a round to the next.
const SHORTEST_LEG: u32 = 19;
const LONGEST_LEG: u32 = 48;
/// A leg that stays within one chamber counts as this many steps longer.
const SAME_CHAMBER_PENALTY: u32 = 14;
/// No part of a round is within this many steps of the start.
const SAFE_STEPS: u32 = 15;

struct Planner {
    chambers: Chambers,
    /// It takes the doors for rock.
    walker: Walker,
    from_start: DistanceMap,
    free_posts: Vec<Cell>,
}

/// Returns the posts of up to `count` guards, who share out the `guarded` cells in turn.
pub(super) fn plan(cave: &Cave, posts: Vec<Cell>, guarded: &[Cell], count: u32) -> Vec<Vec<Point>> {
    let mut blocked = cave.walls().clone();
    for lock in cave.locks() {
        blocked.set_rect(lock.door, true);
    }
    let walker = Walker::new(&blocked, 1).expect(IN_RANGE);
    let mut planner = Planner {
        chambers: cave.chambers().expect(IN_RANGE),
        from_start: walker.distances([cave.entrance()]).expect(IN_RANGE),
        walker,
        free_posts: posts,
    };
    let wards = guarded.iter().cycle().take(ATTEMPTS_PER_GUARD * count as usize);
    wards.filter_map(|&ward| planner.round_near(ward)).take(count as usize).collect()
}

impl Planner {
    fn round_near(&mut self, ward: Cell) -> Option<Vec<Point>> {
        let from_ward = self.walker.distances([ward]).expect(IN_RANGE);
        let mut round = vec![self.take_best(|_, post| from_ward.get(post))?];
        while round.len() < POSTS_PER_ROUND {
            let from = round[round.len() - 1];
            let distances = self.walker.distances([from]).expect(IN_RANGE);
            let next = self.take_best(|planner, post| planner.cost_of_leg(from, post, &distances));
            let Some(next) = next else { break };
            round.push(next);
        }
        if round.len() == 1 {
            return None; // A guard that never moved could bar a passage for good.
        }
        // It comes back the way that it went.
        let back = round.iter().skip(1).rev().skip(1);
        Some(round.iter().chain(back).map(|post| post.center()).collect())
    }

    fn cost_of_leg(&self, from: Cell, to: Cell, distances: &DistanceMap) -> Option<u32> {
        let steps =
            distances.get(to).filter(|steps| (SHORTEST_LEG..=LONGEST_LEG).contains(steps))?;
        let is_near_start = |cell| self.from_start.get(cell).is_some_and(|it| it < SAFE_STEPS);
        if distances.path_from(to).any(is_near_start) {
            return None;
        }
        let stays = self.chambers.at(from) == self.chambers.at(to);
        Some(if stays { steps + SAME_CHAMBER_PENALTY } else { steps })
    }

    /// Takes the free post that costs least, among those that have a cost.
    fn take_best(&mut self, cost: impl Fn(&Self, Cell) -> Option<u32>) -> Option<Cell> {
        let posts = self.free_posts.iter().enumerate();
        let (_, index) =
            posts.filter_map(|(index, &post)| Some((cost(self, post)?, index))).min()?;
        Some(self.free_posts.remove(index))
    }
}
