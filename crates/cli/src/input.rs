//! Reads the files that commands are given.

use std::io::IsTerminal;
use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
use cavelight_io::read_input;

use crate::progress;

/// What to call an input in a message.
pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// The bytes of a file, or of standard input for `-`, unpacked if they are gzip.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let is_typed = path == "-" && io::stdin().is_terminal();
    if is_typed {
        progress::clear();
    } else {
        progress::task(&format!("reading {}", name(path)));
    }
    let bytes = if path == "-" {
        read_input(io::stdin().lock())
    } else {
        fs::File::open(path).and_then(read_input)
    };
    bytes.with_context(|| format!("cannot read {}", name(path)))
}
