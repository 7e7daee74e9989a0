//! `cargo xtask web`: the static site.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, read::GzEncoder};
use serde_json::Value;

use crate::shell::{self, command, root};
use crate::{npm, serve};

pub const TARGET: &str = "wasm32-unknown-unknown";
const MOST_GZIPPED_BYTES: u64 = 3_000_000;

#[derive(clap::Args)]
pub struct Options {
    /// Then serves it to this computer alone
    #[arg(long)]
    serve: bool,
    /// The port to serve on; 0 takes any that is free
    #[arg(long, default_value_t = 8080, requires = "serve")]
    port: u16,
}

pub fn run(options: &Options) -> Result<()> {
    let site = build()?;
    if options.serve { serve::forever(&site, options.port) } else { Ok(()) }
}

/// Whether the wasm target is there, after trying to add it with rustup.
pub fn has_target() -> bool {
    let installed = || {
        let folder =
            shell::read(&mut command(&format!("rustc --print target-libdir --target {TARGET}")));
        folder.is_ok_and(|folder| Path::new(folder.trim()).is_dir())
    };
    installed()
        || (shell::run(&mut command(&format!("rustup target add {TARGET}"))).is_ok() && installed())
}

pub fn need_target() -> Result<()> {
    ensure!(has_target(), "this needs Rust's {TARGET} target: rustup target add {TARGET}");
    Ok(())
}

pub fn build() -> Result<PathBuf> {
    need_target()?;
    shell::run(&mut command(&format!(
        "cargo build --release -p cavelight-macroquad --target {TARGET}"
    )))?;

    let site = shell::empty_scratch("web")?;
    let copy = |from: PathBuf, to: &str| {
        fs::copy(&from, site.join(to)).with_context(|| format!("cannot copy {}", from.display()))
    };
    let bytes =
        copy(shell::target().join(TARGET).join("release/cavelight-play.wasm"), "cavelight.wasm")?;
    let page = root().join("crates/macroquad/web");
    for name in ["page.js", "bridge.js", "sound.js", "storage.js", "page.css", "gem.svg"] {
        copy(page.join(name), name)?;
    }
    let index = fs::read_to_string(page.join("index.html"))?;
    fs::write(site.join("index.html"), index.replace("{{wasm_bytes}}", &bytes.to_string()))?;

    let metadata = shell::read(&mut command(&format!(
        "cargo metadata --format-version 1 --filter-platform {TARGET}"
    )))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let (miniquad, fonts) =
        (source_of(&metadata, "miniquad")?, source_of(&metadata, "rwml-fonts")?);
    copy(miniquad.join("js/gl.js"), "gl.js")?;
    copy(miniquad.join("LICENSE-MIT"), "LICENSE-miniquad.txt")?;
    copy(fonts.join("OFL.txt"), "LICENSE-font.txt")?;
    copy(root().join("LICENSE"), "LICENSE.txt")?;

    if shell::find("npm").is_some() {
        npm::build_examples(&site.join("examples"))?;
    } else {
        eprintln!("note: the site has no examples/, because they need Node.js 20 or later");
    }

    let size =
        shell::files_under(&site)?.iter().map(|file| gzipped_size(file)).sum::<Result<u64>>()?;
    eprintln!("Built {}: {:.2} MB gzipped", site.display(), size as f64 / 1e6);
    ensure!(
        size <= MOST_GZIPPED_BYTES,
        "the site is {size} bytes gzipped, over the limit of {MOST_GZIPPED_BYTES}"
    );
    Ok(site)
}

fn source_of(metadata: &Value, name: &str) -> Result<PathBuf> {
    let package = metadata["packages"]
        .as_array()
        .into_iter()
        .flatten()
        .find(|package| package["name"] == name);
    let manifest = package.and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(manifest.with_context(|| format!("{name} is not a dependency"))?)
        .with_file_name(""))
}

pub fn gzipped_size(file: &Path) -> Result<u64> {
    let mut packed = GzEncoder::new(fs::File::open(file)?, Compression::best());
    Ok(io::copy(packed.by_ref(), &mut io::sink())?)
}
