//! The program `cavelight-play`: the game and the three scenes in a window.

fn main() {
    cavelight_macroquad::run();
}
