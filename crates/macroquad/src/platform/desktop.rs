//! The platform's functions on the desktop: files and the clock. `web.rs` has
//! the same functions for the browser, and those that only a web page needs do nothing here.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Instant;

use macroquad::miniquad::window;

use super::{Incoming, clipboard, copy};
use crate::ui::Control;
use crate::words::Language;

/// UI points to scroll per unit that the mouse wheel reports. A notch is 1 unit on Linux and 120 on
/// Windows. macOS reports points from a trackpad, and 10 units a line from a wheel.
pub const POINTS_PER_WHEEL_UNIT: f32 = if cfg!(target_os = "macos") {
    1.0
} else if cfg!(windows) {
    0.4
} else {
    48.0
};
/// Whether miniquad reports a key's place and then its character. On Linux it reports the character
/// first, and names the key after it.
pub const CHARACTER_FOLLOWS_KEY: bool = cfg!(any(windows, target_os = "macos"));

thread_local! {
    static INBOX: RefCell<Vec<Incoming>> = const { RefCell::new(Vec::new()) };
    static LAST_DROP: RefCell<Vec<PathBuf>> = const { RefCell::new(Vec::new()) };
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Reads files that were named, dropped or picked together. For one file alone, its companions are
/// found from its folder.
pub(super) fn read(paths: &[PathBuf]) -> Option<Incoming> {
    let mut files = Vec::new();
    for path in paths {
        match File::open(path).and_then(cavelight_io::read_input) {
            Ok(bytes) => files.push((file_name(path), bytes)),
            Err(cause) => {
                return Some(Incoming::Unreadable { name: path.display().to_string(), cause });
            }
        }
    }
    let mut incoming = super::files::gather(files)?;
    if let ([path], Incoming::File { companions, .. }) = (paths, &mut incoming) {
        *companions = cavelight_io::MapFiles::beside(path);
    }
    Some(incoming)
}

/// The files that have been dropped since the last call.
fn take_dropped() -> Vec<PathBuf> {
    if !cfg!(windows) {
        let files = macroquad::input::get_dropped_files();
        return files.into_iter().filter_map(|file| file.path).collect();
    }
    // On Windows miniquad keeps the last drop but sends no event, so a drop shows only as a change.
    let paths: Vec<_> = (0..).map_while(window::dropped_file_path).collect();
    if LAST_DROP.replace(paths.clone()) == paths { Vec::new() } else { paths }
}

/// Returns what has been pasted, dropped or picked since the last call.
pub fn poll() -> Vec<Incoming> {
    let mut incoming = INBOX.take();
    incoming.extend(super::picker::take_picked());
    incoming.extend(read(&take_dropped()));
    incoming
}

/// miniquad does not report a trackpad's pinch.
pub fn take_pinch() -> Option<f32> {
    None
}

/// Seconds from some fixed moment, as finely as they can be had.
pub fn clock() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

pub fn pixel_ratio() -> f32 {
    window::dpi_scale()
}

/// Only a browser tells of a gamepad.
pub fn gamepad() -> (cavelight_core::Point, u32) {
    Default::default()
}

/// Only a browser tells whether the system asks for reduced motion.
pub fn reduces_motion() -> bool {
    false
}

/// Copies a command that opens this game, since the desktop has no URL. The seed is given as a number,
/// so that no shell needs it quoted.
pub fn copy_game_link(seed: &str) {
    copy(&format!("cavelight-play --game {}", cavelight_core::seed_from_text(seed)));
}

/// The clipboard's text will arrive through [`poll`].
pub fn request_paste() {
    INBOX.with_borrow_mut(|inbox| inbox.extend(clipboard().map(Incoming::Pasted)));
}

/// Writes a new file in the working folder, never over an old one. Returns where it went.
pub fn save(stem: &str, extension: &str, bytes: &[u8]) -> io::Result<String> {
    let (mut file, path) = create_numbered(stem, extension)?;
    if let Err(error) = file.write_all(bytes).and_then(|()| file.sync_all()) {
        let _ = fs::remove_file(&path); // The first error is the one to report.
        return Err(error);
    }
    Ok(path.display().to_string())
}

/// Creates `stem.extension`, or if that exists `stem-2.extension`, and so on.
fn create_numbered(stem: &str, extension: &str) -> io::Result<(File, PathBuf)> {
    let mut name = format!("{stem}.{extension}");
    let mut copy = 1;
    loop {
        let path = std::path::absolute(&name)?;
        match File::create_new(&path) {
            Ok(file) => return Ok((file, path)),
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {
                copy += 1;
                name = format!("{stem}-{copy}.{extension}");
            }
            Err(error) => return Err(error),
        }
    }
}

/// Whether the working folder has a file of this name.
pub fn is_saved(name: &str) -> bool {
    Path::new(name).exists()
}

/// egui edits text fields itself here.
pub fn take_typed(_id: &str) -> Option<String> {
    None
}

/// Does nothing: the desktop has no URL to update.
pub fn set_address(_address: &str, _is_new_entry: bool) {}

/// What stands before a link's `#`. A shell takes a word that starts with `#` for a comment.
pub fn address() -> String {
    "cavelight".into()
}

/// egui sees Enter itself here.
pub fn take_entered(_id: &str) -> bool {
    false
}

/// egui knows this itself here.
pub fn is_typing() -> bool {
    false
}

/// Only a page needs to know where the controls are.
pub fn end_frame(_controls: &[Control], _language: Language) {}

#[cfg(test)]
mod tests {
    use cavelight_io::MapFiles;

    use super::*;

    #[test]
    fn a_file_that_comes_alone_looks_in_its_folder() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        let Some(Incoming::File { companions, .. }) = read(&[folder.join("Cargo.toml")]) else {
            panic!("the file was not read");
        };
        assert_eq!(companions, MapFiles::Folder(folder.into()));
    }
}
