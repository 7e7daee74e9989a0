//! Paints a cave's rock and sand into rows of pixels. `shade` says what colour a pixel is, and this
//! gathers what that needs. Lengths are in cells.
//!
//! A row is painted in passes, each of which takes the same pixel of every cell. In a pass the blur's
//! weights are constant and the grain repeats every 32 cells, so each step is a loop that vectorises.

use cavelight_core::Grid;

use super::blur::{BlurRow, CellRows};
use super::shade::{self, BEND, CLIFF, Fragment, NEAR_ROCK, OUTLINE, RIM, SHADOW};
use crate::palette::{ROCK, Rgb, SAND_CENTER};
use crate::{Grain, Ground};

type Pixel = [u8; 4];

impl Ground {
    /// Paints whole rows of RGBA pixels, from row `top` of the drawing.
    pub(super) fn paint(&self, top: u32, bytes: &mut [u8]) {
        let width = self.walls.width() * self.scale;
        let lines = (top..).zip(bytes.as_chunks_mut().0.chunks_exact_mut(width as usize));
        let mut cells: Option<RowOfCells<'_>> = None;
        for (row, line) in lines {
            let y = row / self.scale;
            if self.is_detailed() {
                cells.take_if(|cells| cells.y != y);
                cells.get_or_insert_with(|| RowOfCells::new(self, y)).paint(row % self.scale, line);
            } else {
                self.paint_flat(y, line);
            }
        }
    }

    fn paint_flat(&self, y: u32, line: &mut [Pixel]) {
        for (x, pixels) in (0..).zip(line.chunks_exact_mut(self.scale as usize)) {
            let is_set = |grid: &Grid| grid.get((x, y as i32)) == Some(true);
            let Rgb([red, green, blue]) = match &self.tint {
                Some(tint) if is_set(&tint.cells) => tint.color,
                _ if is_set(&self.walls) => ROCK,
                _ => SAND_CENTER,
            };
            pixels.fill([red, green, blue, u8::MAX]);
        }
    }

    /// The middle of pixel number `index` of a cell, from the cell's edge.
    fn within_cell(&self, index: u32) -> f32 {
        (index as f32 + 0.5) / self.scale as f32
    }
}

/// Noise that changes slowly downward, sampled along the top and the bottom of a row of cells.
struct SlowNoise {
    top: Vec<f32>,
    bottom: Vec<f32>,
}

impl SlowNoise {
    fn new(count: u32, y: u32, sample: impl Fn(f32, f32) -> f32) -> Self {
        let along = |y: u32| (0..count).map(|x| sample(x as f32, y as f32)).collect();
        Self { top: along(y), bottom: along(y + 1) }
    }

    fn at(&self, y: f32) -> Vec<f32> {
        lerp(&self.top, &self.bottom, y)
    }
}

fn lerp(from: &[f32], to: &[f32], t: f32) -> Vec<f32> {
    from.iter().zip(to).map(|(from, to)| from + (to - from) * t).collect()
}

/// What the pixels of one row of cells share.
struct RowOfCells<'a> {
    ground: &'a Ground,
    y: u32,
    rock: CellRows,
    tinted: Option<CellRows>,
    /// These two are sampled at the cells' corners.
    patches: SlowNoise,
    drift: SlowNoise,
    /// One for each pass.
    streaks: Vec<SlowNoise>,
}

/// What the passes over one row of pixels share.
struct RowOfPixels {
    /// From the top of the cells.
    y: f32,
    grain: Vec<[f32; 4]>,
    edges: [BlurRow; 4],
    near_rock: [BlurRow; 4],
    tinted: Option<BlurRow>,
    patches: Vec<f32>,
    drift: Vec<f32>,
}

const EDGES: [shade::Edge; 4] = [OUTLINE, SHADOW, CLIFF, RIM];

impl<'a> RowOfCells<'a> {
    fn new(ground: &'a Ground, y: u32) -> Self {
        let width = ground.walls.width();
        let streaks =
            |pass| SlowNoise::new(width, y, |u, v| shade::streaks(u + ground.within_cell(pass), v));
        Self {
            ground,
            y,
            rock: CellRows::around(&ground.walls, y),
            tinted: ground.tint.as_ref().map(|tint| CellRows::around(&tint.cells, y)),
            patches: SlowNoise::new(width + 1, y, |u, v| shade::mottling(u, v)[0]),
            drift: SlowNoise::new(width + 1, y, |u, v| shade::mottling(u, v)[1]),
            streaks: (0..ground.scale).map(streaks).collect(),
        }
    }

    /// Paints row number `index` of the cells' pixels.
    fn paint(&self, index: u32, line: &mut [Pixel]) {
        let y = self.ground.within_cell(index);
        let row = RowOfPixels {
            y,
            grain: Grain::shared().row((self.y as f32 + y) / Grain::CELLS as f32),
            edges: EDGES.map(|edge| self.rock.blur_at(y + edge.dy)),
            near_rock: NEAR_ROCK.map(|(_, dy)| self.rock.blur_at(y + dy)),
            tinted: self.tinted.as_ref().map(|cells| cells.blur_at(y)),
            patches: self.patches.at(y),
            drift: self.drift.at(y),
        };
        for pass in 0..self.ground.scale {
            let cells = line.chunks_exact_mut(self.ground.scale as usize);
            for (pixels, color) in cells.zip(self.paint_pass(&row, pass)) {
                pixels[pass as usize] = color.to_le_bytes();
            }
        }
    }

    /// The colour of pixel number `pass` of each cell.
    fn paint_pass(&self, row: &RowOfPixels, pass: u32) -> Vec<u32> {
        let count = self.ground.walls.width() as usize;
        let x = self.ground.within_cell(pass);
        let [grit, facets, bend_x, bend_y] = grain_of_cells(&row.grain, x, count);
        let bent = |blur: &BlurRow, dx: f32| blur.bent(x + dx, BEND, &bend_x, &bend_y);
        let [outline, shadow, cliff, rim] =
            std::array::from_fn(|i| bent(&row.edges[i], EDGES[i].dx));
        let tinted = row.tinted.as_ref().map_or_else(|| vec![0.0; count], |cells| bent(cells, 0.0));
        let mut near_rock = vec![0.0; count];
        for (blur, (dx, _)) in row.near_rock.iter().zip(NEAR_ROCK) {
            blur.add_to(&mut near_rock, x + dx);
        }
        let patches = lerp(&row.patches, &row.patches[1..], x);
        let drift = lerp(&row.drift, &row.drift[1..], x);
        let streaks = self.streaks[pass as usize].at(row.y);

        // With each cut to one length, the compiler drops the bounds checks, and vectorises the loop.
        let [grit, facets, bend_x, patches, drift, streaks] =
            cut([&grit, &facets, &bend_x, &patches, &drift, &streaks], count);
        let [outline, shadow, cliff, rim, tinted, near_rock] =
            cut([&outline, &shadow, &cliff, &rim, &tinted, &near_rock], count);

        let shader = shade::Shader::new(self.ground);
        let mut colors = vec![0; count];
        for i in 0..count {
            colors[i] = shader.color(&Fragment {
                u: i as i32 as f32 + x,
                v: self.y as f32 + row.y,
                grit: grit[i],
                facets: facets[i],
                bend: bend_x[i],
                patches: patches[i],
                drift: drift[i],
                streaks: streaks[i],
                outline: outline[i],
                shadow: shadow[i],
                cliff: cliff[i],
                rim: rim[i],
                tinted: tinted[i],
                near_rock: near_rock[i] / NEAR_ROCK.len() as f32,
            });
        }
        colors
    }
}

#[inline(always)]
fn cut([a, b, c, d, e, f]: [&[f32]; 6], length: usize) -> [&[f32]; 6] {
    [&a[..length], &b[..length], &c[..length], &d[..length], &e[..length], &f[..length]]
}

/// Each channel of a row of the grain, at `x` within each of `count` cells.
fn grain_of_cells(row: &[[f32; 4]], x: f32, count: usize) -> [Vec<f32>; 4] {
    const CELLS: usize = Grain::CELLS as usize;
    const SIDE: usize = Grain::SIDE as usize;
    let (first, share) = Grain::texel_at(x / CELLS as f32);
    let mut channels = [[0.0; CELLS]; 4];
    for cell in 0..CELLS {
        let left = row[(first + cell * SIDE / CELLS) % SIDE];
        let right = row[(first + cell * SIDE / CELLS + 1) % SIDE];
        for (i, channel) in channels.iter_mut().enumerate() {
            channel[cell] = left[i] + (right[i] - left[i]) * share;
        }
    }
    channels.map(|channel| channel.repeat(count.div_ceil(CELLS)))
}
