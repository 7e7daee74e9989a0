//! Who sees what.

use cavelight_core::{Cell, Eye, Point};

use super::{Dragon, Event, Floor, Guard, SIGHT, Thief};

/// Footsteps carry this far, through rock.
const EARSHOT: f64 = 8.0;
/// A gem glints in an open lantern from beyond its light.
const GLINT: f64 = 16.0;

impl Floor {
    /// The guards' cones and the dragon's gaze.
    pub(super) fn lights(&self) -> impl Iterator<Item = Eye> {
        self.guards.iter().map(Guard::light).chain(self.dragon.iter().filter_map(Dragon::gaze))
    }

    /// The guards and the dragon look for the thief. Returns whether it is caught.
    pub(super) fn watch(&mut self, thief: &Thief, events: &mut Vec<(Event, Point)>) -> bool {
        for guard in &mut self.guards {
            events.extend(
                guard.watch(&self.scene, &self.walker, thief).map(|event| (event, guard.at)),
            );
        }
        if let Some(dragon) = &mut self.dragon {
            events.extend(dragon.watch(&self.scene, thief).map(|event| (event, dragon.at)));
        }
        self.guards.iter().any(|guard| guard.has_caught(thief))
            || self.dragon.iter().any(|dragon| dragon.alarm >= 1.0)
    }

    /// The thief sees what is both lit and in its line of sight.
    pub(super) fn reveal(&mut self, thief: &Thief) {
        let Ok(sight) = self.scene.view(&Eye::at(thief.at).range(SIGHT)) else { return };
        let near =
            self.guards.iter().filter(|guard| guard.at.distance(thief.at) <= SIGHT + Guard::REACH);
        let lights = near
            .map(Guard::light)
            .chain(self.dragon.iter().filter_map(Dragon::gaze))
            .chain([thief.light()]);
        let views: Vec<_> = lights.filter_map(|eye| self.scene.view(&eye).ok()).collect();

        let mut lit = self.explored.clone();
        lit.fill(false);
        views.iter().for_each(|view| view.mark_cells(&mut lit));
        for Cell { x, y } in lit.iter_set().filter(|cell| sight.contains(cell.center())) {
            self.explored.set_rect((x - 1, y - 1, 3, 3), true); // With the rock beside it.
        }
        for gem in &mut self.gems {
            let glints = thief.is_lantern_open && gem.at.distance(thief.at) < GLINT;
            gem.is_seen = sight.contains(gem.at)
                && (glints || lit.get(Cell::containing(gem.at)) == Some(true));
            gem.is_known |= gem.is_seen;
        }
        for guard in &mut self.guards {
            guard.is_seen = sight.contains(guard.at);
            guard.is_heard = guard.is_seen || guard.at.distance(thief.at) < EARSHOT;
        }
    }
}
