//! Everything that differs between the desktop and the web. Both sides have the same functions.

#[cfg(not(target_arch = "wasm32"))]
mod flags;
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
#[cfg_attr(target_arch = "wasm32", path = "web.rs")]
mod host;
#[cfg(not(target_arch = "wasm32"))]
mod speaker;
#[cfg(not(target_arch = "wasm32"))]
mod storage;

pub use host::*;
#[cfg(not(target_arch = "wasm32"))]
pub use {flags::start, speaker::*, storage::*};

/// What the app was started with.
pub struct Start {
    /// The settings, as a URL query string.
    pub query: String,
    pub locale: String,
    pub file: Option<Incoming>,
}

/// Something that the user has handed to the app.
pub enum Incoming {
    File {
        name: String,
        bytes: Vec<u8>,
    },
    Unreadable {
        name: String,
        cause: String,
    },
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
    NotStored(String),
}
