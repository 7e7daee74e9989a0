//! Writes the stages of a cave as an animated GIF.

use std::io::{self, Write};

use cavelight_art::Drawing;
use cavelight_core::{CaveRecipe, CaveStage};
use color_quant::NeuQuant;

use crate::Picture;

// Hundredths of a second.
const STAGE_TIME: u16 = 67;
const HOLD_TIME: u16 = 250;
/// About this many pixels of a frame choose its palette. The finished cave gets more, since it stays
/// longest and its crystals are small.
const STAGE_SAMPLES: usize = 6_000;
const HOLD_SAMPLES: usize = 30_000;

pub(super) fn write_stages(recipe: &CaveRecipe, scale: u32, out: impl Write) -> io::Result<()> {
    let (width, height) = Picture::size_of_cave(recipe.size(), scale)?;
    let (width, height) = (width as u16, height as u16);
    let (stages, level) = recipe.stages();
    level.map_err(io::Error::other)?;
    let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    for stage in &stages {
        let is_last = stage.stage == CaveStage::Done;
        let pixels = Drawing::of_stage(stage, scale).paint(0, height.into())?;
        let (palette, indices) =
            quantize(&pixels, if is_last { HOLD_SAMPLES } else { STAGE_SAMPLES });
        let mut frame = gif::Frame::from_palette_pixels(width, height, indices, palette, None);
        frame.delay = if is_last { HOLD_TIME } else { STAGE_TIME };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
    }
    encoder.into_inner().map_err(io::Error::other)?;
    Ok(())
}

/// Returns an RGB palette for these RGBA pixels, and each one's index in it.
fn quantize(bytes: &[u8], samples: usize) -> (Vec<u8>, Vec<u8>) {
    let pixels = bytes.as_chunks::<4>().0;
    if let Some(exact) = exact_palette(pixels) {
        return exact;
    }
    let network = NeuQuant::new((pixels.len() / samples).max(1) as i32, 256, bytes);
    // Searching the palette is slow, so colours that differ only in their lowest bit share a search.
    let mut found = vec![None; 1 << 21];
    let index_of = |pixel: &[u8; 4]| {
        let [red, green, blue, _] = pixel.map(|channel| usize::from(channel >> 1));
        *found[red << 14 | green << 7 | blue].get_or_insert_with(|| network.index_of(pixel) as u8)
    };
    (network.color_map_rgb(), pixels.iter().map(index_of).collect())
}

/// The same for a picture of so few colours that it loses none, such as one of flat cells.
fn exact_palette(pixels: &[[u8; 4]]) -> Option<(Vec<u8>, Vec<u8>)> {
    let mut colors: Vec<[u8; 3]> = Vec::new();
    let mut indices = Vec::new();
    for &[red, green, blue, _] in pixels {
        let color = [red, green, blue];
        let index = colors.iter().position(|&known| known == color).unwrap_or(colors.len());
        if index == colors.len() {
            colors.push(color);
        }
        indices.push(u8::try_from(index).ok()?);
    }
    Some((colors.into_flattened(), indices))
}

#[cfg(test)]
mod tests {
    use cavelight_core::CaveOptions;

    use super::*;

    #[test]
    fn every_frame_stays_near_its_true_colours() {
        let (stages, _) =
            CaveRecipe::new(3, CaveOptions::playable().size(40, 30).steps(1)).stages();
        for (scale, greatest_mean_error) in [(1, 0.0), (8, 2.5)] {
            for stage in &stages {
                let pixels = Drawing::of_stage(stage, scale).paint(0, 30 * scale).unwrap();
                let (palette, indices) = quantize(&pixels, STAGE_SAMPLES);
                let mut error = 0.0;
                for (pixel, &index) in pixels.chunks(4).zip(&indices) {
                    for (channel, &shown) in
                        palette[3 * usize::from(index)..][..3].iter().enumerate()
                    {
                        error += f64::from(shown.abs_diff(pixel[channel]));
                    }
                }
                let mean_error = error / (3 * indices.len()) as f64;
                assert!(mean_error <= greatest_mean_error, "{:?}: {mean_error}", stage.stage);
            }
        }
    }
}
