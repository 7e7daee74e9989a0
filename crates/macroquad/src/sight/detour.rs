//! Shortest paths for a round body among a map's walls: Dijkstra's algorithm on the visibility graph
//! of the points just off each corner.

use cavelight_core::Point;

use super::map::Map;

/// The room that a path leaves between the body and a corner.
const CLEARANCE: f64 = 0.6;
const DIAGONALS: [(f64, f64); 4] = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];

struct Node {
    at: Point,
    /// The length of the shortest path here that is known.
    distance: f64,
    /// The node before it on that path. The start has none.
    previous: Option<usize>,
}

impl Node {
    fn distance_via(&self, point: Point) -> f64 {
        self.distance + self.at.distance(point)
    }
}

/// The shortest paths from one start, for a circle of the given radius.
pub struct Detours<'a> {
    map: &'a Map,
    radius: f64,
    reached: Vec<Node>,
}

impl<'a> Detours<'a> {
    pub fn new(map: &'a Map, start: Point, radius: f64) -> Self {
        let mut open: Vec<Node> = Vec::new();
        for corner in map.corners() {
            for diagonal in DIAGONALS {
                let at = corner + Point::from(diagonal) * (radius + CLEARANCE);
                if map.fits(at, radius) && open.iter().all(|node| node.at != at) {
                    open.push(Node { at, distance: f64::INFINITY, previous: None });
                }
            }
        }
        open.push(Node { at: start, distance: 0.0, previous: None });

        let mut reached = Vec::new();
        while let Some(index) = nearest(&open) {
            let node = open.swap_remove(index);
            for next in &mut open {
                let distance = node.distance_via(next.at);
                if distance < next.distance && map.is_path_clear(node.at, next.at, radius) {
                    next.distance = distance;
                    next.previous = Some(reached.len());
                }
            }
            reached.push(node);
        }
        Self { map, radius, reached }
    }

    /// The points of the shortest path to `goal`, last first and without the start.
    pub fn to(&self, goal: Point) -> Option<Vec<Point>> {
        let mut node = self
            .reached
            .iter()
            .filter(|node| self.map.is_path_clear(node.at, goal, self.radius))
            .min_by(|a, b| a.distance_via(goal).total_cmp(&b.distance_via(goal)))?;
        let mut points = vec![goal];
        while let Some(previous) = node.previous {
            points.push(node.at);
            node = &self.reached[previous];
        }
        Some(points)
    }
}

/// The index of the nearest node to which a path is known.
fn nearest(nodes: &[Node]) -> Option<usize> {
    (0..nodes.len())
        .filter(|&index| nodes[index].distance.is_finite())
        .min_by(|&a, &b| nodes[a].distance.total_cmp(&nodes[b].distance))
}
