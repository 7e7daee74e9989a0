//! The courtyard: its blocks, and where a round body fits among them.

use cavelight_core::{Point, Rect, Scene, Segment};

pub const WORLD: Point = Point::new(280.0, 175.0);
pub const BORDER: Rect = Rect::new(6.0, 6.0, 268.0, 163.0);
pub const GEMS: [Point; 7] = [
    Point::new(30.0, 24.0),
    Point::new(258.0, 150.0),
    Point::new(170.0, 50.0),
    Point::new(70.0, 156.0),
    Point::new(250.0, 22.0),
    Point::new(140.0, 140.0),
    Point::new(212.0, 72.0),
];
const BOXES: [Rect; 6] = [
    Rect::new(52.0, 34.0, 26.0, 26.0),
    Rect::new(150.0, 26.0, 16.0, 52.0),
    Rect::new(200.0, 104.0, 40.0, 16.0),
    Rect::new(96.0, 112.0, 18.0, 36.0),
    Rect::new(230.0, 40.0, 20.0, 20.0),
    Rect::new(36.0, 118.0, 22.0, 14.0),
];
const ELL_PARTS: [Rect; 2] = [Rect::new(120.0, 80.0, 60.0, 6.0), Rect::new(120.0, 80.0, 6.0, 24.0)];
const ELL: [(f64, f64); 6] =
    [(120.0, 80.0), (180.0, 80.0), (180.0, 86.0), (126.0, 86.0), (126.0, 104.0), (120.0, 104.0)];

/// Something solid that can be dragged.
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    pub outline: Vec<Point>,
    /// The rectangles that make it up.
    pub parts: Vec<Rect>,
}

impl Block {
    /// 0 inside it.
    pub fn distance(&self, point: Point) -> f64 {
        self.parts.iter().map(|part| part.clamp(point).distance(point)).fold(f64::MAX, f64::min)
    }
}

pub struct Yard {
    pub blocks: Vec<Block>,
    pub scene: Scene,
}

/// The border, and these blocks.
pub fn scene_of(blocks: &[Block]) -> Scene {
    let walls = blocks.iter().flat_map(|block| Segment::ring(&block.outline));
    Scene::new(BORDER, BORDER.sides().into_iter().chain(walls)).expect("the blocks are in the yard")
}

impl Yard {
    pub fn new() -> Self {
        let boxes = BOXES.map(|rect| Block { outline: rect.corners().into(), parts: vec![rect] });
        let ell = Block { outline: ELL.map(Point::from).into(), parts: ELL_PARTS.into() };
        let blocks: Vec<_> = boxes.into_iter().chain([ell]).collect();
        Self { scene: scene_of(&blocks), blocks }
    }

    /// Moves a block's first corner as near to `to` as the border allows.
    pub fn move_block(&mut self, index: usize, to: Point) {
        let block = &mut self.blocks[index];
        let Some(extent) = Rect::around(block.outline.iter().copied()) else { return };
        let room = Rect { min: BORDER.min - extent.min, max: BORDER.max - extent.max };
        let whole = |value: f64| value.round();
        let by = room.clamp(Point::new(whole(to.x), whole(to.y)) - block.outline[0]);
        block.outline.iter_mut().for_each(|corner| *corner = *corner + by);
        block
            .parts
            .iter_mut()
            .for_each(|part| *part = Rect { min: part.min + by, max: part.max + by });
        self.scene = scene_of(&self.blocks);
    }

    /// Whether a circle there touches no wall.
    pub fn fits(&self, center: Point, radius: f64) -> bool {
        BORDER.inflate(-radius).contains(center)
            && self.blocks.iter().all(|block| block.distance(center) >= radius)
    }

    /// Whether a circle that fits at `from` can move straight to `to`.
    pub fn passes(&self, from: Point, to: Point, radius: f64) -> bool {
        let path = Segment::new(from, to);
        let clears = |end: Point| path.nearest(end).distance(end) >= radius - 1e-9;
        self.fits(to, radius)
            && self.scene.walls().all(|wall| clears(wall.a) && clears(wall.b))
            && self.scene.line_of_sight(from, to)
    }

    /// The place nearest to `point` where a circle fits.
    pub fn nearest_fit(&self, point: Point, radius: f64) -> Point {
        const RING_GAP: f64 = 0.25;
        const SPOKES: u32 = 32;
        let point = BORDER.inflate(-radius).clamp(point);
        let ring = |ring: u32| {
            let turn = |spoke| std::f64::consts::TAU * f64::from(spoke) / f64::from(SPOKES);
            (0..SPOKES).map(move |spoke| {
                point + Point::from_angle(turn(spoke)) * RING_GAP * f64::from(ring)
            })
        };
        (0..(WORLD.x / RING_GAP) as u32)
            .flat_map(ring)
            .find(|&place| self.fits(place, radius))
            .unwrap_or(point)
    }
}
