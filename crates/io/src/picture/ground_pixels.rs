//! Rock and sand, a pixel at a time. This is the twin of the app's `ground.glsl`, and its numbers are
//! that shader's. Lengths are in cells.

use cavelight_core::Grid;

use super::cave::Ground;
use crate::Grain;
use crate::palette::{ROCK, ROCK_FACE, ROCK_RIM, SAND_CENTER, SAND_EDGE, SAND_MIDDLE};

type Color = [f32; 3];

/// Where the blurred cells turn from floor to rock.
const CUT: f32 = 0.48;

fn mix(a: Color, b: Color, t: f32) -> Color {
    std::array::from_fn(|i| a[i] + (b[i] - a[i]) * t)
}

fn times(color: Color, factor: f32) -> Color {
    color.map(|channel| channel * factor)
}

fn smoothstep(low: f32, high: f32, value: f32) -> f32 {
    let t = ((value - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// The cells round one cell, as 0 or 1. Past the grid's edge, the edge goes on.
struct Patch([[f32; Self::SIDE]; Self::SIDE]);

impl Patch {
    const REACH: i32 = 3;
    const SIDE: usize = 2 * Self::REACH as usize + 1;

    fn new(grid: &Grid, x: i32, y: i32) -> Self {
        let within = |n: i32, step: usize, side: u32| {
            (n + step as i32 - Self::REACH).clamp(0, side as i32 - 1)
        };
        let cell = |i, j| grid.get((within(x, i, grid.width()), within(y, j, grid.height())));
        Self(std::array::from_fn(|j| std::array::from_fn(|i| f32::from(cell(i, j) == Some(true)))))
    }

    /// The cells blurred by a quadratic B-spline, at a point relative to the middle cell's corner.
    fn blurred(&self, x: f32, y: f32) -> f32 {
        let [(i, across), (j, down)] = [x, y].map(|t| {
            let first = (t + (Self::REACH - 1) as f32) as usize;
            let f = t + (Self::REACH - 1) as f32 - first as f32;
            (first, [0.5 * (1.0 - f) * (1.0 - f), 0.5 + f * (1.0 - f), 0.5 * f * f])
        });
        let row = |j: usize| (0..3).map(|k| self.0[j][i + k] * across[k]).sum::<f32>();
        (0..3).map(|k| row(j + k) * down[k]).sum()
    }
}

impl Ground {
    /// Paints whole rows of RGBA pixels, from row `top` of the picture.
    pub(super) fn paint(&self, top: u32, pixels: &mut [u8]) {
        let (scale, width) = (self.scale as usize, (self.walls.width() * self.scale) as usize);
        let rows = pixels.len() / 4 / width;
        let pixels = pixels.as_chunks_mut::<4>().0;
        let (top, bottom) = (top as usize, top as usize + rows);
        for y in top / scale..bottom.div_ceil(scale) {
            for x in 0..self.walls.width() as usize {
                let cell = (x as i32, y as i32);
                let tint = self.marked.as_ref();
                let patches = self.is_detailed().then(|| {
                    let around = |grid| Patch::new(grid, cell.0, cell.1);
                    (
                        around(&self.walls),
                        tint.map(|(cells, color)| (around(cells), color.to_unit())),
                    )
                });
                for row in (y * scale).max(top)..((y + 1) * scale).min(bottom) {
                    for column in x * scale..(x + 1) * scale {
                        let [red, green, blue] = match (&patches, tint) {
                            (Some((rock, tint)), _) => {
                                let within = [column, row]
                                    .map(|n| ((n % scale) as f32 + 0.5) / scale as f32);
                                let color =
                                    self.shade([x as f32, y as f32], within, rock, tint.as_ref());
                                color.map(|channel| (channel * 255.0 + 0.5) as u8)
                            }
                            (_, Some((cells, color))) if cells.get(cell) == Some(true) => color.0,
                            _ if self.walls.get(cell) == Some(true) => ROCK.0,
                            _ => SAND_CENTER.0,
                        };
                        pixels[(row - top) * width + column] = [red, green, blue, 255];
                    }
                }
            }
        }
    }

    fn shade(
        &self,
        cell: [f32; 2],
        within: [f32; 2],
        rock: &Patch,
        tint: Option<&(Patch, Color)>,
    ) -> Color {
        let (u, v) = (cell[0] + within[0], cell[1] + within[1]);
        let sample = |x: f32, y: f32| Grain::shared().sample([x, y]);
        let repeat = Grain::CELLS as f32;
        let [grit, facets, bend_x, bend_y] = sample(u / repeat, v / repeat);
        let [_, _, patches, drift] = sample(u / (repeat * 5.3), v / (repeat * 5.3));
        let blurred = |patch: &Patch, dx: f32, dy: f32| {
            patch.blurred(within[0] + bend_x * 0.3 + dx, within[1] + bend_y * 0.3 + dy)
        };
        let cover = |dx: f32, dy: f32, soft: f32| {
            let soft = soft + 0.55 / self.scale as f32;
            smoothstep(CUT - soft, CUT + soft, blurred(rock, dx, dy))
        };
        let around = [(1.2, 0.5), (-0.5, 1.2), (-1.2, -0.5), (0.5, -1.2)];
        let near_rock = around.iter().map(|&(dx, dy)| blurred(rock, dx, dy)).sum::<f32>() / 4.0;
        let (half_x, half_y) = (self.walls.width() as f32 / 2.0, self.walls.height() as f32 / 2.0);
        let outward = (((u - half_x).powi(2) + (v - half_y).powi(2))
            / (half_x.powi(2) + half_y.powi(2)))
        .sqrt();

        let sand = || {
            let t = outward * 0.92;
            let inner = mix(SAND_CENTER.to_unit(), SAND_MIDDLE.to_unit(), (t / 0.6).min(1.0));
            let base = mix(inner, SAND_EDGE.to_unit(), ((t - 0.6) / 0.4).max(0.0));
            let ripple = (v * 5.0 + u * 1.1 + drift * 22.0 + bend_x * 2.5).sin();
            let lit = times(base, 1.04 + grit * 0.5 + patches * 0.11 + ripple * 0.02);
            let shade = mix(
                [1.0; 3],
                [0.47, 0.40, 0.52],
                (cover(-0.14, -0.5, 0.36) * 0.72 + near_rock * 0.42).min(1.0),
            );
            let sand = std::array::from_fn(|i| lit[i] * shade[i]);
            tint.map_or(sand, |(cells, color)| {
                mix(
                    sand,
                    times(*color, 1.0 + grit * 0.4),
                    0.85 * smoothstep(0.02, 0.2, blurred(cells, 0.0, 0.0)),
                )
            })
        };
        let stone = || {
            let top = times(
                ROCK.to_unit(),
                (1.0 + facets * 1.25 + drift * 0.2) * (1.5 - 0.58 * near_rock),
            );
            let face = times(ROCK_FACE.to_unit(), 1.15 + 0.9 * sample(u * 0.11, v * 0.012)[2]);
            let rim = times(ROCK_RIM.to_unit(), 1.0 + facets * 0.6);
            mix(rim, mix(face, top, cover(0.0, 0.36, 0.03)), cover(-0.04, -0.2, 0.06))
        };
        let color = match cover(0.0, 0.0, 0.0) {
            0.0 => sand(),
            1.0 => stone(),
            share => mix(sand(), stone(), share),
        };
        times(color, 1.0 - 0.38 * smoothstep(0.5, 1.05, outward))
    }
}
