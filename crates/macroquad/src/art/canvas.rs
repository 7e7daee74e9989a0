//! A pen that turns simple shapes into shaded triangles, from which all the game's figures are made.
//!
//! A figure is drawn in units of its own, round its own origin, and the pen puts it in its place. In
//! the world the triangles are lit by the cave's lights, and on the interface they are plain.

use std::f32::consts::TAU;

use cavelight_core::Point;
use egui::{Color32, Mesh, Pos2, Vec2, vec2};

/// The width of an outline, in a figure's units.
const OUTLINE_WIDTH: f32 = 0.055;
/// How much lighter a shape is on the side toward the light, and in its middle.
const SHADING: f32 = 0.38;
const HIGHLIGHT: f32 = 1.08;
/// With no light nearby, figures are lit faintly from the upper left.
const DEFAULT_LIGHT: Vec2 = vec2(-0.25, -0.45);

/// How the cave's light and the thief's knowledge act on a shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    /// In colour where it is lit and seen, and part of the quiet map where it is remembered.
    Scenery,
    /// It shines where it is seen, and keeps some colour where it is remembered.
    Glowing,
    /// Only there while it is lit and seen, as a shadow is.
    Fleeting,
    /// Lit as a whole by the light at its feet, and never too dark to make out.
    Figure,
    /// Always in its own colour.
    Plain,
}

/// A corner of a triangle.
#[derive(Clone, Copy)]
pub struct Corner {
    pub at: Pos2,
    /// Where it takes its light from.
    pub lit_at: Pos2,
    pub color: Color32,
    pub finish: Finish,
}

pub struct Canvas {
    pub corners: Vec<Corner>,
    pub finish: Finish,
    /// The colour of the line round each solid shape.
    pub outline: Option<Color32>,
    /// The direction of the light, on the screen. Its length, up to 1, is how strongly it shades.
    pub light: Vec2,
    origin: Pos2,
    x_axis: Vec2,
    y_axis: Vec2,
    /// UI points to a unit of the canvas, which decides how many sides a circle needs.
    scale: f32,
}

pub fn to_pos(point: Point) -> Pos2 {
    Pos2::new(point.x as f32, point.y as f32)
}

/// `color` made lighter or darker, and as opaque as before.
pub fn shade(color: Color32, factor: f32) -> Color32 {
    let [red, green, blue, alpha] = color.to_array();
    let scaled = |channel: u8| (f32::from(channel) * factor) as u8;
    Color32::from_rgba_premultiplied(scaled(red), scaled(green), scaled(blue), alpha)
}

impl Canvas {
    pub fn new(scale: f32) -> Self {
        Self {
            corners: Vec::new(),
            finish: Finish::Plain,
            outline: None,
            light: DEFAULT_LIGHT,
            origin: Pos2::ZERO,
            x_axis: Vec2::X,
            y_axis: Vec2::Y,
            scale,
        }
    }

    /// Starts a figure at `origin`, upright and with no outline, whose unit is `size` long.
    pub fn place(&mut self, origin: Pos2, size: f32, finish: Finish) -> &mut Self {
        self.origin = origin;
        self.x_axis = Vec2::X * size;
        self.y_axis = Vec2::Y * size;
        self.finish = finish;
        self.outline = None;
        self.light = DEFAULT_LIGHT;
        self
    }

    /// Turns the figure so that its x axis points along `angle`.
    pub fn turn(&mut self, angle: f32) -> &mut Self {
        let size = self.x_axis.length();
        self.x_axis = Vec2::angled(angle) * size;
        self.y_axis = vec2(-self.x_axis.y, self.x_axis.x);
        self
    }

    /// Scales the figure's y axis. −1 mirrors it.
    pub fn stretch(&mut self, factor: f32) -> &mut Self {
        self.y_axis *= factor;
        self
    }

    /// The triangles as a mesh for the interface.
    pub fn into_mesh(self) -> Mesh {
        let mut mesh = Mesh::default();
        for (index, corner) in (0..).zip(self.corners) {
            mesh.colored_vertex(corner.at, corner.color);
            mesh.indices.push(index);
        }
        mesh
    }

    fn offset(&self, local: Vec2) -> Vec2 {
        self.x_axis * local.x + self.y_axis * local.y
    }

    fn corner(&self, local: Vec2, color: Color32) -> Corner {
        let at = self.origin + self.offset(local);
        let lit_at = if self.finish == Finish::Figure { self.origin } else { at };
        Corner { at, lit_at, color, finish: self.finish }
    }

    /// A triangle with a colour at each corner.
    pub fn blend(&mut self, corners: [(Vec2, Color32); 3]) {
        self.corners.extend(corners.map(|(local, color)| self.corner(local, color)));
    }

    /// Triangles from `center` to each side of a ring. Each point of the ring has its colour.
    fn fan(&mut self, center: Corner, ring: &mut dyn Iterator<Item = (Vec2, Color32)>) {
        let Some((local, color)) = ring.next() else { return };
        let first = self.corner(local, color);
        let mut last = first;
        for (local, color) in ring {
            let next = self.corner(local, color);
            self.corners.extend([center, last, next]);
            last = next;
        }
        self.corners.extend([center, last, first]);
    }

    fn directions(&self, radius: f32) -> impl Iterator<Item = Vec2> + use<> {
        let points = radius * self.x_axis.length() * self.scale;
        let sides = (3.4 * points.sqrt()).clamp(5.0, 96.0) as u32;
        let step = egui::emath::Rot2::from_angle(TAU / sides as f32);
        (0..sides).scan(Vec2::X, move |way, _| {
            *way = step * *way;
            Some(*way)
        })
    }

    /// The light's direction in the figure's own axes.
    fn local_light(&self) -> Vec2 {
        vec2(self.light.dot(self.x_axis.normalized()), self.light.dot(self.y_axis.normalized()))
    }

    /// A flat ellipse.
    pub fn spot(&mut self, center: Vec2, radii: Vec2, color: Color32) {
        let mut ring = self.directions(radii.max_elem()).map(|way| (center + way * radii, color));
        self.fan(self.corner(center, color), &mut ring);
    }

    /// A flat disc.
    pub fn dot(&mut self, center: Vec2, radius: f32, color: Color32) {
        self.spot(center, Vec2::splat(radius), color);
    }

    /// An ellipse that fades to nothing at its rim.
    pub fn haze(&mut self, center: Vec2, radii: Vec2, color: Color32) {
        let directions = self.directions(radii.max_elem() / 4.0);
        let mut ring = directions.map(|way| (center + way * radii, Color32::TRANSPARENT));
        self.fan(self.corner(center, color), &mut ring);
    }

    /// Light that is added to what lies under it.
    pub fn glow(&mut self, center: Vec2, radius: f32, color: Color32, strength: f32) {
        let color = color.gamma_multiply(strength / 2.0).additive();
        self.haze(center, Vec2::splat(radius), color);
        self.haze(center, Vec2::splat(radius / 2.0), color);
    }

    /// A solid, rounded ellipse.
    pub fn ball(&mut self, center: Vec2, radii: Vec2, color: Color32) {
        if let Some(ink) = self.outline {
            self.spot(center, radii + Vec2::splat(OUTLINE_WIDTH), ink);
        }
        let light = self.local_light();
        let lit = |way: Vec2| (center + way * radii, shade(color, 0.92 + SHADING * way.dot(light)));
        let middle = self.corner(center + light * radii * 0.3, shade(color, HIGHLIGHT));
        self.fan(middle, &mut self.directions(radii.max_elem()).map(lit));
    }

    /// A flat polygon, all of which can be seen from the mean of its corners.
    pub fn patch(&mut self, corners: &[Vec2], color: Color32) {
        self.fan(self.corner(mean(corners), color), &mut corners.iter().map(|&at| (at, color)));
    }

    /// The same, solid and rounded.
    pub fn solid(&mut self, corners: &[Vec2], color: Color32) {
        let center = mean(corners);
        let outward = |at: Vec2| (at - center).normalized();
        if let Some(ink) = self.outline {
            let mut ring = corners.iter().map(|&at| (at + outward(at) * 1.4 * OUTLINE_WIDTH, ink));
            self.fan(self.corner(center, ink), &mut ring);
        }
        let light = self.local_light();
        let lit = |&at: &Vec2| (at, shade(color, 0.95 + SHADING * outward(at).dot(light)));
        self.fan(self.corner(center, color), &mut corners.iter().map(lit));
    }

    /// A solid rectangle.
    pub fn block(&mut self, min: Vec2, max: Vec2, color: Color32) {
        self.solid(&[min, vec2(max.x, min.y), max, vec2(min.x, max.y)], color);
    }

    /// A flat line whose width changes from one end to the other.
    pub fn taper(&mut self, from: Vec2, to: Vec2, widths: [f32; 2], color: Color32) {
        let [start, end] = widths.map(|width| (to - from).normalized().rot90() * width / 2.0);
        let [a, b, c, d] =
            [from + start, to + end, to - end, from - start].map(|at| self.corner(at, color));
        self.corners.extend([a, b, c, a, c, d]);
    }

    /// A flat line.
    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, color: Color32) {
        self.taper(from, to, [width; 2], color);
    }

    /// A line with the figure's outline.
    pub fn rod(&mut self, from: Vec2, to: Vec2, width: f32, color: Color32) {
        if let Some(ink) = self.outline {
            let beyond = (to - from).normalized() * OUTLINE_WIDTH;
            self.line(from - beyond, to + beyond, width + 2.0 * OUTLINE_WIDTH, ink);
        }
        self.line(from, to, width, color);
    }

    /// Part of a circle's rim, between two angles.
    pub fn arc(
        &mut self,
        center: Vec2,
        radius: f32,
        [from, to]: [f32; 2],
        width: f32,
        color: Color32,
    ) {
        let whole = self.directions(2.0 * radius).count() as f32;
        let pieces = (whole * (to - from).abs() / TAU).ceil().max(1.0);
        let across = |canvas: &Self, piece: u32| {
            let way = Vec2::angled(from + (to - from) * piece as f32 / pieces);
            [-width, width].map(|side| canvas.corner(center + way * (radius + side / 2.0), color))
        };
        let [mut a, mut b] = across(self, 0);
        for piece in 1..=pieces as u32 {
            let [c, d] = across(self, piece);
            self.corners.extend([a, b, c, b, d, c]);
            [a, b] = [c, d];
        }
    }

    /// A whole circle's rim.
    pub fn ring(&mut self, center: Vec2, radius: f32, width: f32, color: Color32) {
        self.arc(center, radius, [0.0, TAU], width, color);
    }

    /// A four-pointed glint.
    pub fn glint(&mut self, center: Vec2, radius: f32, color: Color32) {
        for way in [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y] {
            self.taper(center, center + way * radius, [radius / 3.5, 0.0], color);
        }
    }
}

fn mean(corners: &[Vec2]) -> Vec2 {
    corners.iter().fold(Vec2::ZERO, |sum, &corner| sum + corner) / corners.len() as f32
}
