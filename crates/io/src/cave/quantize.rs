//! Reduces pixels to a palette of at most 255 colours, for GIF.

use color_quant::NeuQuant;

pub(super) type Pixel = [u8; 4];

/// One index is left free, for transparency.
pub(super) const COLORS: u8 = 255;

pub(super) enum Palette {
    /// Every colour of a picture that has few, such as one of flat cells.
    Exact(Vec<Pixel>),
    /// Colours chosen by NeuQuant (Dekker, 1994).
    Trained {
        network: NeuQuant,
        /// Searching is slow, so colours that differ only in their lowest bit share a search. An entry
        /// is an index plus 1, or 0 until it is known.
        found: Vec<u8>,
    },
}

impl Palette {
    /// Chooses colours for `pixels`, by looking at about this many `samples` of them.
    pub(super) fn new(pixels: &[Pixel], samples: usize) -> Self {
        let mut colors = Vec::new();
        for pixel in pixels {
            if !colors.contains(pixel) {
                colors.push(*pixel);
            }
            if colors.len() > COLORS.into() {
                let one_in = (pixels.len() / samples).max(1) as i32;
                let network = NeuQuant::new(one_in, COLORS.into(), pixels.as_flattened());
                return Self::Trained { network, found: vec![0; 1 << 21] };
            }
        }
        Self::Exact(colors)
    }

    /// Red, green and blue for each of 256 indices.
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = match self {
            Self::Exact(colors) => colors.iter().flat_map(|color| &color[..3]).copied().collect(),
            Self::Trained { network, .. } => network.color_map_rgb(),
        };
        bytes.resize(3 * 256, 0);
        bytes
    }

    /// The index of the nearest colour. An exact palette takes only its own colours.
    #[inline]
    pub(super) fn index_of(&mut self, pixel: Pixel) -> u8 {
        match self {
            Self::Exact(colors) => {
                colors.iter().position(|&color| color == pixel).unwrap_or(0) as u8
            }
            Self::Trained { network, found } => {
                let high_bits = |channel: usize| usize::from(pixel[channel] >> 1);
                let entry = &mut found[high_bits(0) << 14 | high_bits(1) << 7 | high_bits(2)];
                if *entry == 0 {
                    *entry = network.index_of(&pixel) as u8 + 1;
                }
                *entry - 1
            }
        }
    }
}
