//! What a guard sees and hears, and how that changes its mood.

use std::f64::consts::{PI, TAU};

use cavelight_core::{Eye, Point, Scene};

use super::{Guard, Mood, Surroundings};
use crate::event::report;
use crate::{Cover, Event, Happening, SENSE_TIME, Thief, Tool};

// The widths of its view, in radians: for a thief in the cave's light, and for an open lantern.
const LIT_CONE: f64 = 0.9 * PI;
const LANTERN_CONE: f64 = 1.5 * PI;

// In cells.
/// It notices a thief this close, in any direction and in any cover.
const TOUCH_RANGE: f64 = 1.2;
/// In a chase it follows a thief in the dark from this far, in any direction.
const PURSUIT_RANGE: f64 = 4.5;
/// It notices a cold brazier from this far.
const BRAZIER_RANGE: f64 = 9.0;
/// In a chase it finds a new route when the thief is this far from the end of the old one.
const REPLAN_DISTANCE: f64 = 0.4;

// In seconds.
/// The alarm rises from 0 to 1 in this time, plus `ALARM_TIME_PER_CELL` for each cell to the thief.
const ALARM_TIME: f64 = 0.4;
const ALARM_TIME_PER_CELL: f64 = 0.09;
const CALMING_TIME: f64 = 2.0;
/// It knows where the thief is for this long after it last saw.
const TRAIL_TIME: f64 = 0.8;
/// It does not miss a brazier's light until that has been out this long.
const COLD_TIME: f64 = 12.0;

/// With the cloak, the alarm rises at this share of its rate.
const CLOAK_RATE: f64 = 0.65;
/// If it loses sight of the thief with more alarm than this, it goes to look.
const SEARCH_ALARM: f64 = 0.45;
/// It also goes after this many glimpses.
const SEARCH_GLIMPSES: u32 = 4;
/// How many more places it searches after a chase or a call.
const PLACES_AFTER_CHASE: u32 = 2;

impl Guard {
    fn notices(&self, thief: &Thief, scene: &Scene) -> bool {
        if !thief.can_be_noticed() || self.at.distance(thief.at) > Self::LIT_RANGE {
            return false;
        }
        let sees = |width: f64, range: f64| {
            let eye = Eye::at(self.at).cone(self.facing, width).range(range);
            scene.sees(&eye, thief.at) == Ok(true)
        };
        let is_in_view = match thief.cover {
            Cover::Lit if self.is_hunting() => sees(TAU, Self::LIT_RANGE),
            Cover::Lit if thief.is_lantern_open => sees(LANTERN_CONE, Self::LIT_RANGE),
            Cover::Lit => sees(LIT_CONE, Self::LIT_RANGE),
            Cover::Dark => {
                sees(Self::CONE, Self::TORCH_RANGE)
                    || (self.is_hunting() && sees(TAU, PURSUIT_RANGE))
            }
            Cover::Still if self.is_hunting() => sees(TAU, Self::CLOSE_RANGE),
            Cover::Still => sees(Self::CONE, Self::CLOSE_RANGE),
            Cover::Moss => false,
        };
        is_in_view || sees(TAU, TOUCH_RANGE)
    }

    /// Changes its alarm and mood by what it sees.
    pub(crate) fn look(&mut self, thief: &Thief, around: &mut Surroundings<'_>) {
        if self.burning.is_some() || self.mood == Mood::Dazed {
            self.unseen_time += SENSE_TIME;
            return;
        }
        let notices = self.notices(thief, around.scene);
        self.unseen_time = if notices { 0.0 } else { self.unseen_time + SENSE_TIME };
        if self.is_hunting() {
            self.follow_trail(thief.at, around);
        } else if notices {
            self.grow_sure(thief, around);
        } else {
            self.calm_down(around);
        }
    }

    fn follow_trail(&mut self, thief: Point, around: &mut Surroundings<'_>) {
        if self.unseen_time > TRAIL_TIME {
            self.head_for(self.goal, Mood::Searching(PLACES_AFTER_CHASE), around.ways);
            report(around.happenings, Event::Escaped, self.at);
        } else if self.goal.distance(thief) > REPLAN_DISTANCE || self.route.is_done() {
            self.head_for(thief, self.mood, around.ways);
        }
    }

    fn grow_sure(&mut self, thief: &Thief, around: &mut Surroundings<'_>) {
        let time_to_fill = ALARM_TIME + ALARM_TIME_PER_CELL * self.at.distance(thief.at);
        let rate = if thief.tools.has(Tool::Cloak) { CLOAK_RATE } else { 1.0 };
        if self.alarm == 0.0 {
            self.glimpses += 1;
            report(around.happenings, Event::Suspected, self.at);
        }
        self.alarm = (self.alarm + rate * SENSE_TIME / time_to_fill).min(1.0);
        self.goal = thief.at;
        if self.alarm == 1.0 {
            self.set_mood(Mood::Startled);
            report(around.happenings, Event::Spotted, self.at);
        } else {
            self.set_mood(Mood::Suspicious);
        }
    }

    fn calm_down(&mut self, around: &mut Surroundings<'_>) {
        match self.mood {
            Mood::Suspicious if self.alarm > SEARCH_ALARM || self.glimpses >= SEARCH_GLIMPSES => {
                self.head_for(self.goal, Mood::Searching(1), around.ways);
            }
            Mood::Suspicious if self.alarm == 0.0 => self.resume_round(around.ways),
            Mood::Patrolling => self.look_for_cold_brazier(around),
            _ => {}
        }
        self.alarm = (self.alarm - SENSE_TIME / CALMING_TIME).max(0.0);
    }

    fn look_for_cold_brazier(&mut self, around: &mut Surroundings<'_>) {
        let eye = Eye::at(self.at).cone(self.facing, LIT_CONE).range(BRAZIER_RANGE);
        let cold = around.braziers.iter().position(|brazier| {
            let is_missed = !brazier.is_lit && brazier.cold_time > COLD_TIME;
            is_missed && around.scene.sees(&eye, brazier.at) == Ok(true)
        });
        if let Some(index) = cold {
            self.head_for(around.braziers[index].at, Mood::Kindling(index), around.ways);
        }
    }

    /// Goes to a noise that reaches it. Another guard's call tells it where the `thief` is.
    pub(crate) fn hear(&mut self, noise: Happening, thief: Point, around: &mut Surroundings<'_>) {
        let is_busy = self.is_hunting() || matches!(self.mood, Mood::Dazed | Mood::Suspicious);
        if is_busy || !around.ways.carries(noise.at, self.at, noise.event.loudness()) {
            return;
        }
        if !matches!(self.mood, Mood::Searching(_)) {
            report(around.happenings, Event::Suspected, self.at);
        }
        if noise.event == Event::Spotted {
            self.head_for(thief, Mood::Searching(PLACES_AFTER_CHASE), around.ways);
        } else {
            self.head_for(noise.at, Mood::Searching(0), around.ways);
        }
    }
}
