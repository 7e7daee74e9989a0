//! The thief's walk: sliding along walls, opening doors, pushing carts, and the noise of each footstep.

use cavelight_core::{Cell, Collider, Point};

use super::Game;
use crate::route::BODY_RADIUS;
use crate::{Event, IN_RANGE, TICK, Tool};

/// In cells.
const FOOTSTEP_LENGTH: f64 = 1.3;
/// Wading is this share of the pace on dry ground.
const WADING_SHARE: f64 = 0.75;
/// In seconds.
const LINGERING_TIME: f64 = 4.0;
/// The thief may linger within this many cells of the start.
const SAFE_RADIUS: f64 = 12.0;

impl Game {
    pub(super) fn walk(&mut self) {
        let Self { floor, thief, .. } = self;
        let is_wading = floor.water.get(Cell::containing(thief.at)) == Some(true);
        let pace = if is_wading { WADING_SHARE * thief.pace() } else { thief.pace() };
        let is_moving = thief.is_walking && thief.swing.is_none();
        let motion = if is_moving { thief.heading * (pace * TICK) } else { Point::ZERO };
        let body = Collider::new(thief.at, BODY_RADIUS);
        let slide = floor.solids().slide(&body, motion).expect(IN_RANGE);
        let footsteps = (thief.walked / FOOTSTEP_LENGTH) as u64;
        thief.walked += thief.at.distance(slide.center());
        thief.at = slide.center();
        let has_stepped = (thief.walked / FOOTSTEP_LENGTH) as u64 > footsteps;

        let touched = slide.contacts().iter().find_map(|contact| floor.touch(contact, motion));
        let was_at_locked_door = self.is_at_locked_door;
        self.is_at_locked_door = touched == Some(Event::Locked);
        if let Some(event) = touched.filter(|_| !(was_at_locked_door && self.is_at_locked_door)) {
            self.report(event);
        }
        if has_stepped {
            self.report(self.footstep(is_wading));
        }
    }

    /// A lantern that stands in one place draws the guards, except where the thief arrives.
    pub(super) fn linger(&mut self) {
        let Self { floor, thief, .. } = self;
        let is_idle = thief.is_lantern_open && !thief.is_walking && thief.swing.is_none();
        let is_exposed = thief.at.distance(floor.start) > SAFE_RADIUS;
        self.lingering = if is_idle && is_exposed { self.lingering + TICK } else { 0.0 };
        if self.lingering > LINGERING_TIME {
            self.lingering = 0.0;
            self.report(Event::Lingered);
        }
    }

    /// With the lantern open the thief runs, but steps over bones.
    fn footstep(&self, is_wading: bool) -> Event {
        let is_on_bones = self.floor.bones.get(Cell::containing(self.thief.at)) == Some(true);
        match self.thief.is_lantern_open {
            _ if self.thief.tools.has(Tool::Boots) => Event::Tiptoe,
            true if is_wading => Event::Splash,
            true => Event::Step,
            false if is_on_bones => Event::Crunch,
            false => Event::Tiptoe,
        }
    }
}
