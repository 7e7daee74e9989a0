//! What the site's build and the npm package's share: the WebAssembly target, and limits on size.

use std::path::Path;
use std::{fs, io};

use anyhow::{Result, ensure};
use flate2::{Compression, read::GzEncoder};

use crate::shell::{self, command};

pub const TARGET: &str = "wasm32-unknown-unknown";

/// Whether the target is there, after trying to add it with rustup.
pub fn try_add_target() -> bool {
    if is_target_installed() {
        return true;
    }
    shell::run(&mut command(&format!("rustup target add {TARGET}"))).is_ok()
        && is_target_installed()
}

fn is_target_installed() -> bool {
    let folder =
        shell::read(&mut command(&format!("rustc --print target-libdir --target {TARGET}")));
    folder.is_ok_and(|folder| Path::new(folder.trim()).is_dir())
}

pub fn need_target() -> Result<()> {
    ensure!(try_add_target(), "this needs Rust's {TARGET} target: rustup target add {TARGET}");
    Ok(())
}

pub fn gzipped_size(file: &Path) -> Result<u64> {
    let mut packed = GzEncoder::new(fs::File::open(file)?, Compression::best());
    Ok(io::copy(&mut packed, &mut io::sink())?)
}
