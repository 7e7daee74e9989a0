//! What stands or lies on a floor: loot, braziers, crystals, doors and carts.

use cavelight_core::{Body, BodyId, CellRect, LampId, Point, Pose, Rect, Segment, Solid, WallId};

use crate::TICK;

/// Something to take.
#[derive(Clone, Copy, Debug)]
pub struct Loot {
    /// What it is.
    pub kind: LootKind,
    /// Its position, in cells. A gem may be in the rock.
    pub at: Point,
    /// Whether the thief has ever seen it.
    pub is_known: bool,
}

/// A kind of loot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LootKind {
    /// Enough of them open the stairs.
    Gem,
    /// It opens the door with this index.
    Key(usize),
    /// A pile of the dragon's gold, which clinks.
    Gold,
    /// What the thief has come for.
    Crown,
}

/// A bowl of fire, which the thief can put out and a guard can light again.
#[derive(Clone, Copy, Debug)]
pub struct Brazier {
    /// Its position, in cells.
    pub at: Point,
    /// Whether it burns.
    pub is_lit: bool,
    /// Seconds since it was put out.
    pub(crate) cold_time: f64,
    /// Its light, among the floor's lamps.
    pub lamp: LampId,
}

/// Something that glows, too faintly to give the thief away.
#[derive(Clone, Copy, Debug)]
pub struct Crystal {
    /// Its position, in cells.
    pub at: Point,
    /// Its light, among the floor's lamps.
    pub lamp: LampId,
}

/// A door across a passage. It opens at a touch once its key has been taken.
#[derive(Clone, Copy, Debug)]
pub struct Door {
    /// From the rock on one side to the rock on the other.
    pub span: Segment,
    /// Whether it has been unlocked.
    pub is_open: bool,
    /// Whether the thief has its key.
    pub has_key: bool,
    /// The floor that it stands on.
    pub(crate) cells: CellRect,
    /// Its handle, which is the same in the scene of sight and in that of movement.
    pub(crate) wall: WallId,
}

/// A cart on a straight track. It stops sight and light, and rolls when pushed.
#[derive(Clone, Copy, Debug)]
pub struct Cart {
    /// The ends of its track.
    pub track: Segment,
    /// How far it is from the first of them, in cells.
    pub(crate) along: f64,
    /// In cells a second, away from that end.
    pub(crate) speed: f64,
    /// Its handle, which is the same in the scene of sight and in that of movement.
    pub(crate) body: BodyId,
}

impl Cart {
    /// Half its length, in cells.
    pub const HALF_LENGTH: f64 = 1.0;
    /// Half its width.
    pub const HALF_WIDTH: f64 = 0.7;
    /// A push gives it this speed, in cells a second, of which it loses `FRICTION` in each second.
    const PUSHED_SPEED: f64 = 2.6;
    const FRICTION: f64 = 2.0;
    /// A push moves it only if it is at least this much along the track.
    const MIN_PUSH: f64 = 0.5;

    pub(super) fn body_at(pose: Pose) -> Body {
        let (length, width) = (Self::HALF_LENGTH, Self::HALF_WIDTH);
        let outline = Rect::new(-length, -width, 2.0 * length, 2.0 * width);
        Body::new(Solid::new(outline.corners()), pose)
    }

    pub(super) fn pose_on(track: Segment, along: f64) -> Pose {
        Pose::at(track.a.move_towards(track.b, along)).turned((track.b - track.a).angle())
    }

    /// Returns where it stands, and the direction of its track.
    #[must_use]
    pub fn pose(&self) -> Pose {
        Self::pose_on(self.track, self.along)
    }

    /// Pushes it in the direction `push`. Returns whether that has set it rolling.
    pub(super) fn push(&mut self, push: Point) -> bool {
        let share = push.dot((self.track.b - self.track.a).normalize_or_zero());
        let room = if share > 0.0 { self.length_of_track() - self.along } else { self.along };
        if share.abs() < Self::MIN_PUSH || room == 0.0 {
            return false;
        }
        let was_still = self.speed == 0.0;
        self.speed = Self::PUSHED_SPEED.copysign(share);
        was_still
    }

    /// Rolls for one step, and stops at either end.
    pub(super) fn roll(&mut self) {
        let free = self.along + self.speed * TICK;
        self.along = free.clamp(0.0, self.length_of_track());
        let left = if self.along == free { self.speed.abs() - Self::FRICTION * TICK } else { 0.0 };
        self.speed = left.max(0.0).copysign(self.speed);
    }

    fn length_of_track(&self) -> f64 {
        self.track.a.distance(self.track.b)
    }
}
