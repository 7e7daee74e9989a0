//! `cavelight-play`.

fn main() {
    cavelight_macroquad::run();
}
