//! Writes the stages of a cave as an animated GIF.
//!
//! A frame holds only the pixels that have changed, and its palette is chosen for those.

use std::io::{self, Write};

use cavelight_art::Drawing;
use cavelight_core::{CaveRecipe, CaveStage};
use color_quant::NeuQuant;

use crate::Picture;

// Hundredths of a second.
const STAGE_TIME: u16 = 67;
const HOLD_TIME: u16 = 250;
/// The index of a pixel that stays as it was. The colours have those below it.
const UNCHANGED: u8 = 255;
/// About this many pixels of a frame choose its palette.
const SAMPLES: usize = 4000;

type Pixel = [u8; 4];

pub(super) fn write_stages(recipe: &CaveRecipe, scale: u32, out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = Picture::size_of_cave(recipe.size(), scale)?;
    let (width, height) = (width as u16, height as u16);
    let (stages, level) = recipe.stages();
    level.map_err(io::Error::other)?;
    let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(io::Error::other)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
    let mut shown = Vec::new();
    for stage in &stages {
        let bytes = Drawing::of_stage(stage, scale).paint(0, height.into())?;
        let (palette, indices) = quantize_changes(shown.as_chunks().0, bytes.as_chunks().0);
        shown = bytes;
        let mut frame =
            gif::Frame::from_palette_pixels(width, height, indices, palette, Some(UNCHANGED));
        frame.dispose = gif::DisposalMethod::Keep;
        frame.delay = if stage.stage == CaveStage::Done { HOLD_TIME } else { STAGE_TIME };
        encoder.write_frame(&frame).map_err(io::Error::other)?;
    }
    encoder.into_inner().map_err(io::Error::other)?;
    Ok(())
}

/// Returns an RGB palette, and each pixel's index in it. `before` is empty for the first frame.
fn quantize_changes(before: &[Pixel], after: &[Pixel]) -> (Vec<u8>, Vec<u8>) {
    let has_changed = |&place: &usize| before.get(place) != Some(&after[place]);
    let places: Vec<_> = (0..after.len()).filter(has_changed).collect();
    let changed: Vec<_> = places.iter().map(|&place| after[place]).collect();
    let (mut palette, colors) =
        exact_palette(&changed).unwrap_or_else(|| trained_palette(&changed));
    palette.resize(3 * (usize::from(UNCHANGED) + 1), 0);
    let mut indices = vec![UNCHANGED; after.len()];
    for (place, color) in places.into_iter().zip(colors) {
        indices[place] = color;
    }
    (palette, indices)
}

/// For pixels of so few colours that none need be lost, such as those of flat cells.
fn exact_palette(pixels: &[Pixel]) -> Option<(Vec<u8>, Vec<u8>)> {
    let mut colors: Vec<[u8; 3]> = Vec::new();
    let mut indices = Vec::new();
    for &[red, green, blue, _] in pixels {
        let color = [red, green, blue];
        let index = colors.iter().position(|&known| known == color).unwrap_or(colors.len());
        if index == usize::from(UNCHANGED) {
            return None;
        }
        if index == colors.len() {
            colors.push(color);
        }
        indices.push(index as u8);
    }
    Some((colors.into_flattened(), indices))
}

fn trained_palette(pixels: &[Pixel]) -> (Vec<u8>, Vec<u8>) {
    let one_in = (pixels.len() / SAMPLES).max(1) as i32;
    let network = NeuQuant::new(one_in, UNCHANGED.into(), pixels.as_flattened());
    // Searching the palette is slow, so colours that differ only in their lowest bit share a search.
    let mut found = vec![UNCHANGED; 1 << 21];
    let index_of = |pixel: &Pixel| {
        let high_bits = |channel: usize| usize::from(pixel[channel] >> 1);
        let index = &mut found[high_bits(0) << 14 | high_bits(1) << 7 | high_bits(2)];
        if *index == UNCHANGED {
            *index = network.index_of(pixel) as u8;
        }
        *index
    };
    (network.color_map_rgb(), pixels.iter().map(index_of).collect())
}

#[cfg(test)]
mod tests {
    use cavelight_core::CaveOptions;

    use super::*;

    #[test]
    fn every_frame_shows_its_stage_in_nearly_its_true_colours() {
        let recipe = CaveRecipe::new(3, CaveOptions::playable().size(40, 30).steps(2));
        for (scale, greatest_mean_error) in [(1, 0.0), (8, 2.5)] {
            let mut file = Vec::new();
            write_stages(&recipe, scale, &mut file).unwrap();
            let mut options = gif::DecodeOptions::new();
            options.set_color_output(gif::ColorOutput::RGBA);
            let mut frames = options.read_info(&file[..]).unwrap();
            let mut screen = vec![[0; 4]; (40 * 30 * scale * scale) as usize];
            for stage in recipe.stages().0 {
                let frame = frames.read_next_frame().unwrap().unwrap();
                for (shown, &pixel) in screen.iter_mut().zip(frame.buffer.as_chunks().0) {
                    if pixel[3] != 0 {
                        *shown = pixel;
                    }
                }
                let true_colors = Drawing::of_stage(&stage, scale).paint(0, 30 * scale).unwrap();
                let errors =
                    screen.as_flattened().iter().zip(true_colors).map(|(a, b)| a.abs_diff(b));
                let mean_error = errors.map(f64::from).sum::<f64>() / (3 * screen.len()) as f64;
                assert!(mean_error <= greatest_mean_error, "{:?}: {mean_error}", stage.stage);
            }
        }
    }
}
