//! The C calls for sight: building and editing a scene, views, line of sight and ray casts.
//!
//! `call` turns an error or a panic into a status. `give` also writes the result to `out`, and
//! `give_new` boxes it there as a handle that the caller must free. `need!` returns a failure if a
//! pointer argument is null. A `Buffer` is the caller's output array.

use cavelight_core::{Eye, Rect, Scene, Solids, View, WallId};

use crate::call::{CvlStatus, call};
use crate::grid::CvlGrid;
use crate::pointers::{
    Buffer, Options, Out, give, give_new, need, read_options, slice, write_options,
};
use crate::values::{CvlCell, CvlPoint, CvlSegment};

/// Walls within bounds, ready to be looked into. Walls block from both sides, and may cross, overlap
/// and touch. There are at most 2,000,000, within 1e12 of the origin.
pub struct CvlScene(pub Scene);

/// What an eye sees. It does not follow later changes to its scene.
pub struct CvlView(pub View);

/// A closed ring of a solid, from inside which nothing is seen.
#[repr(C)]
pub struct CvlRing {
    pub points: *const CvlPoint,
    pub count: usize,
    /// 0 starts a solid. Anything else adds to the one before, even-odd, which can make a hole.
    pub continues: u32,
}

/// Where something looks from, which way, and how far.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct CvlEye {
    /// Set by cvl_eye_defaults().
    pub size: usize,
    /// (0, 0). A cell's centre is like (3.5, 4.5).
    pub position: CvlPoint,
    /// How far it sees. INFINITY.
    pub range: f64,
    /// The middle of its cone. 0.
    pub facing: f64,
    /// The full width of its cone. A whole turn.
    pub fov: f64,
    /// How far the chords of an arc may fall short, as a share of the range. 0.001.
    pub tolerance: f64,
}

// SAFETY: its fields are only numbers, so any bytes are valid. The last field is
// among the widest, so there is no trailing padding.
unsafe impl Options for CvlEye {
    const FIRST_SIZE: usize = std::mem::offset_of!(Self, tolerance) + size_of::<f64>();

    fn defaults() -> Self {
        Self {
            size: 0,
            position: CvlPoint::default(),
            range: Eye::DEFAULT_RANGE,
            facing: Eye::DEFAULT_FACING,
            fov: Eye::DEFAULT_FOV,
            tolerance: Eye::DEFAULT_TOLERANCE,
        }
    }
}

/// Where a ray stops.
#[repr(C)]
#[derive(Default)]
pub struct CvlHit {
    pub point: CvlPoint,
    /// The unit vector out of the wall, on the side that the ray came from.
    pub normal: CvlPoint,
    pub distance: f64,
    /// The wall's id, or UINT32_MAX at the bare bounds. The side of a solid or of rock cannot be edited.
    pub wall: u32,
    /// False, with all else 0, if the ray has no direction, starts in rock or out of bounds, or is
    /// given by a point that is not within 1e12.
    pub is_hit: bool,
}

/// Makes a scene within the bounds from `min` to `max`. Each wall's id is its index.
/// Either list may be null if its count is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_scene_new(
    min: CvlPoint,
    max: CvlPoint,
    walls: *const CvlSegment,
    wall_count: usize,
    rings: *const CvlRing,
    ring_count: usize,
    out: Out<'_, *mut CvlScene>,
) -> CvlStatus {
    give_new(out, || {
        // SAFETY: the caller's `walls` must be null or point to `wall_count` items.
        let walls = unsafe { slice(walls, wall_count, "walls") }?;
        // SAFETY: the caller's `rings` must be null or point to `ring_count` items.
        let rings = unsafe { slice(rings, ring_count, "rings") }?;
        let mut solids = Solids::default();
        for ring in rings {
            // SAFETY: the caller's `points` must be null or point to `count` items.
            let points = unsafe { slice(ring.points, ring.count, "points") }?;
            solids.push_ring(points.iter().copied(), ring.continues != 0)?;
        }
        let bounds = Rect { min: min.into(), max: max.into() };
        Ok(CvlScene(Scene::with_solids(bounds, walls.iter().copied(), solids.as_slice())?))
    })
}

/// Makes the scene of a grid's rock, with each cell a unit square.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_scene_from_grid(
    grid: Option<&CvlGrid>,
    out: Out<'_, *mut CvlScene>,
) -> CvlStatus {
    give_new(out, || Ok(CvlScene(Scene::from_grid(&need!(grid).0)?)))
}

/// Frees a scene.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_scene_free(scene: Option<Box<CvlScene>>) {
    drop(scene);
}

/// Adds a wall, and gives its id.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_scene_add_wall(
    scene: Option<&mut CvlScene>,
    wall: CvlSegment,
    out: Out<'_, u32>,
) -> CvlStatus {
    give(out, || Ok(need!(scene).0.add_wall(wall)?.to_bits()))
}

/// Moves a wall. This is cheap enough to do every frame.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_scene_move_wall(
    scene: Option<&mut CvlScene>,
    id: u32,
    to: CvlSegment,
) -> CvlStatus {
    call(|| Ok(need!(scene).0.move_wall(WallId::from_bits(id), to)?))
}

/// Opens a wall like a door, so that it blocks nothing, or shuts it again.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_scene_set_open(
    scene: Option<&mut CvlScene>,
    id: u32,
    open: bool,
) -> CvlStatus {
    call(|| Ok(need!(scene).0.set_open(WallId::from_bits(id), open)?))
}

/// Removes a wall. Its id then names no other.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_scene_remove_wall(scene: Option<&mut CvlScene>, id: u32) -> CvlStatus {
    call(|| {
        need!(scene).0.remove_wall(WallId::from_bits(id))?;
        Ok(())
    })
}

/// Fills a cell with rock or digs it out, in a scene from cvl_scene_from_grid().
#[unsafe(no_mangle)]
pub extern "C" fn cvl_scene_set_cell(
    scene: Option<&mut CvlScene>,
    cell: CvlCell,
    rock: bool,
) -> CvlStatus {
    call(|| Ok(need!(scene).0.set_cell(cell, rock)?))
}

/// Gives whether two points see each other. One that is not finite, or is out of bounds, sees nothing.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_scene_line_of_sight(
    scene: Option<&CvlScene>,
    a: CvlPoint,
    b: CvlPoint,
    out: Out<'_, bool>,
) -> CvlStatus {
    give(out, || Ok(need!(scene).0.try_line_of_sight(a, b)?))
}

/// Gives where the ray from one point through another stops.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_scene_ray_cast(
    scene: Option<&CvlScene>,
    from: CvlPoint,
    through: CvlPoint,
    out: Out<'_, CvlHit>,
) -> CvlStatus {
    give(out, || {
        let Some(hit) = need!(scene).0.ray_cast(from, through) else {
            return Ok(CvlHit::default());
        };
        Ok(CvlHit {
            point: hit.point.into(),
            normal: hit.normal.into(),
            distance: hit.distance,
            wall: hit.wall.map_or(u32::MAX, WallId::to_bits),
            is_hit: true,
        })
    })
}

/// Fills `out`, which has `size` bytes, with an eye that sees all round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_eye_defaults(out: *mut CvlEye, size: usize) -> CvlStatus {
    // SAFETY: the caller must pass an `out` that is null or has room for `size` bytes.
    call(|| unsafe { write_options(CvlEye::defaults(), out, size) })
}

/// Makes an empty view. Keep it from frame to frame, and looking soon allocates nothing.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_view_new(out: Out<'_, *mut CvlView>) -> CvlStatus {
    give_new(out, || Ok(CvlView(View::default())))
}

/// Frees a view.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_view_free(view: Option<Box<CvlView>>) {
    drop(view);
}

/// Overwrites `view` with what `eye` sees. From inside rock or out of bounds, that is nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_scene_view(
    scene: Option<&CvlScene>,
    eye: *const CvlEye,
    view: Option<&mut CvlView>,
) -> CvlStatus {
    call(|| {
        // SAFETY: the caller's `eye` must be null or point to as many bytes as its `size` says.
        let CvlEye { position, range, facing, fov, tolerance, .. } =
            unsafe { read_options(eye, "eye") }?;
        let eye = Eye::at(position).range(range).cone(facing, fov).tolerance(tolerance);
        Ok(need!(scene).0.view_into(&eye, &mut need!(view).0)?)
    })
}

/// Gives the view's outline, by increasing angle. Draw it as a fan of triangles from the eye.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cvl_view_polygon(
    view: Option<&CvlView>,
    out: *mut CvlPoint,
    capacity: usize,
    count: Out<'_, usize>,
) -> CvlStatus {
    // SAFETY: the caller must pass an `out` that is null or has room for `capacity` items.
    let buffer = unsafe { Buffer::new(out, capacity, count) };
    call(|| {
        let polygon = need!(view).0.polygon();
        buffer.fill(polygon.len(), || Ok(polygon.iter().map(|&point| point.into())))
    })
}

/// Gives the area of that outline.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_view_area(view: Option<&CvlView>, out: Out<'_, f64>) -> CvlStatus {
    give(out, || Ok(need!(view).0.area()))
}

/// Gives whether a point is seen. This is exact, and uses the range's true circle.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_view_contains(
    view: Option<&CvlView>,
    point: CvlPoint,
    out: Out<'_, bool>,
) -> CvlStatus {
    give(out, || Ok(need!(view).0.contains(point)))
}

/// Sets the cells of `grid` whose centres are seen, and leaves the rest: a map of what is explored.
#[unsafe(no_mangle)]
pub extern "C" fn cvl_view_mark_cells(
    view: Option<&CvlView>,
    grid: Option<&mut CvlGrid>,
) -> CvlStatus {
    call(|| {
        need!(view).0.mark_cells(&mut need!(grid).0);
        Ok(())
    })
}
