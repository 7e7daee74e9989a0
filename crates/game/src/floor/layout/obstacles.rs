//! Puts into a floor's scene what stops sight or bodies besides the rock: doors, carts and roots.

use cavelight_core::{
    Blocking, Cell, Channel, Collider, Point, Scatter, Scene, Segment, Spot, Wall, WallKind,
};

use super::{AS_MANY_AS_FIT, Site};
use crate::floor::theme::Plan;
use crate::route::random_direction;
use crate::{Cart, Door, IN_RANGE};

// In cells.
const CURTAIN_HALF_LENGTH: f64 = 2.6;
/// The two curtains of a pair are this far from its middle.
const CURTAIN_HALF_GAP: f64 = 0.9;
/// A track keeps this far from rock, so that there is always a way past its cart.
pub(super) const TRACK_CLEARANCE: f64 = 2.1;
const TRACK_LENGTHS: (f64, f64) = (3.0, 14.0);

/// Sight passes one curtain and stops at the second. Nothing else is stopped.
pub(crate) const ROOTS: WallKind = WallKind::OPEN.with(Channel::Sight, Blocking::Limited);

impl Site {
    pub(super) fn doors(&self, scene: &mut Scene) -> Vec<Door> {
        let mut doors = Vec::new();
        for lock in self.cave.locks() {
            let wall = scene.insert_wall(lock.wall()).expect(IN_RANGE);
            let span = lock.wall().segment;
            doors.push(Door { span, is_open: false, has_key: false, cells: lock.door, wall });
        }
        doors
    }

    /// Lays tracks where there is room, the nearest to the start first, and puts a cart on each.
    pub(super) fn carts(&mut self, plan: &Plan, gems: &[Cell], scene: &mut Scene) -> Vec<Cart> {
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
    pub(super) fn roots(&mut self, plan: &Plan, scene: &mut Scene) -> Vec<Segment> {
        let mut roots = Vec::new();
        for middle in self.features(plan.curtains, plan.curtains > 0) {
            let along = random_direction(&mut self.rng);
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
