//! Chooses the hint to show. Each is shown where it applies, until the player has done what it says.

use cavelight_game::{Cover, Event, Game, Mood, Phase, Task, Theme};

use super::Model;

/// The walking hint shows only within this many cells of the start.
const WALK_DISTANCE: f64 = 2.0;
/// A floor's idea is told for this many seconds.
const IDEA_TIME: f64 = 12.0;
/// The way to escape is told until this many guards have been shaken off.
const ESCAPES_TO_LEARN: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Walk,
    /// What the floor is about.
    Idea(Theme),
    Shutter,
    KeepStill,
    LeaveLight,
    Darkness,
    Douse,
    Dig,
    Escape,
}

/// What the player has done since the app started.
#[derive(Default)]
pub struct Learnt {
    has_doused: bool,
    has_dug: bool,
    lantern_presses: u32,
    escapes: u32,
}

impl Learnt {
    pub fn note(&mut self, event: Event) {
        match event {
            Event::Doused => self.has_doused = true,
            Event::Dug => self.has_dug = true,
            Event::Lantern => self.lantern_presses += 1,
            Event::Escaped => self.escapes += 1,
            _ => {}
        }
    }
}

impl Model {
    /// The most urgent thing to teach.
    pub fn lesson(&self) -> Option<Lesson> {
        let Game { floor, thief, phase, .. } = &self.game;
        if *phase != Phase::Playing {
            return None;
        }
        if floor.guards.iter().any(|guard| guard.is_hunting()) {
            return (self.learnt.escapes < ESCAPES_TO_LEARN).then_some(Lesson::Escape);
        }
        let is_first_floor = floor.theme == Theme::Grotto;
        let is_near_guard = floor.guards.iter().any(|it| it.is_seen || it.mood == Mood::Suspicious);
        match self.game.task() {
            _ if is_first_floor && thief.walked < WALK_DISTANCE => Some(Lesson::Walk),
            _ if is_first_floor && is_near_guard => Some(match thief.cover {
                Cover::Lit if thief.is_lantern_open => Lesson::Shutter,
                Cover::Lit => Lesson::LeaveLight,
                _ => Lesson::KeepStill,
            }),
            Some(Task::Douse(_)) if !self.learnt.has_doused => Some(Lesson::Douse),
            Some(Task::Dig(_)) if !self.learnt.has_dug => Some(Lesson::Dig),
            _ if self.learnt.lantern_presses == 1 && is_first_floor => Some(Lesson::Darkness),
            _ if floor.seconds < IDEA_TIME => Some(Lesson::Idea(floor.theme)),
            _ => None,
        }
    }
}
