//! The state of the Sight scene, a visibility demo. It applies the user's actions, advances the world,
//! and computes the visibility polygons of the guard and each lamp. The guard's is found by one of two
//! methods, ray casting or the exact one, and both are timed. It needs no window.

use cavelight_core::{Eye, Point, RayView, View};

use super::editor::{Editor, Tool};
use super::settings::Settings;
use super::stopwatch::Stopwatch;
use super::world::World;
use crate::random::Random;
use crate::ui::Pointer;

const ON_THE_MAP: &str = "the guard is on the map";

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Rays(bool),
    Fov(u32),
    Shadows(bool),
    Exact(bool),
    Range(u32),
    Cave(bool),
    Soft(bool),
    Tool(Tool),
    TogglePause,
    Reset,
    /// `reach` is how far from a thing the pointer may be and still take hold of it.
    Pointer {
        pointer: Pointer,
        reach: f64,
    },
}

pub struct Model {
    pub settings: Settings,
    pub world: World,
    pub editor: Editor,
    pub paused: bool,
    /// For each of the map's gems, whether the guard sees it.
    pub gems_seen: Vec<bool>,
    pub ray_cost: Stopwatch,
    pub exact_cost: Stopwatch,
    /// The guard's view by each method. [`Model::update_views`] refreshes only the chosen method's.
    exact_view: View,
    ray_view: RayView,
    /// The other map (courtyard or cave), kept with its edits while it is not shown.
    other_world: Option<World>,
    random: Random,
}

impl Model {
    pub fn new(settings: Settings, entropy: u64) -> Self {
        let mut random = Random::new(entropy);
        let mut model = Self {
            world: World::new(settings.cave, &mut random),
            settings,
            editor: Editor::default(),
            paused: false,
            gems_seen: Vec::new(),
            ray_cost: Stopwatch::default(),
            exact_cost: Stopwatch::default(),
            exact_view: View::default(),
            ray_view: RayView::default(),
            other_world: None,
            random,
        };
        model.update_views();
        model
    }

    /// The outline of what the guard sees.
    pub fn polygon(&self) -> &[Point] {
        if self.settings.exact { self.exact_view.polygon() } else { self.ray_view.polygon() }
    }

    /// The number of rays that the ray method cast.
    pub fn ray_count(&self) -> usize {
        self.ray_view.rays().len()
    }

    pub fn lit_area(&self) -> f64 {
        if self.settings.exact { self.exact_view.area() } else { self.ray_view.area() }
    }

    pub fn tick(&mut self) {
        self.editor.hovered = None;
        if !self.paused {
            self.world.tick(self.editor.held(), &mut self.random);
        }
    }

    fn guard_eye(&self) -> Eye {
        let World { map, guard, .. } = &self.world;
        let range = if self.settings.is_range_limited() {
            f64::from(self.settings.range) * map.unit()
        } else {
            f64::INFINITY
        };
        let cone = f64::from(self.settings.fov).to_radians();
        Eye::at(guard.position).cone(guard.heading, cone).range(range)
    }

    /// Brings every view up to date. Once a frame is enough.
    pub fn update_views(&mut self) {
        let eye = self.guard_eye();
        let map = &self.world.map;
        let scene = map.scene_for_light(self.settings.shadows);
        if self.settings.exact {
            scene.view_into(&eye, &mut self.exact_view).expect(ON_THE_MAP);
        } else {
            scene.cast_rays_into(&eye, &mut self.ray_view).expect(ON_THE_MAP);
        }
        self.gems_seen.clear();
        self.gems_seen.extend(map.gems().iter().map(|&gem| scene.sees(&eye, gem) == Ok(true)));
        for lamp in &mut self.world.lamps {
            lamp.update_views(map, scene, self.settings.soft);
        }
    }

    /// Times both methods, when that is due.
    pub fn measure_costs(&mut self, clock: fn() -> f64) {
        let eye = self.guard_eye();
        let scene = self.world.map.scene_for_light(self.settings.shadows);
        self.ray_cost.measure_if_due(clock, || {
            scene.cast_rays_into(&eye, &mut self.ray_view).expect(ON_THE_MAP);
            self.ray_view.polygon().len()
        });
        self.exact_cost.measure_if_due(clock, || {
            scene.view_into(&eye, &mut self.exact_view).expect(ON_THE_MAP);
            self.exact_view.polygon().len()
        });
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Rays(rays) => self.settings.rays = rays,
            Action::Fov(fov) => self.settings.fov = fov,
            Action::Shadows(shadows) => self.settings.shadows = shadows,
            Action::Exact(exact) => self.settings.exact = exact,
            Action::Range(range) => self.settings.range = range,
            Action::Soft(soft) => self.settings.soft = soft,
            Action::Tool(tool) => self.editor.tool = tool,
            Action::TogglePause => self.paused = !self.paused,
            Action::Reset => {
                self.editor.let_go();
                self.world.reset(&mut self.random);
            }
            Action::Cave(is_cave) => self.choose_map(is_cave),
            Action::Pointer { pointer, reach } => {
                self.editor.handle_pointer(&mut self.world, pointer, reach, &mut self.random);
            }
        }
        if matches!(action, Action::Cave(_) | Action::Shadows(_)) {
            self.ray_cost.expire();
            self.exact_cost.expire();
        }
    }

    fn choose_map(&mut self, is_cave: bool) {
        if is_cave == self.settings.cave {
            return;
        }
        self.settings.cave = is_cave;
        if is_cave {
            // Ray casting is too slow in the cave, though the user can still switch back to it.
            self.settings.exact = true;
        }
        let other = self.other_world.get_or_insert_with(|| World::new(is_cave, &mut self.random));
        std::mem::swap(&mut self.world, other);
        self.editor.let_go();
    }
}
