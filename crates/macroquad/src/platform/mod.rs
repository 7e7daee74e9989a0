//! Everything that differs between the desktop and the web. Both sides have the same functions.

#[cfg(not(target_arch = "wasm32"))]
mod clipboard;
mod files;
#[cfg(not(target_arch = "wasm32"))]
mod flags;
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod host;
#[cfg(not(target_arch = "wasm32"))]
mod picker;
#[cfg(not(target_arch = "wasm32"))]
mod picture;
#[cfg(not(target_arch = "wasm32"))]
#[cfg_attr(target_os = "linux", path = "alsa.rs")]
mod speaker;
#[cfg(not(target_arch = "wasm32"))]
mod storage;
#[cfg(target_arch = "wasm32")]
mod web_storage;

pub use host::*;
#[cfg(target_arch = "wasm32")]
pub use web_storage::WorkStorage;
#[cfg(not(target_arch = "wasm32"))]
pub use {clipboard::*, flags::start, picker::request_file, picture::*, speaker::*, storage::*};

/// A picture in RGBA.
pub struct Pixels {
    pub size: (u32, u32),
    pub bytes: Vec<u8>,
}

/// What the app was started with.
pub struct Start {
    pub arrival: Arrival,
    pub locale: String,
    pub file: Option<Incoming>,
    /// Text with a recorded run in it, to be watched.
    pub replay: Option<String>,
}

/// The page's address, or the same from the command line.
pub struct Arrival {
    /// The settings, as a URL query string.
    pub query: String,
    /// From the `#` on.
    pub fragment: String,
    /// Whether the app has been at this address before, as after a reload or Back. It is then no link.
    pub is_return: bool,
}

/// Something that the user has handed to the app.
pub enum Incoming {
    File {
        name: String,
        bytes: Vec<u8>,
        /// Where to find the files that it names, such as a map's tileset.
        companions: cavelight_io::MapFiles,
    },
    Unreadable {
        name: String,
        cause: std::io::Error,
    },
    /// The desktop has no program that shows a file picker.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code, reason = "a browser always has one"))]
    NoPicker,
    /// Empty if the clipboard was empty or could not be read.
    Pasted(String),
    /// The browser refused to write to the clipboard.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "the desktop always does"))]
    NotCopied,
    /// The browser refused to store the game's save, for this reason.
    #[cfg_attr(
        not(target_arch = "wasm32"),
        expect(dead_code, reason = "the desktop knows at once")
    )]
    NotStored(std::io::Error),
    /// The same for some work that it had seemed to take.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only a page sends it"))]
    WorkNotStored(std::io::Error),
    /// Back, Forward or a link has changed the address.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only a page sends it"))]
    Moved(Arrival),
    /// The page is hidden or closing, and may get no more frames.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code, reason = "only a page sends it"))]
    Leaving,
}
