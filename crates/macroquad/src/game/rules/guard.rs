//! A guard: it walks its round, grows suspicious, chases, searches and gives up.

use std::f64::consts::PI;

use cavelight_core::{Cell, DistanceMap, Eye, Grid, Point, Scene, Walker};

use super::{Event, FLOORS, GLANCE_TIME, Moss, Thief, slide};
use crate::scene::TICK;

const CONE: f64 = 0.42 * PI;
// In cells.
const CONE_REACH: f64 = 8.5;
/// How far off it notices a thief in its cone, and one with an open lantern anywhere but behind it.
const NOTICES_DARK: f64 = 5.5;
const NOTICES_LANTERN: f64 = 14.0;
const BUMP: f64 = 1.3;
const CATCH: f64 = 0.95;
const HEARING: f64 = 13.0;
const BURN_REACH: f64 = 2.0;
// In cells a second.
const PATROL_PACE: f64 = 2.1;
const SEARCH_PACE: f64 = 3.0;
/// By floor. The thief can outrun the first two, and after that has to hide.
const CHASE_PACES: [f64; FLOORS] = [3.3, 4.1, 4.5, 4.7, 4.9];
// In seconds.
const REST_TIME: f64 = 1.6;
const SEARCH_TIME: f64 = 3.5;
const BURN_TIME: f64 = 1.8;
const TRAIL_TIME: f64 = 0.7;
const CALMING_TIME: f64 = 2.2;
/// Radians a second.
const TURNING: f64 = 4.5;
const LOOKING_ROUND: f64 = 1.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    Patrolling,
    /// It stands, and peers at something.
    Suspicious,
    Chasing,
    /// It goes to where it saw or heard something, and looks round.
    Searching,
}

pub struct Guard {
    pub at: Point,
    pub facing: f64,
    pub mood: Mood,
    /// From 0 to 1, at which it gives chase.
    pub alarm: f64,
    /// The moss that it has stopped to burn, and the seconds left.
    pub burning: Option<(Point, f64)>,
    /// Whether the thief sees it, and whether the thief at least hears it.
    pub is_seen: bool,
    pub is_heard: bool,
    pub(super) posts: [Cell; 3],
    post: usize,
    /// What it is going to or peering at, and the way there.
    goal: Point,
    way: DistanceMap,
    /// Seconds that it has stood at its goal, or in a chase since it saw the thief.
    waited: f64,
}

impl Guard {
    pub const CONE: f64 = CONE;
    pub const REACH: f64 = CONE_REACH;
    pub const KEEN_REACH: f64 = NOTICES_DARK;

    pub(super) fn new(walker: &Walker, posts: [Cell; 3]) -> Self {
        let (at, goal) = (posts[0].center(), posts[1].center());
        let mut guard = Self {
            facing: (goal - at).angle(),
            mood: Mood::Patrolling,
            alarm: 0.0,
            burning: None,
            is_seen: false,
            is_heard: false,
            post: 1,
            way: DistanceMap::default(),
            waited: 0.0,
            at,
            goal,
            posts,
        };
        guard.replan(walker);
        guard
    }

    pub fn light(&self) -> Eye {
        Eye::at(self.at).cone(self.facing, CONE).range(CONE_REACH)
    }

    pub(super) fn replan(&mut self, walker: &Walker) {
        walker
            .distances_into([Cell::containing(self.goal)], &mut self.way)
            .expect("a floor is small");
    }

    fn head_for(&mut self, walker: &Walker, goal: Point, mood: Mood) {
        let is_new = Cell::containing(goal) != Cell::containing(self.goal);
        (self.goal, self.mood, self.waited) = (goal, mood, 0.0);
        if is_new {
            self.replan(walker);
        }
    }

    pub(super) fn hear(&mut self, walker: &Walker, noise: Point) {
        if self.mood != Mood::Chasing && self.at.distance(noise) < HEARING {
            self.head_for(walker, noise, Mood::Searching);
        }
    }

    pub(super) fn notices(&self, scene: &Scene, thief: &Thief) -> bool {
        let width = |usual: f64| if self.mood == Mood::Chasing { 2.0 * PI } else { usual };
        let eye = Eye::at(self.at);
        let eyes = [eye.range(BUMP), eye.cone(self.facing, width(CONE)).range(NOTICES_DARK)];
        let lantern = thief
            .is_lantern_open
            .then(|| eye.cone(self.facing, width(1.4 * PI)).range(NOTICES_LANTERN));
        thief.grace <= 0.0
            && eyes.into_iter().chain(lantern).any(|eye| scene.sees(&eye, thief.at) == Ok(true))
    }

    pub(super) fn watch(&mut self, scene: &Scene, walker: &Walker, thief: &Thief) -> Option<Event> {
        let (was, distance) = (self.mood, self.at.distance(thief.at));
        if self.burning.is_some() {
            return None;
        } else if self.notices(scene, thief) {
            // The nearer the thief is, the sooner it is sure.
            self.alarm = (self.alarm + GLANCE_TIME / (0.35 + 0.11 * distance)).min(1.0);
            let is_sure = self.alarm >= 1.0 || was == Mood::Chasing;
            self.head_for(walker, thief.at, if is_sure { Mood::Chasing } else { Mood::Suspicious });
        } else if was == Mood::Chasing {
            self.waited += GLANCE_TIME;
            if self.waited > TRAIL_TIME {
                self.head_for(walker, self.goal, Mood::Searching);
            }
        } else {
            if was == Mood::Suspicious && self.alarm > 0.5 {
                self.head_for(walker, self.goal, Mood::Searching);
            } else if was == Mood::Suspicious && self.alarm == 0.0 {
                self.head_for(walker, self.posts[self.post].center(), Mood::Patrolling);
            }
            self.alarm = (self.alarm - GLANCE_TIME / CALMING_TIME).max(0.0);
        }
        match self.mood {
            Mood::Chasing if was != Mood::Chasing => Some(Event::Spotted),
            Mood::Suspicious if was == Mood::Patrolling => Some(Event::Suspected),
            _ => None,
        }
    }

    pub(super) fn has_caught(&self, thief: &Thief) -> bool {
        self.mood == Mood::Chasing && self.burning.is_none() && self.at.distance(thief.at) < CATCH
    }

    fn turn_to(&mut self, point: Point) {
        let (way, ahead) = (point - self.at, Point::from_angle(self.facing));
        self.facing += Point::new(ahead.dot(way), ahead.cross(way))
            .angle()
            .clamp(-TURNING * TICK, TURNING * TICK);
    }

    /// Returns where it has burnt moss.
    pub(super) fn tick(
        &mut self,
        walls: &Grid,
        walker: &Walker,
        moss: &mut Moss,
        depth: usize,
    ) -> Option<Point> {
        if let Some((at, left)) = self.burning.take() {
            self.turn_to(at);
            self.burning = (left > 0.0).then_some((at, left - TICK));
            return self.burning.is_none().then(|| moss.kill(at, BURN_REACH + 0.9)).map(|()| at);
        }
        let ahead = self.at + Point::from_angle(self.facing) * 0.8;
        self.burning =
            moss.near(ahead, BURN_REACH - 0.6).next().map(|cell| (cell.center(), BURN_TIME));

        let next = self.way.path_from(Cell::containing(self.at)).nth(1).map(Cell::center);
        let aim = next
            .or((self.mood == Mood::Chasing).then_some(self.goal))
            .filter(|aim| aim.distance(self.at) > 0.1);
        match (self.mood, aim) {
            (Mood::Suspicious, _) => self.turn_to(self.goal),
            (mood, Some(aim)) => {
                let pace = match mood {
                    Mood::Chasing => CHASE_PACES[depth],
                    Mood::Searching => SEARCH_PACE,
                    _ => PATROL_PACE,
                };
                // Looking farther on than it steps keeps its light from wagging.
                let beyond = self.way.path_from(Cell::containing(self.at)).take(5).last();
                self.turn_to(beyond.filter(|_| next.is_some()).map_or(aim, Cell::center));
                self.at =
                    slide(walls, self.at, (aim - self.at) * (pace * TICK / aim.distance(self.at)));
            }
            (Mood::Chasing, None) => {}
            (mood, None) => {
                (self.waited, self.facing) =
                    (self.waited + TICK, self.facing + LOOKING_ROUND * TICK);
                if self.waited > if mood == Mood::Searching { SEARCH_TIME } else { REST_TIME } {
                    self.post = (self.post + 1) % self.posts.len();
                    self.head_for(walker, self.posts[self.post].center(), Mood::Patrolling);
                }
            }
        }
        None
    }
}
