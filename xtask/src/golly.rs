//! Finds the installed Golly, which benchmarks and checks compare with, and reads its pattern files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use cavelight_core::Pattern;

use crate::shell;

/// The folder that holds `Patterns` and `Rules`. `GOLLY` names another.
pub fn folder() -> Result<PathBuf> {
    let folder = PathBuf::from(std::env::var_os("GOLLY").unwrap_or("/usr/share/golly".into()));
    ensure!(
        shell::find("bgolly").is_some() && folder.is_dir(),
        "Golly is missing: sudo apt install golly"
    );
    Ok(folder)
}

/// Reads a pattern file, which may be gzipped.
pub fn read(path: &Path) -> Result<Pattern> {
    let bytes = cavelight_io::read_input(fs::File::open(path)?)?;
    Ok(Pattern::from_bytes(&bytes)?)
}
