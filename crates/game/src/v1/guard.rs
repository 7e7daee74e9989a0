//! A guard's state machine in the stealth game: it patrols between three posts, grows suspicious,
//! chases the thief (the player), searches and gives up. It stops to burn any moss (Life cells that
//! block sight) in its path.

use std::f64::consts::{PI, TAU};

use cavelight_core::{Cell, DistanceMap, Eye, Grid, Point, Scene, Walker};

use super::{FLOORS, Moss, SENSE_TIME, TICK, Thief, body};

/// The width in radians of the cone in which a guard notices an open lantern: all but its back.
const LANTERN_CONE: f64 = 1.4 * PI;

// In cells.
const LANTERN_NOTICE_RANGE: f64 = 14.0;
/// It notices a thief this close in any direction.
const TOUCH_RANGE: f64 = 1.3;
const CATCH_RANGE: f64 = 0.95;
const HEARING_RANGE: f64 = 13.0;
/// It stops for moss within `MOSS_NOTICE_RADIUS` of a point this far ahead.
const MOSS_LOOKAHEAD: f64 = 0.8;
const MOSS_NOTICE_RADIUS: f64 = 1.4;
const BURN_RADIUS: f64 = 2.9;
/// It has arrived when it is this close.
const ARRIVAL_RANGE: f64 = 0.1;
/// It faces the cell this many steps along its path, which keeps its light from swinging about.
const FACING_LOOKAHEAD: usize = 4;

// In cells a second.
const PATROL_PACE: f64 = 2.1;
const SEARCH_PACE: f64 = 3.0;
/// The chase speed on each level. The thief can outrun guards on the first two, and then has to hide.
const CHASE_PACES: [f64; FLOORS] = [3.3, 4.1, 4.5, 4.7, 4.9];

// In seconds.
const REST_TIME: f64 = 1.6;
const SEARCH_TIME: f64 = 3.5;
const BURN_TIME: f64 = 1.8;
/// A chase goes on for this long after the thief was last seen.
const TRAIL_TIME: f64 = 0.7;
/// The alarm rises from 0 to 1 in this time, plus `ALARM_TIME_PER_CELL` for each cell to the thief.
const ALARM_TIME: f64 = 0.35;
const ALARM_TIME_PER_CELL: f64 = 0.11;
const CALMING_TIME: f64 = 2.2;

/// If it loses sight of the thief with more alarm than this, it goes to look.
const SEARCH_ALARM: f64 = 0.5;

// In radians a second.
const TURN_SPEED: f64 = 4.5;
const LOOK_AROUND_SPEED: f64 = 1.3;

/// What a guard is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// It walks from post to post.
    Patrolling,
    /// It stands, and faces what it has noticed.
    Suspicious,
    /// It runs after the thief.
    Chasing,
    /// It goes to where it saw or heard something, and looks round.
    Searching,
}

/// Moss that a guard has stopped to burn.
#[derive(Clone, Copy)]
pub struct Burning {
    /// The middle of the fire.
    pub at: Point,
    /// Seconds until the moss is gone.
    pub seconds_left: f64,
}

/// A guard with a torch.
pub struct Guard {
    /// Its position, in cells.
    pub at: Point,
    /// The direction of its light, in radians.
    pub facing: f64,
    /// What it is doing.
    pub mood: Mood,
    /// Its alarm level, from 0 to 1. At 1 it starts to chase.
    pub alarm: f64,
    /// The moss that it has stopped to burn.
    pub burning: Option<Burning>,
    /// The cells that it patrols between. It starts at the first.
    pub posts: [Cell; 3],
    pub next_post: usize,
    /// What it is going to or facing.
    pub goal: Point,
    pub distances_to_goal: DistanceMap,
    /// Seconds that it has stood at its goal or, in a chase, since it saw the thief.
    pub waited: f64,
}

impl Guard {
    /// The width of its light, in radians.
    pub const CONE: f64 = 0.42 * PI;
    /// The length of its light, in cells.
    pub const LIGHT_RANGE: f64 = 8.5;
    /// Within its light, it notices the thief from this many cells away even if the lantern is shut.
    pub const NOTICE_RANGE: f64 = 5.5;

    pub fn new(walker: &Walker, posts: [Cell; 3]) -> Self {
        let at = posts[0].center();
        let goal = posts[1].center();
        let mut guard = Self {
            at,
            facing: (goal - at).angle(),
            mood: Mood::Patrolling,
            alarm: 0.0,
            burning: None,
            posts,
            next_post: 1,
            goal,
            distances_to_goal: DistanceMap::default(),
            waited: 0.0,
        };
        guard.replan(walker);
        guard
    }

    pub fn light(&self) -> Eye {
        Eye::at(self.at).cone(self.facing, Self::CONE).range(Self::LIGHT_RANGE)
    }

    /// Recomputes the distance map to its goal.
    pub fn replan(&mut self, walker: &Walker) {
        walker
            .distances_into([Cell::containing(self.goal)], &mut self.distances_to_goal)
            .expect("a floor is small");
    }

    fn head_for(&mut self, walker: &Walker, goal: Point, mood: Mood) {
        let is_new_cell = Cell::containing(goal) != Cell::containing(self.goal);
        self.goal = goal;
        self.mood = mood;
        self.waited = 0.0;
        if is_new_cell {
            self.replan(walker);
        }
    }

    fn resume_patrol(&mut self, walker: &Walker) {
        self.head_for(walker, self.posts[self.next_post].center(), Mood::Patrolling);
    }

    pub fn hear(&mut self, walker: &Walker, noise: Point) {
        if self.mood != Mood::Chasing && self.at.distance(noise) < HEARING_RANGE {
            self.head_for(walker, noise, Mood::Searching);
        }
    }

    fn notices(&self, thief: &Thief, scene: &Scene) -> bool {
        if !thief.can_be_noticed() {
            return false;
        }
        let eye = Eye::at(self.at);
        let sees = |eye: Eye| scene.sees(&eye, thief.at) == Ok(true);
        // In a chase it looks all round.
        let cone = |width: f64| {
            eye.cone(self.facing, if self.mood == Mood::Chasing { TAU } else { width })
        };
        sees(eye.range(TOUCH_RANGE))
            || sees(cone(Self::CONE).range(Self::NOTICE_RANGE))
            || (thief.is_lantern_open && sees(cone(LANTERN_CONE).range(LANTERN_NOTICE_RANGE)))
    }

    /// Changes its alarm and mood by whether it notices the thief.
    pub fn look_for(&mut self, thief: &Thief, scene: &Scene, walker: &Walker) {
        if self.burning.is_some() {
            return;
        }
        if self.notices(thief, scene) {
            self.raise_alarm(walker, thief.at);
        } else if self.mood == Mood::Chasing {
            self.waited += SENSE_TIME;
            if self.waited > TRAIL_TIME {
                self.head_for(walker, self.goal, Mood::Searching);
            }
        } else {
            self.calm_down(walker);
        }
    }

    fn raise_alarm(&mut self, walker: &Walker, thief: Point) {
        let time_to_fill = ALARM_TIME + ALARM_TIME_PER_CELL * self.at.distance(thief);
        self.alarm = (self.alarm + SENSE_TIME / time_to_fill).min(1.0);
        let is_sure = self.alarm >= 1.0 || self.mood == Mood::Chasing;
        self.head_for(walker, thief, if is_sure { Mood::Chasing } else { Mood::Suspicious });
    }

    fn calm_down(&mut self, walker: &Walker) {
        if self.mood == Mood::Suspicious {
            if self.alarm > SEARCH_ALARM {
                self.head_for(walker, self.goal, Mood::Searching);
            } else if self.alarm == 0.0 {
                self.resume_patrol(walker);
            }
        }
        self.alarm = (self.alarm - SENSE_TIME / CALMING_TIME).max(0.0);
    }

    pub fn has_caught(&self, thief: &Thief) -> bool {
        self.mood == Mood::Chasing
            && self.burning.is_none()
            && self.at.distance(thief.at) < CATCH_RANGE
    }

    /// Moves on by one step.
    pub fn tick(&mut self, walls: &Grid, walker: &Walker, moss: &mut Moss, depth: usize) {
        if let Some(Burning { at, seconds_left }) = self.burning {
            self.turn_to(at);
            if seconds_left > 0.0 {
                self.burning = Some(Burning { at, seconds_left: seconds_left - TICK });
                return;
            }
            self.burning = None;
            moss.clear_around(at, BURN_RADIUS);
            return;
        }
        let ahead = self.at + Point::from_angle(self.facing) * MOSS_LOOKAHEAD;
        if let Some(cell) = moss.cells_around(ahead, MOSS_NOTICE_RADIUS).next() {
            self.burning = Some(Burning { at: cell.center(), seconds_left: BURN_TIME });
        }

        match self.mood {
            Mood::Suspicious => self.turn_to(self.goal),
            Mood::Patrolling => self.walk_or_wait(walls, walker, PATROL_PACE, REST_TIME),
            Mood::Searching => self.walk_or_wait(walls, walker, SEARCH_PACE, SEARCH_TIME),
            Mood::Chasing => {
                if let Some(waypoint) = self.waypoint() {
                    self.walk_to(waypoint, walls, CHASE_PACES[depth]);
                }
            }
        }
    }

    /// Walks to its goal. There it looks round for `wait_time`, and then goes to its next post.
    fn walk_or_wait(&mut self, walls: &Grid, walker: &Walker, pace: f64, wait_time: f64) {
        if let Some(waypoint) = self.waypoint() {
            self.walk_to(waypoint, walls, pace);
            return;
        }
        self.waited += TICK;
        self.facing += LOOK_AROUND_SPEED * TICK;
        if self.waited > wait_time {
            self.next_post = (self.next_post + 1) % self.posts.len();
            self.resume_patrol(walker);
        }
    }

    /// The cells on its way to the goal, after the one that it is in.
    fn path_ahead(&self) -> impl Iterator<Item = Cell> {
        self.distances_to_goal.path_from(Cell::containing(self.at)).skip(1)
    }

    /// The next point to walk to, or `None` if it has arrived.
    fn waypoint(&self) -> Option<Point> {
        let waypoint = match self.path_ahead().next() {
            Some(cell) => cell.center(),
            None if self.mood == Mood::Chasing => self.goal,
            None => return None,
        };
        (waypoint.distance(self.at) > ARRIVAL_RANGE).then_some(waypoint)
    }

    fn walk_to(&mut self, waypoint: Point, walls: &Grid, pace: f64) {
        let farther_on = self.path_ahead().take(FACING_LOOKAHEAD).last();
        self.turn_to(farther_on.map_or(waypoint, Cell::center));
        let motion = (waypoint - self.at) * (pace * TICK / waypoint.distance(self.at));
        self.at = body::slide(walls, self.at, motion);
    }

    fn turn_to(&mut self, point: Point) {
        let max_turn = TURN_SPEED * TICK;
        self.facing += body::turn_toward(self.facing, point - self.at).clamp(-max_turn, max_turn);
    }
}
