//! Paints a cave's rock and sand, a pixel at a time. This is the twin of the app's `ground.glsl`, and
//! its numbers are that shader's. Lengths are in cells.
//!
//! Edges and grain are worked out for each pixel. What changes slowly is worked out at nine points of
//! each cell, and interpolated.

use std::array::from_fn;
use std::f32::consts::PI;
use std::ops::Range;

use cavelight_core::Cell;

use super::blur::Blur;
use crate::palette::{ROCK, ROCK_FACE, ROCK_RIM, Rgb, SAND_CENTER, SAND_EDGE, SAND_MIDDLE};
use crate::{Grain, Ground};

/// Red, green, blue and a spare, from 0 to 1. Four fill a vector register.
type Color = [f32; 4];
type Pixel = [u8; 4];

/// Where the blurred cells turn from floor to rock.
const CUT: f32 = 0.48;
/// What sand is multiplied by in full shadow.
const SHADOW: Color = [0.47, 0.40, 0.52, 1.0];

impl Ground {
    /// Paints whole rows of RGBA pixels, from row `top` of the drawing.
    pub(super) fn paint(&self, top: u32, bytes: &mut [u8]) {
        let scale = self.scale as usize;
        let width = self.walls.width() as usize * scale;
        let pixels = bytes.as_chunks_mut::<4>().0;
        let top = top as usize;
        let bottom = top + pixels.len() / width;
        for y in top / scale..bottom.div_ceil(scale) {
            let rows = (y * scale).max(top)..((y + 1) * scale).min(bottom);
            for x in 0..self.walls.width() as usize {
                let first = (rows.start - top) * width + x * scale;
                let lines = pixels[first..].chunks_mut(width).map(|line| &mut line[..scale]);
                let rows_of_cell = rows.start - y * scale..rows.end - y * scale;
                self.paint_cell(Cell::new(x as i32, y as i32), rows_of_cell, lines);
            }
        }
    }

    /// Paints these `rows` of one cell, each into one of `lines`.
    fn paint_cell<'a>(
        &self,
        cell: Cell,
        rows: Range<usize>,
        lines: impl Iterator<Item = &'a mut [Pixel]>,
    ) {
        if self.is_detailed() {
            let painter = CellPainter::new(self, cell);
            for (row, line) in rows.zip(lines) {
                painter.paint_row(row, line);
            }
        } else {
            let Rgb([red, green, blue]) = self.flat_color(cell);
            for line in lines.take(rows.len()) {
                line.fill([red, green, blue, u8::MAX]);
            }
        }
    }

    fn flat_color(&self, cell: Cell) -> Rgb {
        match &self.tint {
            Some(tint) if tint.cells.get(cell) == Some(true) => tint.color,
            _ if self.walls.get(cell) == Some(true) => ROCK,
            _ => SAND_CENTER,
        }
    }
}

/// What changes slowly across a cell.
#[derive(Clone, Copy)]
struct Ambient {
    /// The sand's colour before grain and shadow.
    sand: Color,
    /// How much rock there is about a cell away, from 0 to 1.
    near_rock: f32,
    /// Two broad noises, from −0.5 to 0.5.
    patches: f32,
    drift: f32,
    /// The brightness, which falls toward the cave's corners.
    vignette: f32,
}

impl Ambient {
    /// At (`x`, `y`) within `cell`.
    fn at(ground: &Ground, rock: &Blur, cell: Cell, x: f32, y: f32) -> Self {
        const AROUND: [(f32, f32); 4] = [(1.2, 0.5), (-0.5, 1.2), (-1.2, -0.5), (0.5, -1.2)];
        let (u, v) = (cell.x as f32 + x, cell.y as f32 + y);
        let (half_x, half_y) =
            (ground.walls.width() as f32 / 2.0, ground.walls.height() as f32 / 2.0);
        let outward = (((u - half_x).powi(2) + (v - half_y).powi(2))
            / (half_x.powi(2) + half_y.powi(2)))
        .sqrt();
        let along_ramp = outward * 0.92;
        let inner = mix(unit(SAND_CENTER), unit(SAND_MIDDLE), (along_ramp / 0.6).min(1.0));
        let repeat = Grain::CELLS as f32 * 5.3;
        let [_, _, patches, drift] = Grain::shared().sample([u / repeat, v / repeat]);
        Self {
            sand: mix(inner, unit(SAND_EDGE), ((along_ramp - 0.6) / 0.4).max(0.0)),
            near_rock: AROUND.iter().map(|&(dx, dy)| rock.at(x + dx, y + dy)).sum::<f32>() / 4.0,
            patches,
            drift,
            vignette: 1.0 - 0.38 * smoothstep((outward - 0.5) / 0.55),
        }
    }

    /// Between `points`, which lie at 0, ½ and 1.
    #[inline(always)]
    fn between(points: [&Self; 3], at: f32) -> Self {
        let (a, b, t) = if at < 0.5 {
            (points[0], points[1], 2.0 * at)
        } else {
            (points[1], points[2], 2.0 * at - 1.0)
        };
        let lerp = |a: f32, b: f32| a + (b - a) * t;
        Self {
            sand: mix(a.sand, b.sand, t),
            near_rock: lerp(a.near_rock, b.near_rock),
            patches: lerp(a.patches, b.patches),
            drift: lerp(a.drift, b.drift),
            vignette: lerp(a.vignette, b.vignette),
        }
    }
}

/// All that the pixels of one cell share.
struct CellPainter {
    cell: Cell,
    /// A pixel's side.
    pixel: f32,
    grain: &'static Grain,
    rock: Blur,
    tint: Option<(Blur, Color)>,
    /// In columns, at 0, ½ and 1 each way.
    ambient: [[Ambient; 3]; 3],
    /// The edges of the rock, its shadow, its cliff and its lit rim.
    outline: Edge,
    shadow: Edge,
    cliff: Edge,
    rim: Edge,
}

/// The rock's outline, moved and softened.
struct Edge {
    dx: f32,
    dy: f32,
    /// One over the range of blur across which it fades.
    sharpness: f32,
}

/// One pixel's place and texture.
struct Fragment {
    /// Its place in the grid.
    u: f32,
    v: f32,
    /// Its place in the cell, bent by noise so that edges are not straight.
    x: f32,
    y: f32,
    /// The grain of sand and of rock, and the noise that bends it across.
    grit: f32,
    facets: f32,
    bend: f32,
    ambient: Ambient,
}

impl CellPainter {
    fn new(ground: &Ground, cell: Cell) -> Self {
        let pixel = 1.0 / ground.scale as f32;
        let rock = Blur::around(&ground.walls, cell);
        let ambient =
            |i: usize, j: usize| Ambient::at(ground, &rock, cell, i as f32 / 2.0, j as f32 / 2.0);
        let edge =
            |dx, dy, softness: f32| Edge { dx, dy, sharpness: 0.5 / (softness + 0.55 * pixel) };
        Self {
            cell,
            pixel,
            grain: Grain::shared(),
            tint: ground
                .tint
                .as_ref()
                .map(|tint| (Blur::around(&tint.cells, cell), unit(tint.color))),
            ambient: from_fn(|i| from_fn(|j| ambient(i, j))),
            rock,
            outline: edge(0.0, 0.0, 0.0),
            shadow: edge(-0.14, -0.5, 0.36),
            cliff: edge(0.0, 0.36, 0.03),
            rim: edge(-0.04, -0.2, 0.06),
        }
    }

    fn paint_row(&self, row: usize, line: &mut [Pixel]) {
        const REPEATS_A_CELL: f32 = 1.0 / Grain::CELLS as f32;
        let y = (row as f32 + 0.5) * self.pixel;
        let v = self.cell.y as f32 + y;
        let ambient = self.ambient.each_ref().map(|column| Ambient::between(column.each_ref(), y));
        for (column, pixel) in (0_u16..).zip(line) {
            let x = (f32::from(column) + 0.5) * self.pixel;
            let u = self.cell.x as f32 + x;
            let [grit, facets, bend_x, bend_y] =
                self.grain.sample([u * REPEATS_A_CELL, v * REPEATS_A_CELL]);
            let color = self.shade(&Fragment {
                u,
                v,
                x: x + bend_x * 0.3,
                y: y + bend_y * 0.3,
                grit,
                facets,
                bend: bend_x,
                ambient: Ambient::between(ambient.each_ref(), x),
            });
            let [red, green, blue, _] = color.map(|channel| (channel * 255.0 + 0.5) as u8);
            *pixel = [red, green, blue, u8::MAX];
        }
    }

    #[inline(always)]
    fn shade(&self, at: &Fragment) -> Color {
        let rock = self.coverage(at, &self.outline);
        let sand = if rock < 1.0 { self.sand(at) } else { Color::default() };
        let stone = if rock > 0.0 { self.stone(at) } else { Color::default() };
        times(mix(sand, stone, rock), at.ambient.vignette)
    }

    /// How much of the pixel lies on the rock's side of an edge.
    #[inline(always)]
    fn coverage(&self, at: &Fragment, edge: &Edge) -> f32 {
        smoothstep(0.5 + (self.rock.at(at.x + edge.dx, at.y + edge.dy) - CUT) * edge.sharpness)
    }

    #[inline(always)]
    fn sand(&self, at: &Fragment) -> Color {
        let Ambient { sand, near_rock, patches, drift, .. } = at.ambient;
        let ripple = sine(at.v * 5.0 + at.u * 1.1 + drift * 22.0 + at.bend * 2.5);
        let lit = times(sand, 1.04 + at.grit * 0.5 + patches * 0.11 + ripple * 0.02);
        let darkness = (self.coverage(at, &self.shadow) * 0.72 + near_rock * 0.42).min(1.0);
        let shade = mix([1.0; 4], SHADOW, darkness);
        let shaded = from_fn(|i| lit[i] * shade[i]);
        let Some((cells, color)) = &self.tint else { return shaded };
        let strength = 0.85 * smoothstep((cells.at(at.x, at.y) - 0.02) / 0.18);
        mix(shaded, times(*color, 1.0 + at.grit * 0.4), strength)
    }

    #[inline(always)]
    fn stone(&self, at: &Fragment) -> Color {
        let Ambient { near_rock, drift, .. } = at.ambient;
        let mut color =
            times(unit(ROCK), (1.0 + at.facets * 1.25 + drift * 0.2) * (1.5 - 0.58 * near_rock));
        let above_cliff = self.coverage(at, &self.cliff);
        if above_cliff < 1.0 {
            let [_, _, streaks, _] = self.grain.sample([at.u * 0.11, at.v * 0.012]);
            color = mix(times(unit(ROCK_FACE), 1.15 + 0.9 * streaks), color, above_cliff);
        }
        let rim = times(unit(ROCK_RIM), 1.0 + at.facets * 0.6);
        mix(rim, color, self.coverage(at, &self.rim))
    }
}

#[inline(always)]
fn unit(color: Rgb) -> Color {
    let [red, green, blue] = color.to_unit();
    [red, green, blue, 1.0]
}

#[inline(always)]
fn mix(a: Color, b: Color, t: f32) -> Color {
    from_fn(|i| a[i] + (b[i] - a[i]) * t)
}

#[inline(always)]
fn times(color: Color, factor: f32) -> Color {
    from_fn(|i| color[i] * factor)
}

/// Eases from 0 at 0 to 1 at 1.
#[inline(always)]
fn smoothstep(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A sine made of parabolas. It is out by under 0.06, which in the ripples is a third of a colour step.
#[inline(always)]
fn sine(angle: f32) -> f32 {
    let half_turns = angle.abs() * (1.0 / PI);
    let whole = half_turns as i32;
    let part = half_turns - whole as f32;
    let sign = (1 - 2 * (whole & 1)) as f32 * angle.signum();
    sign * 4.0 * part * (1.0 - part)
}

#[test]
fn the_parabolas_follow_a_sine() {
    for angle in (-1500..9000).map(|n| n as f32 * 0.013) {
        assert!((sine(angle) - angle.sin()).abs() < 0.06, "{angle}");
    }
}
