//! Who sees and hears whom on a floor, and what the thief has explored.

use cavelight_core::{Cell, CellEye, Eye, Point, View};

use super::Floor;
use crate::event::report;
use crate::{Cover, Event, Guard, Happening, IN_RANGE, Thief, Tool};

/// The thief is in moss if a cell lives within this many cells.
const MOSS_COVER: f64 = 1.25;
/// The thief hears guards from this many cells away, even through rock.
const EARSHOT: f64 = 9.0;
/// With the lantern open, loot glints from this many cells away, which is beyond its light.
const GLINT_RANGE: f64 = 18.0;

impl Floor {
    /// The thief shows in light of at least this level.
    pub const REVEALING_LIGHT: f32 = 0.45;

    /// Brings the scene and the lamps up to date, and returns how well the thief is hidden.
    pub(crate) fn update_light(&mut self, thief: &Thief) -> Cover {
        self.update_moss_in_scene(thief.at);
        for brazier in &self.braziers {
            let lamp = *self.lamps.get(brazier.lamp).expect(IN_RANGE);
            self.lamps.set(brazier.lamp, lamp.on(brazier.is_lit)).expect(IN_RANGE);
        }
        self.lamps.update(&self.scene).expect(IN_RANGE);
        if thief.is_lantern_open || self.is_bright(thief.at) {
            Cover::Lit
        } else if self.moss.live_around(thief.at, MOSS_COVER).next().is_some() {
            Cover::Moss
        } else if thief.is_walking || thief.swing.is_some() {
            Cover::Dark
        } else {
            Cover::Still
        }
    }

    /// Returns whether the floor's own lights would give away a thief at `point`.
    #[must_use]
    pub fn is_bright(&self, point: Point) -> bool {
        self.lamps.light_at(point).level >= Self::REVEALING_LIGHT
    }

    /// The guards and the dragon look for the thief.
    pub(crate) fn look_for_thief(&mut self, thief: &Thief, happenings: &mut Vec<Happening>) {
        let (guards, mut surroundings) = self.guards_at_work(happenings);
        for guard in guards {
            guard.look(thief, &mut surroundings);
        }
        if let Some(dragon) = &mut self.dragon {
            dragon.look(thief, &self.ways.scene, happenings);
        }
    }

    /// Lets the guards and the dragon hear the noises among the happenings from `first` on.
    pub(crate) fn spread_noises(
        &mut self,
        first: usize,
        thief: Point,
        happenings: &mut Vec<Happening>,
    ) {
        for index in first..happenings.len() {
            let noise = happenings[index];
            if noise.event.loudness() == 0.0 {
                continue;
            }
            self.was_spotted |= noise.event == Event::Spotted;
            let (guards, mut surroundings) = self.guards_at_work(happenings);
            for guard in guards {
                guard.hear(noise, thief, &mut surroundings);
            }
            if let Some(dragon) = &mut self.dragon
                && let Some(event) = dragon.hear(noise, &mut self.ways)
            {
                report(happenings, event, dragon.at);
            }
        }
    }

    /// Marks the cells, loot and guards that the thief sees. A cell must be both lit and in sight.
    pub(crate) fn reveal(&mut self, thief: &Thief) {
        let sight = self.scene.view(&Eye::at(thief.at).range(Thief::SIGHT_RANGE)).expect(IN_RANGE);
        let earshot = if thief.tools.has(Tool::Horn) { 2.0 * EARSHOT } else { EARSHOT };
        for guard in &mut self.guards {
            guard.is_seen = sight.contains(guard.at);
            guard.is_heard = guard.is_seen || guard.at.distance(thief.at) < earshot;
        }

        self.explore(thief, &sight);
        for loot in &mut self.loot {
            let is_in_range = thief.is_lantern_open && loot.at.distance(thief.at) < GLINT_RANGE;
            let is_mapped = self.explored.get(Cell::containing(loot.at)) == Some(true);
            loot.is_known |= is_mapped || (is_in_range && sight.contains(loot.at));
        }
    }

    /// Maps the cells that are seen for the first time, and those round them, such as the rock's face.
    fn explore(&mut self, thief: &Thief, sight: &View) {
        // Whole cells are quick to look through, and leave few that need the exact view.
        let eye = CellEye::at(Cell::containing(thief.at)).range(Thief::SIGHT_RANGE as u32);
        let candidates = self.walls.field_of_view(&eye).expect(IN_RANGE);
        for &cell in candidates.cells() {
            let is_new = self.seen.get(cell) == Some(false) && self.walls.get(cell) == Some(false);
            if is_new && self.can_make_out(cell.center(), thief) && sight.contains(cell.center()) {
                self.seen.set(cell, true);
                self.explored.set_rect((cell.x - 1, cell.y - 1, 3, 3), true);
            }
        }
    }

    /// Whether `point` is near enough to the thief, or has light enough, to be seen if it is in sight.
    fn can_make_out(&self, point: Point, thief: &Thief) -> bool {
        let is_by_torch =
            |guard: &Guard| guard.is_seen && guard.at.distance(point) < Guard::CLOSE_RANGE;
        thief.at.distance(point) < thief.light_range()
            || self.lamps.light_at(point).level > 0.0
            || self.guards.iter().any(is_by_torch)
    }
}
