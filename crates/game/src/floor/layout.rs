//! Generates a floor from the run's seed: its cave, and the places of all that is in it.
//!
//! A floor teaches its idea by what lies just beyond the start, where no guard comes: the first gem is
//! beside a brazier, a vent and two curtains of roots, in the rock by a cart, or in a bed of tinder.

use std::f64::consts::TAU;

use cavelight_core::{
    Blocking, Cave, CaveError, CaveGenerator, CaveStage, Cell, Channel, Collider, Grid, Lamp,
    LampId, Lamps, Point, Scatter, Scene, Segment, Spot, Walker, Wall, WallKind,
};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::theme::Plan;
use super::{
    Brazier, Cart, Crystal, Door, FURNACE_GLOW, Fire, Floor, Goal, Loot, LootKind, Moss, Theme,
    cells_around, patrols,
};
use crate::route::Ways;
use crate::{Dragon, Guard, IN_RANGE};

/// The core draws each seed again many times, and then a floor goes on to another, up to this many.
const CAVE_ATTEMPTS: u32 = 100;

// In steps from the start.
const LESSON_STEPS: (u32, u32) = (7, 11);
const FURNACE_LESSON_STEPS: (u32, u32) = (13, 16);
const POST_MIN_STEPS: u32 = 24;
const GEM_MIN_STEPS: u32 = 34;
/// The thief has seen this far on the way down.
const KNOWN_STEPS: u32 = 24;

// The least distance between two of a kind, in cells.
const GEM_SPACING: f64 = 34.0;
const BRAZIER_SPACING: f64 = 14.0;
const CRYSTAL_SPACING: f64 = 9.5;
const FURNACE_SPACING: f64 = 20.0;
const POST_SPACING: f64 = 6.0;
const FEATURE_SPACING: f64 = 9.0;
/// More than any floor has room for.
const AS_MANY_AS_FIT: u32 = 400;

const BRAZIER_RANGE: f64 = 8.5;
const BRAZIER_INTENSITY: f64 = 1.2;
const CRYSTAL_CLEARANCE: f64 = 2.5;
const CRYSTAL_RANGE: f64 = 7.0;
const CRYSTAL_INTENSITY: f64 = 0.25;
const FURNACE_RANGE: f64 = 11.0;

/// A pool is two discs of this radius, and as far apart.
const POOL_RADIUS: f64 = 2.6;
/// A brazier in a pool has an island of this radius.
const ISLAND_RADIUS: f64 = 1.6;
const BONE_PILE_RADIUS: f64 = 1.5;
/// The share of a pile's cells that have bones, and of a bed's that have no tinder.
const BONE_SHARE: f64 = 0.6;
const TINDER_GAP_SHARE: f64 = 0.1;
const CURTAIN_HALF_LENGTH: f64 = 2.6;
/// The two curtains of a pair are this far from its middle.
const CURTAIN_HALF_GAP: f64 = 0.9;
/// Sight passes one curtain and stops at the second. Nothing else is stopped.
pub(crate) const ROOTS: WallKind = WallKind::OPEN.with(Channel::Sight, Blocking::Limited);
/// A track keeps this far from rock, so that there is always a way past its cart.
const TRACK_CLEARANCE: f64 = 2.1;
const TRACK_LENGTHS: (f64, f64) = (3.0, 14.0);
/// The piles of gold lie in a ring round the dragon, and the crown before it.
const GOLD_PILES: u32 = 6;
const GOLD_RING: Point = Point::new(7.0, 5.2);
const CROWN_OFFSET: Point = Point::new(0.0, 4.0);

/// A cave that is being furnished.
struct Site {
    cave: Cave,
    rng: SplitMix64,
    /// The middle of what teaches the floor's idea.
    lesson: Cell,
}

impl Floor {
    /// Generates one floor of the run that has this seed.
    #[must_use]
    pub fn new(seed: u64, theme: Theme) -> Self {
        let run_seed = SplitMix64::seed_from_u64(seed).next_u64();
        let mut rng = SplitMix64::seed_from_u64(run_seed ^ theme as u64);
        let (cave, stages) = (0..CAVE_ATTEMPTS)
            .find_map(|_| generate_with_stages(rng.next_u64(), theme).ok())
            .expect("nearly every seed gives a cave");
        let mut site = Site { lesson: cave.entrance(), cave, rng };
        site.place_lesson(theme);
        let plan = theme.plan();
        let walls = site.cave.walls().clone();
        let start = site.cave.entrance().center();
        let exit = if theme == Theme::Hoard { start } else { site.cave.exit().center() };

        let gems = site.gems(theme, &plan);
        let mut scene = Scene::from_smooth_grid(&walls).expect(IN_RANGE);
        let doors = site.doors(&mut scene);
        let carts = site.carts(&plan, &gems, &mut scene);
        let ways = Ways::new(scene.clone());
        let roots = site.roots(&plan, &mut scene);

        let loot = site.loot(theme, &plan, &gems);
        let mut lamps = Lamps::default();
        let crystals = site.crystals(&loot, &mut lamps);
        let braziers = site.braziers(theme, &plan, &carts, &mut lamps);
        let fire = (theme == Theme::Forge).then(|| site.fire(&gems, &mut lamps));
        let vents = site.features(plan.vents, theme == Theme::Garden);
        let water = site.water(&plan, &braziers);
        Self {
            loot,
            guards: site.guards(&plan, &gems, &scene),
            bones: site.bones(&plan, &water),
            explored: site.surroundings_of_start(),
            seen: site.blank(),
            moss: Moss::new(&walls, vents),
            dragon: theme.lair().map(|lair| Dragon::new(lair.center())),
            goal: Goal { loot: None, at: exit },
            gems_taken: 0,
            gems_needed: plan.gems_needed,
            seconds: 0.0,
            was_spotted: false,
            rng: site.rng,
            theme,
            walls,
            water,
            stages,
            scene,
            lamps,
            start,
            exit,
            braziers,
            crystals,
            roots,
            doors,
            carts,
            fire,
            ways,
        }
    }
}

/// Returns the cave, and its walls after each stage of the attempt that succeeded.
///
/// # Errors
/// If this seed leaves no room for the floor's locks, or too little ground.
fn generate_with_stages(seed: u64, theme: Theme) -> Result<(Cave, Vec<Grid>), CaveError> {
    let mut generator = CaveGenerator::new(seed, &theme.cave_options())?;
    let mut stages = Vec::new();
    loop {
        if generator.stage() == CaveStage::Noise {
            stages.clear();
        }
        stages.push(generator.walls().clone());
        if !generator.advance()? {
            return Ok((generator.finish()?, stages));
        }
    }
}

fn add_lamp(lamps: &mut Lamps, at: Point, range: f64, intensity: f64) -> LampId {
    lamps.add(Lamp::new(at, range).intensity(intensity)).expect(IN_RANGE)
}

impl Site {
    fn scatter(&mut self, scatter: &Scatter) -> Vec<Cell> {
        self.cave.scatter(self.rng.next_u64(), scatter).expect(IN_RANGE)
    }

    /// Scatters `count` cells, as far apart as `spacing` if they fit, and otherwise closer.
    fn spread(&mut self, scatter: Scatter, spacing: f64) -> Vec<Cell> {
        const EASING: f64 = 0.85;
        let scatter = scatter.spacing(spacing);
        let cells = self.scatter(&scatter);
        if cells.len() as u32 == scatter.count || spacing < 1.0 {
            return cells;
        }
        self.spread(scatter, spacing * EASING)
    }

    fn direction(&mut self) -> Point {
        Point::from_angle(TAU * self.rng.next_u64() as f64 / u64::MAX as f64)
    }

    fn blank(&self) -> Grid {
        Grid::new(self.cave.walls().width(), self.cave.walls().height()).expect(IN_RANGE)
    }

    fn noise(&mut self, share: f64) -> Grid {
        let (width, height) = self.cave.walls().size();
        Grid::random(width, height, share, self.rng.next_u64()).expect(IN_RANGE)
    }

    fn place_lesson(&mut self, theme: Theme) {
        let (near, far) = if theme == Theme::Forge { FURNACE_LESSON_STEPS } else { LESSON_STEPS };
        let scatter = Scatter::new(1).min_distance(near).max_distance(far);
        let best_spot = if theme == Theme::Mine { Spot::ByWall } else { Spot::Open };
        let mut cells = self.scatter(&scatter.clone().spot(best_spot));
        cells.extend(self.scatter(&scatter));
        self.lesson = cells[0];
    }

    /// Places for things that need some room. The first is at the lesson if `teaches`.
    fn features(&mut self, count: u32, teaches: bool) -> Vec<Cell> {
        let scatter = Scatter::new(count - u32::from(teaches)).spot(Spot::Open);
        let taken = [self.lesson, self.cave.entrance(), self.cave.exit()];
        let others = self.scatter(&scatter.spacing(FEATURE_SPACING).avoid(taken));
        teaches.then_some(self.lesson).into_iter().chain(others).collect()
    }

    /// The gems that lie on the ground. The first is the lesson's, except in the Mine and the Hoard.
    fn gems(&mut self, theme: Theme, plan: &Plan) -> Vec<Cell> {
        let has_lesson = !matches!(theme, Theme::Mine | Theme::Hoard);
        let spot = if theme == Theme::Forge { Spot::Open } else { Spot::ByWall };
        let scatter = Scatter::new(plan.gems - u32::from(has_lesson)).min_distance(GEM_MIN_STEPS);
        let far = self.spread(scatter.spot(spot).avoid([self.cave.exit()]), GEM_SPACING);
        has_lesson.then_some(self.lesson).into_iter().chain(far).collect()
    }

    /// Cells of rock that can be dug from the floor beside them. The first is the lesson's.
    fn buried_gems(&mut self, plan: &Plan) -> Vec<Cell> {
        let scatter = Scatter::new(AS_MANY_AS_FIT).spot(Spot::ByWall).spacing(GEM_SPACING / 2.0);
        let faces = self.scatter(&scatter.min_distance(GEM_MIN_STEPS));
        let walls = self.cave.walls();
        let locks = self.cave.locks();
        let can_be_dug = |cell: &Cell| {
            let is_inside = cell.sides().iter().all(|&side| walls.get(side).is_some());
            let holds_door = locks.iter().any(|lock| lock.jambs.contains(cell));
            walls.get(*cell) == Some(true) && is_inside && !holds_door
        };
        let faces = [self.lesson].into_iter().chain(faces);
        let veins = faces.filter_map(|face| face.sides().into_iter().find(can_be_dug));
        veins.take(plan.buried_gems as usize).collect()
    }

    fn loot(&mut self, theme: Theme, plan: &Plan, gems: &[Cell]) -> Vec<Loot> {
        let mut loot = Vec::new();
        let mut add = |kind, at| loot.push(Loot { kind, at, is_known: false });
        for gem in gems.iter().chain(&self.buried_gems(plan)) {
            add(LootKind::Gem, gem.center());
        }
        for (index, lock) in self.cave.locks().iter().enumerate() {
            add(LootKind::Key(index), lock.key.center());
        }
        if let Some(lair) = theme.lair() {
            add(LootKind::Crown, lair.center() + CROWN_OFFSET);
            for pile in 0..GOLD_PILES {
                let way = Point::from_angle(TAU * f64::from(pile) / f64::from(GOLD_PILES));
                add(
                    LootKind::Gold,
                    lair.center() + Point::new(way.x * GOLD_RING.x, way.y * GOLD_RING.y),
                );
            }
        }
        loot
    }

    fn guards(&mut self, plan: &Plan, gems: &[Cell], scene: &Scene) -> Vec<Guard> {
        let scatter = Scatter::new(AS_MANY_AS_FIT).spacing(POST_SPACING).spot(Spot::Open);
        let mut posts = self.scatter(&scatter.min_distance(POST_MIN_STEPS));
        let start = self.cave.entrance().center();
        posts.retain(|post| {
            let is_clear = scene.nearest_wall(post.center(), Channel::Movement, 1.0) == Ok(None);
            let is_far = post.center().distance(start) > Guard::LIT_RANGE + 2.0;
            is_clear && (is_far || !scene.line_of_sight(post.center(), start))
        });
        let keys = self.cave.locks().iter().map(|lock| lock.key);
        let far_gems = gems.iter().copied().filter(|&gem| gem != self.lesson);
        let stairs = (plan.gems_needed > 0).then_some(self.cave.exit());
        let guarded: Vec<_> = stairs.into_iter().chain(keys).chain(far_gems).collect();
        patrols::plan(&self.cave, posts, &guarded, plan.guards)
            .into_iter()
            .map(Guard::new)
            .collect()
    }

    fn doors(&self, scene: &mut Scene) -> Vec<Door> {
        let mut doors = Vec::new();
        for lock in self.cave.locks() {
            let wall = scene.insert_wall(lock.wall()).expect(IN_RANGE);
            let span = lock.wall().segment;
            doors.push(Door { span, is_open: false, has_key: false, cells: lock.door, wall });
        }
        doors
    }

    /// Lays tracks where there is room, the nearest to the start first, and puts a cart on each.
    fn carts(&mut self, plan: &Plan, gems: &[Cell], scene: &mut Scene) -> Vec<Cart> {
        let mut carts: Vec<Cart> = Vec::new();
        if plan.carts == 0 {
            return carts;
        }
        let mut places = self.scatter(&Scatter::new(AS_MANY_AS_FIT).spacing(2.0).spot(Spot::Open));
        let start = self.cave.entrance().center();
        let distance_from_start = |cell: &Cell| cell.center().distance(start) as u32;
        let mut tracks: Vec<Segment> = Vec::new();
        let mut keep_clear = vec![start, self.cave.exit().center()];
        keep_clear.extend(self.cave.locks().iter().map(|lock| lock.key.center()));
        keep_clear.extend(gems.iter().map(|gem| gem.center()));
        places.sort_unstable_by_key(|cell| (distance_from_start(cell), cell.y, cell.x));
        for place in places.into_iter().map(Cell::center) {
            let Some(track) = longest_track(scene, place) else { continue };
            let is_apart = |other: &Segment| other.nearest(place).distance(place) > TRACK_LENGTHS.1;
            let is_off = |point: &Point| track.nearest(*point).distance(*point) > TRACK_CLEARANCE;
            if tracks.iter().all(is_apart) && keep_clear.iter().all(is_off) {
                tracks.push(track);
            }
        }
        for track in tracks.into_iter().take(plan.carts as usize) {
            let along = track.a.distance(track.b) / 2.0;
            let body = scene.add_body(&Cart::body_at(Cart::pose_on(track, along))).expect(IN_RANGE);
            carts.push(Cart { track, along, speed: 0.0, body });
        }
        carts
    }

    /// Hangs curtains in pairs, side by side, each as far as the rock.
    fn roots(&mut self, plan: &Plan, scene: &mut Scene) -> Vec<Segment> {
        let mut roots = Vec::new();
        for middle in self.features(plan.curtains, plan.curtains > 0) {
            let along = self.direction();
            for side in [-CURTAIN_HALF_GAP, CURTAIN_HALF_GAP] {
                let from = middle.center() + along.perp() * side;
                let [a, b] = [-along, along].map(|way| {
                    let room = scene.ray_cast(from, from + way).map_or(0.0, |hit| hit.distance);
                    from + way * room.min(CURTAIN_HALF_LENGTH)
                });
                roots.push(Segment::new(a, b));
            }
        }
        for &curtain in &roots {
            scene.insert_wall(Wall::new(curtain).kind(ROOTS)).expect(IN_RANGE);
        }
        roots
    }

    /// None stands before loot, or at either end of the floor.
    fn crystals(&mut self, loot: &[Loot], lamps: &mut Lamps) -> Vec<Crystal> {
        let scatter = Scatter::new(AS_MANY_AS_FIT).spacing(CRYSTAL_SPACING).spot(Spot::ByWall);
        let light =
            |at| Crystal { at, lamp: add_lamp(lamps, at, CRYSTAL_RANGE, CRYSTAL_INTENSITY) };
        let ends = [self.cave.entrance(), self.cave.exit()].map(Cell::center);
        let taken = loot.iter().map(|loot| loot.at).chain(ends);
        let is_clear =
            |at: &Point| taken.clone().all(|place| place.distance(*at) > CRYSTAL_CLEARANCE);
        self.scatter(&scatter).into_iter().map(Cell::center).filter(is_clear).map(light).collect()
    }

    /// One stands by the Grotto's lesson, and one beside each track, so that its cart casts a shadow.
    fn braziers(
        &mut self,
        theme: Theme,
        plan: &Plan,
        carts: &[Cart],
        lamps: &mut Lamps,
    ) -> Vec<Brazier> {
        let start = self.cave.entrance();
        let mut places = Vec::new();
        if theme == Theme::Grotto {
            let beside = self.lesson.neighbors().map(Cell::center).into_iter();
            let open =
                beside.filter(|&at| self.cave.walls().get(Cell::containing(at)) == Some(false));
            places.extend(open.max_by_key(|at| at.distance_squared(start.center()) as u32));
        }
        for cart in carts {
            let aside = Point::from_angle(cart.pose().angle).perp();
            places.push(cart.pose().position - aside * (TRACK_CLEARANCE - 0.3));
        }
        let taken = places.iter().copied().map(Cell::containing).chain([start]).chain(theme.lair());
        let count = plan.braziers.saturating_sub(places.len() as u32);
        let scatter = Scatter::new(count).spacing(BRAZIER_SPACING).spot(Spot::Open).avoid(taken);
        places.extend(self.scatter(&scatter).into_iter().map(Cell::center));
        let kindle = |at| {
            let lamp = add_lamp(lamps, at, BRAZIER_RANGE, BRAZIER_INTENSITY);
            Brazier { at, is_lit: true, cold_time: 0.0, lamp }
        };
        places.into_iter().map(kindle).collect()
    }

    /// A furnace stands beside each gem, and others where there is room. The start and the stairs are safe.
    fn fire(&mut self, gems: &[Cell], lamps: &mut Lamps) -> Fire {
        const SAFE_RADIUS: f64 = 3.0;
        let ends = [self.cave.entrance(), self.cave.exit()];
        let scatter = Scatter::new(AS_MANY_AS_FIT).spacing(FURNACE_SPACING).spot(Spot::Open);
        let mut places = self.scatter(&scatter.avoid(gems.iter().copied().chain(ends)));
        places.extend(gems.iter().map(|gem| gem.offset(0, -1)));
        let mut gaps = self.noise(TINDER_GAP_SHARE);
        gaps.or(self.cave.walls()).expect(IN_RANGE);
        for cell in ends.iter().flat_map(|end| cells_around(end.center(), SAFE_RADIUS)) {
            gaps.set(cell, true);
        }
        let light =
            |cell: Cell| (cell, add_lamp(lamps, cell.center(), FURNACE_RANGE, FURNACE_GLOW));
        Fire::new(&gaps, places.into_iter().map(light).collect())
    }

    fn water(&mut self, plan: &Plan, braziers: &[Brazier]) -> Grid {
        let mut water = self.blank();
        for pool in self.features(plan.pools, false) {
            let beside = pool.center() + self.direction() * POOL_RADIUS;
            for cell in
                [pool.center(), beside].into_iter().flat_map(|at| cells_around(at, POOL_RADIUS))
            {
                water.set(cell, true);
            }
        }
        for cell in braziers.iter().flat_map(|brazier| cells_around(brazier.at, ISLAND_RADIUS)) {
            water.set(cell, false);
        }
        water
    }

    fn bones(&mut self, plan: &Plan, water: &Grid) -> Grid {
        let mut bones = self.blank();
        for pile in self.features(plan.bone_piles, false) {
            for cell in cells_around(pile.center(), BONE_PILE_RADIUS) {
                bones.set(cell, true);
            }
        }
        bones.and(&self.noise(BONE_SHARE)).expect(IN_RANGE);
        bones.and_not(self.cave.walls()).expect(IN_RANGE);
        bones.and_not(water).expect(IN_RANGE);
        bones
    }

    fn surroundings_of_start(&self) -> Grid {
        let walker = Walker::new(self.cave.walls(), 1).expect(IN_RANGE);
        let entrance = self.cave.entrance();
        let distances = walker.distances([entrance]).expect(IN_RANGE);
        let mut known = self.blank();
        // A circle within the diamond that steps make.
        for cell in cells_around(entrance.center(), 0.7 * f64::from(KNOWN_STEPS)) {
            if distances.get(cell).is_some_and(|steps| steps <= KNOWN_STEPS) {
                known.set_rect((cell.x - 1, cell.y - 1, 3, 3), true);
            }
        }
        known
    }
}

/// The longer of the level and the upright track through `place`, if either is long enough.
fn longest_track(scene: &Scene, place: Point) -> Option<Segment> {
    let (shortest, longest) = TRACK_LENGTHS;
    if scene.nearest_wall(place, Channel::Movement, TRACK_CLEARANCE) != Ok(None) {
        return None;
    }
    let end = |way: Point| {
        let motion = way * (longest / 2.0);
        let hit =
            scene.circle_cast(&Collider::new(place, TRACK_CLEARANCE), motion).expect(IN_RANGE);
        hit.map_or(place + motion, |hit| hit.center)
    };
    let length = |track: &Segment| track.a.distance(track.b);
    let tracks = [Point::X, Point::Y].map(|way| Segment::new(end(-way), end(way)));
    let best = tracks.into_iter().max_by(|a, b| length(a).total_cmp(&length(b)));
    best.filter(|track| length(track) >= shortest)
}
