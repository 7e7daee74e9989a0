//! Every colour, texture, sprite and sound. All are made in code.
//!
//! To use real files instead:
//!
//! | To replace | Change |
//! |---|---|
//! | Scene colours | `cavelight_art::palette`, which the shaders and exports also read |
//! | Panel colours, sizes and the font | [`theme`] |
//! | Sand and rock | The `grain` texture in [`Gpu::new`]: any tiling image with `Grain`'s channels |
//! | Crystals, gems, walls and the guard | The bodies in [`sprites`]: each gets a place and a size, so `Painter::image` fits |
//! | Thin walls, doors and tokens | Likewise in [`walls`] |
//! | The thief, the dragon and the rest of the game | [`figures`], which draws them on a [`Canvas`] |
//! | The game's floors | Their colours in [`FloorColors`], and their ground in `night.frag` |
//! | Sounds | [`sound::wave`], which returns a WAV file |

mod canvas;
pub mod figures;
mod floors;
mod glow;
mod gpu;
mod icons;
mod shaders;
pub mod sound;
pub mod sprites;
pub mod theme;
mod transform;
pub mod walls;

pub use canvas::{Canvas, Finish, shade, to_pos};
pub use cavelight_art::palette;
use egui::Color32;
pub use floors::FloorColors;
pub use gpu::{Beam, CaveLook, Gpu, Ink, LifeLook, Light, NightLook, Veil};
pub use icons::{Icon, window_icon};
use palette::Rgb;
pub use transform::Transform;
pub use walls::WallLook;

/// The colour `0xRRGGBB`.
pub const fn hex(value: u32) -> Color32 {
    color(Rgb::hex(value))
}

pub const fn color(Rgb([red, green, blue]): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}
