//! The colours of the game's five floors.

use cavelight_game::Theme;
use egui::Color32;

use super::hex;

#[derive(Clone, Copy)]
pub struct FloorColors {
    /// The ground and the rock, in white light.
    pub ground: Color32,
    pub rock: Color32,
    /// The lines of the remembered map. Its fills are darker shades of this.
    pub map: Color32,
    /// The light by which the thief sees in the dark.
    pub gloom: Color32,
    /// Crystals take these in turn.
    pub crystals: [Color32; 2],
}

impl FloorColors {
    pub fn of(theme: Theme) -> Self {
        match theme {
            Theme::Grotto => Self {
                ground: hex(0x6ca4c4),
                rock: hex(0x3c5c80),
                map: hex(0x4c8cd8),
                gloom: hex(0x5c9cff),
                crystals: [hex(0x4878ff), hex(0x20d8d0)],
            },
            Theme::Garden => Self {
                ground: hex(0x84a858),
                rock: hex(0x4c6850),
                map: hex(0x48a878),
                gloom: hex(0x68d8b0),
                crystals: [hex(0xff60c8), hex(0xe8f060)],
            },
            Theme::Mine => Self {
                ground: hex(0xc8a068),
                rock: hex(0x8c6038),
                map: hex(0xb89458),
                gloom: hex(0xb8a8a0),
                crystals: [hex(0xffd890), hex(0xa8f0c8)],
            },
            Theme::Forge => Self {
                ground: hex(0x786468),
                rock: hex(0x48343c),
                map: hex(0xd04c40),
                gloom: hex(0xff7868),
                crystals: [hex(0xff3820), hex(0xff7020)],
            },
            Theme::Hoard => Self {
                ground: hex(0xa88cc8),
                rock: hex(0x584080),
                map: hex(0x9868e0),
                gloom: hex(0xa888ff),
                crystals: [hex(0xc050ff), hex(0xffc040)],
            },
        }
    }
}
