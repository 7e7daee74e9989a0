use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result};
use cavelight_io::read_input;

/// What to call an input in a message.
pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// The bytes of a file, or of standard input for `-`, unpacked if they are gzip.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let bytes = if path == "-" {
        read_input(io::stdin().lock())
    } else {
        fs::File::open(path).and_then(read_input)
    };
    bytes.with_context(|| format!("cannot read {}", name(path)))
}
