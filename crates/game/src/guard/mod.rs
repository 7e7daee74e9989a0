//! A guard: it walks its round, grows suspicious, starts and calls the others, chases, searches and
//! gives up. This file has its state and how it moves, and `senses` what it notices.

mod senses;

use std::f64::consts::PI;

use cavelight_core::{Cell, Eye, Point, Scene};
use rand_xoshiro::SplitMix64;

use crate::event::report;
use crate::floor::cells_around;
use crate::route::{BODY_RADIUS, Route, Ways, random_direction, turned};
use crate::{Brazier, Event, Happening, Moss, TICK, Thief};

// In cells.
const CATCH_RANGE: f64 = 0.85;
const BURN_RADIUS: f64 = 2.2;
/// It stops for moss within `MOSS_NOTICE_RADIUS` of a point this far ahead.
const MOSS_LOOKAHEAD: f64 = 0.7;
const MOSS_NOTICE_RADIUS: f64 = 0.8;
/// Each place of a search is up to this far from the last.
const SEARCH_STRIDE: f64 = 5.0;
/// Its footsteps are reported this far apart.
const FOOTSTEP_LENGTH: f64 = 1.6;
/// It lights a brazier from this far.
const KINDLING_RANGE: f64 = 1.2;

// In cells a second.
const PATROL_PACE: f64 = 1.8;
const SEARCH_PACE: f64 = 2.3;
const TIRED_PACE: f64 = 3.1;

// In seconds.
const REST_TIME: f64 = 2.0;
const LOOK_TIME: f64 = 1.3;
/// It stands this long when it has seen the thief, which is the thief's head start.
const START_TIME: f64 = 0.6;
/// It runs this long before it tires.
const STAMINA: f64 = 4.5;
const BURN_TIME: f64 = 2.0;
const DAZE_TIME: f64 = 4.0;

// In radians a second.
const TURN_SPEED: f64 = 4.0;
const LOOK_AROUND_SPEED: f64 = 1.4;

/// What a guard is doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    /// It walks from post to post.
    Patrolling,
    /// It stands, and faces what it has noticed.
    Suspicious,
    /// It has seen the thief, and shouts before it runs.
    Startled,
    /// It runs after the thief.
    Chasing,
    /// It goes to where it saw or heard something, and looks round there and in this many more places.
    Searching(u32),
    /// It goes to light the brazier with this index.
    Kindling(usize),
    /// A spore from the sling has hit it.
    Dazed,
}

/// What a guard acts on.
pub(crate) struct Surroundings<'a> {
    pub chase_pace: f64,
    pub scene: &'a Scene,
    pub ways: &'a mut Ways,
    pub moss: &'a mut Moss,
    pub braziers: &'a mut [Brazier],
    pub rng: &'a mut SplitMix64,
    pub happenings: &'a mut Vec<Happening>,
}

/// A guard with a torch.
#[derive(Clone, Debug)]
pub struct Guard {
    /// Its position, in cells.
    pub at: Point,
    /// The direction of its light, in radians.
    pub facing: f64,
    /// How many cells it has walked.
    pub walked: f64,
    /// Whether it moved in the last step.
    pub is_walking: bool,
    /// What it is doing.
    pub mood: Mood,
    /// Seconds since that began.
    pub mood_time: f64,
    /// How sure it is of the thief, from 0 to 1. At 1 it gives chase.
    pub alarm: f64,
    /// The moss that it has stopped to burn, and the seconds that this has taken.
    pub burning: Option<(Point, f64)>,
    /// Whether the thief sees it.
    pub is_seen: bool,
    /// Whether the thief sees or hears it.
    pub is_heard: bool,
    /// Its round. It starts at the first.
    pub(crate) posts: Vec<Point>,
    next_post: usize,
    /// What it is going to or facing.
    goal: Point,
    route: Route,
    /// Seconds that it has stood at its goal.
    waited: f64,
    /// Seconds since it last saw the thief.
    unseen_time: f64,
    /// How many times it has glimpsed the thief since its last post or search.
    glimpses: u32,
}

impl Guard {
    /// The width of its torch's light, in radians.
    pub const CONE: f64 = 0.42 * PI;
    /// In that light it notices the thief from this many cells away, even with the lantern shut.
    pub const TORCH_RANGE: f64 = 6.0;
    /// If the thief also keeps still, only from this many.
    pub const CLOSE_RANGE: f64 = 2.5;
    /// It notices a thief who is lit from this many cells away.
    pub const LIT_RANGE: f64 = 11.0;

    pub(crate) fn new(posts: Vec<Point>) -> Self {
        let at = posts[0];
        Self {
            at,
            facing: (posts[1] - at).angle(),
            walked: 0.0,
            is_walking: false,
            mood: Mood::Patrolling,
            mood_time: 0.0,
            alarm: 0.0,
            burning: None,
            is_seen: false,
            is_heard: false,
            posts,
            next_post: 0,
            goal: at,
            route: Route::default(),
            waited: 0.0,
            unseen_time: 0.0,
            glimpses: 0,
        }
    }

    /// Returns whether it has seen the thief, and not yet lost the trail.
    #[must_use]
    pub fn is_hunting(&self) -> bool {
        matches!(self.mood, Mood::Startled | Mood::Chasing)
    }

    pub(crate) fn return_home(&mut self) {
        *self = Self::new(std::mem::take(&mut self.posts));
    }

    /// Returns the light of its torch.
    #[must_use]
    pub fn torch(&self) -> Eye {
        Eye::at(self.at).cone(self.facing, Self::CONE).range(Self::TORCH_RANGE)
    }

    pub(crate) fn has_caught(&self, thief: &Thief, solids: &Scene) -> bool {
        self.mood == Mood::Chasing
            && self.burning.is_none()
            && self.at.distance(thief.at) < CATCH_RANGE
            && solids.line_of_sight(self.at, thief.at)
    }

    pub(crate) fn daze(&mut self) {
        self.set_mood(Mood::Dazed);
        self.alarm = 0.0;
        self.burning = None;
    }

    fn set_mood(&mut self, mood: Mood) {
        if self.mood != mood {
            self.mood_time = 0.0;
        }
        self.mood = mood;
        self.waited = 0.0;
    }

    fn head_for(&mut self, goal: Point, mood: Mood, ways: &mut Ways) {
        self.set_mood(mood);
        self.goal = goal;
        self.replan(ways);
    }

    /// Finds a route to its goal, or to the nearest place to that where it fits.
    pub(crate) fn replan(&mut self, ways: &mut Ways) {
        let [from, to] =
            [self.at, self.goal].map(|point| ways.slide(point, Point::ZERO, BODY_RADIUS));
        self.route = ways.route(from, to, BODY_RADIUS);
    }

    fn resume_round(&mut self, ways: &mut Ways) {
        self.head_for(self.posts[self.next_post], Mood::Patrolling, ways);
    }

    /// Moves on by one step.
    pub(crate) fn tick(&mut self, around: &mut Surroundings<'_>) {
        self.mood_time += TICK;
        self.is_walking = false;
        if self.burning.is_some() {
            self.burn_moss(around);
            return;
        }
        match self.mood {
            Mood::Startled if self.mood_time > START_TIME => {
                self.head_for(self.goal, Mood::Chasing, around.ways);
            }
            Mood::Suspicious | Mood::Startled => self.turn_to(self.goal),
            Mood::Dazed if self.mood_time > DAZE_TIME => self.search_nearby(1, around),
            Mood::Dazed => {}
            Mood::Chasing => {
                let pace = if self.mood_time < STAMINA { around.chase_pace } else { TIRED_PACE };
                self.walk(pace, around);
            }
            Mood::Kindling(index) => self.go_and_kindle(index, around),
            Mood::Patrolling if !self.route.is_done() => self.walk(PATROL_PACE, around),
            Mood::Searching(_) if !self.route.is_done() => self.walk(SEARCH_PACE, around),
            Mood::Patrolling | Mood::Searching(_) => self.look_around(around),
        }
    }

    /// Turns on the spot for a while, and then goes on with its search or its round.
    fn look_around(&mut self, around: &mut Surroundings<'_>) {
        self.waited += TICK;
        self.glimpses = 0;
        self.facing += LOOK_AROUND_SPEED * TICK;
        match self.mood {
            Mood::Searching(_) if self.waited < LOOK_TIME => {}
            Mood::Searching(0) => self.resume_round(around.ways),
            Mood::Searching(places) => self.search_nearby(places - 1, around),
            _ if self.waited < REST_TIME => {}
            _ => {
                self.next_post = (self.next_post + 1) % self.posts.len();
                self.resume_round(around.ways);
            }
        }
    }

    /// Goes to look at the more open of two random places, and then at `places` more.
    fn search_nearby(&mut self, places: u32, around: &mut Surroundings<'_>) {
        let [first, second] = [(); 2].map(|()| {
            around.ways.slide(self.at, random_direction(around.rng) * SEARCH_STRIDE, BODY_RADIUS)
        });
        let goal = if first.distance(self.at) > second.distance(self.at) { first } else { second };
        self.head_for(goal, Mood::Searching(places), around.ways);
    }

    fn go_and_kindle(&mut self, index: usize, around: &mut Surroundings<'_>) {
        let brazier = &mut around.braziers[index];
        let is_there = self.at.distance(brazier.at) < KINDLING_RANGE;
        if brazier.is_lit || (!is_there && self.route.is_done()) {
            self.resume_round(around.ways);
        } else if !is_there {
            self.walk(PATROL_PACE, around);
        } else if self.waited < LOOK_TIME {
            self.waited += TICK;
            self.turn_to(self.goal);
        } else {
            brazier.is_lit = true;
            report(around.happenings, Event::Kindled, brazier.at);
        }
    }

    fn walk(&mut self, pace: f64, around: &mut Surroundings<'_>) {
        let motion = self.route.advance(self.at, pace * TICK) - self.at;
        if motion == Point::ZERO {
            return;
        }
        // Its route is clear of rock, but a cart may have rolled into it.
        let is_among_carts = around.ways.scene.bodies().next().is_some();
        let from = self.at;
        self.at = if is_among_carts {
            around.ways.slide(from, motion, BODY_RADIUS)
        } else {
            from + motion
        };
        if self.at.distance(from) < motion.length() / 2.0 {
            self.replan(around.ways);
        }
        self.facing = turned(self.facing, motion, TURN_SPEED);
        self.is_walking = true;

        let footsteps = (self.walked / FOOTSTEP_LENGTH) as u64;
        self.walked += motion.length();
        if (self.walked / FOOTSTEP_LENGTH) as u64 > footsteps && self.is_heard {
            report(around.happenings, Event::Patrol, self.at);
        }
        let ahead = self.at + motion.normalize_or_zero() * MOSS_LOOKAHEAD;
        let moss = around.moss.live_around(ahead, MOSS_NOTICE_RADIUS).next();
        self.burning = moss.map(|cell| (Cell::center(cell), 0.0));
    }

    fn burn_moss(&mut self, around: &mut Surroundings<'_>) {
        let Some((at, seconds)) = self.burning.take() else { return };
        self.turn_to(at);
        if seconds < BURN_TIME {
            self.burning = Some((at, seconds + TICK));
        } else {
            around.moss.clear(cells_around(at, BURN_RADIUS));
            report(around.happenings, Event::Burnt, at);
        }
    }

    fn turn_to(&mut self, point: Point) {
        self.facing = turned(self.facing, point - self.at, TURN_SPEED);
    }
}
