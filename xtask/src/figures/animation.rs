//! Joins screenshots into one GIF. Each file is named `NUMBER-SHOT-HUNDREDTHS.png`: its order, the
//! sequence that it belongs to, and how long it shows in hundredths of a second.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use color_quant::NeuQuant;
use gif::{Encoder, Frame, Repeat};
use tiny_skia::Pixmap;

use crate::shell;

/// The transparent index, for a pixel that has hardly changed since the last frame. It compresses well.
const UNCHANGED: u8 = 255;
/// The most that a channel may differ in such a pixel.
const NEAR_ENOUGH: u8 = 5;

struct Screenshot {
    /// Those of one shot share a palette.
    shot: String,
    hundredths: u16,
    image: Pixmap,
}

fn read(path: &Path) -> Option<Screenshot> {
    let (shot, time) = path.file_stem()?.to_str()?.split_once('-')?.1.split_once('-')?;
    Some(Screenshot {
        shot: shot.into(),
        hundredths: time.parse().ok()?,
        image: Pixmap::load_png(path).ok()?,
    })
}

pub fn write(folder: &Path, path: &Path) -> Result<()> {
    let all: Option<Vec<_>> = shell::files_under(folder)?.iter().map(|file| read(file)).collect();
    let all = all.filter(|all| !all.is_empty()).context("the screenshots cannot be read")?;
    let (width, height) = (all[0].image.width() as u16, all[0].image.height() as u16);
    let mut encoder = Encoder::new(File::create(path)?, width, height, &[])?;
    encoder.set_repeat(Repeat::Infinite)?;
    for shot in all.chunk_by(|a, b| a.shot == b.shot) {
        let pixels: Vec<u8> = shot.iter().flat_map(|it| it.image.data()).copied().collect();
        let palette = NeuQuant::new(10, UNCHANGED.into(), &pixels);
        let mut shown = vec![None::<[u8; 4]>; usize::from(width) * usize::from(height)];
        for Screenshot { image, hundredths, .. } in shot {
            let index = |(pixel, shown): (&[u8; 4], &mut Option<[u8; 4]>)| {
                if shown.is_some_and(|old| (0..3).all(|i| old[i].abs_diff(pixel[i]) <= NEAR_ENOUGH))
                {
                    return UNCHANGED;
                }
                palette.index_of(shown.insert(*pixel)) as u8
            };
            let indices: Vec<_> =
                image.data().as_chunks().0.iter().zip(&mut shown).map(index).collect();
            let colors = [palette.color_map_rgb(), vec![0; 3]].concat();
            let frame = Frame::from_palette_pixels(width, height, indices, colors, Some(UNCHANGED));
            encoder.write_frame(&Frame { delay: *hundredths, ..frame })?;
        }
    }
    Ok(encoder.into_inner().map(drop)?)
}
