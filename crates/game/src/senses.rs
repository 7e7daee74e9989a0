//! Visibility on a `Floor` (a level of the stealth game): whether the guards and the dragon see the
//! thief (the player), and which cells, gems and guards the thief sees or hears.

use cavelight_core::{Cell, Eye, Grid, Point};

use crate::{Dragon, Event, Floor, Guard, Thief};

/// The thief hears a guard's footsteps from this many cells away, even through rock.
const EARSHOT: f64 = 8.0;
/// With the lantern open, gems are visible from this many cells away, which is beyond its light.
const GLINT_RANGE: f64 = 16.0;

impl Floor {
    /// The guards and the dragon look for the thief.
    pub(crate) fn look_for_thief(&mut self, thief: &Thief, events: &mut Vec<(Event, Point)>) {
        for guard in &mut self.guards {
            if let Some(event) = guard.look_for(thief, &self.scene, &self.walker) {
                events.push((event, guard.at));
            }
        }
        if let Some(dragon) = &mut self.dragon
            && let Some(event) = dragon.look_for(thief, &self.scene)
        {
            events.push((event, dragon.at));
        }
    }

    pub(crate) fn has_caught(&self, thief: &Thief) -> bool {
        self.guards.iter().any(|guard| guard.has_caught(thief))
            || self.dragon.as_ref().is_some_and(|dragon| dragon.alarm >= 1.0)
    }

    /// Marks the cells, gems and guards that the thief sees. A cell must be both lit and in its
    /// line of sight.
    pub(crate) fn reveal(&mut self, thief: &Thief) {
        let Ok(sight) = self.scene.view(&Eye::at(thief.at).range(Thief::SIGHT_RANGE)) else {
            return;
        };
        let lit = self.lit_cells_near(thief);
        for Cell { x, y } in lit.iter_set().filter(|cell| sight.contains(cell.center())) {
            self.explored.set_rect((x - 1, y - 1, 3, 3), true); // Adjacent rock too.
        }
        for gem in &mut self.gems {
            let glints = thief.is_lantern_open && gem.at.distance(thief.at) < GLINT_RANGE;
            let is_lit = lit.get(Cell::containing(gem.at)) == Some(true);
            gem.is_seen = sight.contains(gem.at) && (glints || is_lit);
            gem.is_known |= gem.is_seen;
        }
        for guard in &mut self.guards {
            guard.is_seen = sight.contains(guard.at);
            guard.is_heard = guard.is_seen || guard.at.distance(thief.at) < EARSHOT;
        }
    }

    /// The cells in any light that can reach into the thief's sight.
    fn lit_cells_near(&self, thief: &Thief) -> Grid {
        let is_near =
            |guard: &&Guard| guard.at.distance(thief.at) <= Thief::SIGHT_RANGE + Guard::LIGHT_RANGE;
        let mut lights: Vec<_> = self.guards.iter().filter(is_near).map(Guard::light).collect();
        lights.extend(self.dragon.as_ref().and_then(Dragon::gaze));
        lights.push(thief.light());

        let mut lit = self.explored.clone();
        lit.fill(false);
        for light in &lights {
            if let Ok(view) = self.scene.view(light) {
                view.mark_cells(&mut lit);
            }
        }
        lit
    }
}
