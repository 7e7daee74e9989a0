//! `cargo xtask npm`: builds the npm package, and the example pages that use it.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use wasm_bindgen_cli_support::Bindgen;

use crate::shell::{self, command, root};
use crate::tools::{self, Once};
use crate::wasm::{self, TARGET};

const MOST_GZIPPED_BYTES: u64 = 400_000;
/// Which file `import "cavelight"` gives. The first that applies is taken, so the order matters, and
/// `json!` would sort them.
const ENTRY_CONDITIONS: &str =
    r#"{"types": "./index.d.ts", "development": "./development.js", "default": "./index.js"}"#;
/// The scripts that only a development server loads.
const DEVELOPMENT_SCRIPTS: [&str; 2] = ["development.js", "wasm-base64.js"];

/// Returns the package's folder.
pub fn build() -> Result<PathBuf> {
    static BUILD: Once = Once::new();
    BUILD.run(build_package)
}

fn build_package() -> Result<PathBuf> {
    wasm::need_target()?;
    ensure!(
        shell::find("npm").is_some(),
        "the package needs Node.js 20 or later, whose npm fetches TypeScript"
    );
    shell::run(&mut command(&format!(
        "cargo build --profile npm-wasm -p cavelight-wasm --target {TARGET}"
    )))?;

    // The TypeScript is compiled beside the bindings that it imports.
    let sources = shell::empty_scratch("npm-sources")?;
    let package = shell::empty_scratch("npm")?;
    shell::copy_all(&root().join("crates/wasm/js"), &sources)?;
    Bindgen::new()
        .input_path(shell::target().join(TARGET).join("npm-wasm/cavelight_wasm.wasm"))
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .out_name("bindings")
        .generate(&sources)?;
    shell::run(
        tools::node_tool("typescript/bin/tsc -p")?.arg(&sources).arg("--outDir").arg(&package),
    )?;
    // No public type refers to these.
    for name in ["check.d.ts", "development.d.ts", "fetch.d.ts"] {
        fs::remove_file(package.join(name))?;
    }

    for (from, to) in [
        (sources.join("bindings.js"), "bindings.js"),
        (sources.join("bindings_bg.wasm"), "cavelight.wasm"),
        (sources.join("README.md"), "README.md"),
        (root().join("LICENSE"), "LICENSE"),
    ] {
        fs::copy(&from, package.join(to))
            .with_context(|| format!("cannot copy {}", from.display()))?;
    }
    let base64 = BASE64_STANDARD.encode(fs::read(package.join("cavelight.wasm"))?);
    fs::write(package.join("wasm-base64.js"), format!("export default \"{base64}\";\n"))?;
    let manifest = json!({
        "name": "cavelight",
        "version": env!("CARGO_PKG_VERSION"),
        "description": "Cellular-automata caves, 2D visibility and Conway's Life",
        "keywords": ["gamedev", "cellular-automata", "visibility", "game-of-life", "wasm"],
        "license": env!("CARGO_PKG_LICENSE"),
        "type": "module",
        "main": "./index.js",
        "types": "./index.d.ts",
        "exports": {
            ".": "CONDITIONS",
            "./cavelight.wasm": "./cavelight.wasm",
            "./package.json": "./package.json",
        },
        "engines": {"node": ">=20"},
    });
    let manifest = format!("{manifest:#}\n").replace(r#""CONDITIONS""#, ENTRY_CONDITIONS);
    fs::write(package.join("package.json"), manifest)?;

    let size = wasm::gzipped_size(&package.join("cavelight.wasm"))?;
    eprintln!("Built {}: {:.0} KB of wasm gzipped", package.display(), size as f64 / 1e3);
    ensure!(
        size <= MOST_GZIPPED_BYTES,
        "the wasm is {size} bytes gzipped, over the limit of {MOST_GZIPPED_BYTES}"
    );
    Ok(package)
}

/// Writes the example pages into `folder`, as plain modules beside a copy of the package.
pub fn build_examples(folder: &Path) -> Result<()> {
    let package = build()?;
    let project = shell::empty_scratch("npm-pages")?;
    shell::copy_all(&package, &project.join("node_modules/cavelight"))?;
    shell::copy_all(&root().join("crates/wasm/pages"), &project)?;
    shell::run(
        tools::node_tool("typescript/bin/tsc -p")?.arg(&project).arg("--outDir").arg(folder),
    )?;

    fs::create_dir_all(folder.join("cavelight"))?;
    for file in shell::files_under(&package)?
        .iter()
        .chain(&shell::files_under(&root().join("crates/wasm/pages"))?)
    {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let (to, bytes) = match (name.rsplit('.').next(), file.starts_with(&package)) {
            _ if DEVELOPMENT_SCRIPTS.contains(&&*name) => continue,
            (Some("js" | "wasm"), true) => (format!("cavelight/{name}"), fs::read(file)?),
            (Some("html"), false) => {
                (name.into(), fs::read_to_string(file)?.replace(".ts\"", ".js\"").into())
            }
            (Some("css"), false) => (name.into(), fs::read(file)?),
            // Servers take `.ts` for video.
            (Some("ts"), false) => (format!("{name}.txt"), fs::read(file)?),
            _ => continue,
        };
        fs::write(folder.join(to), bytes)?;
    }
    Ok(())
}
