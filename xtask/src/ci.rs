//! `cargo xtask ci`: every check and test.

use std::time::Instant;
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::shell::{self, command, root};
use crate::{tiled, web};

#[derive(clap::Args)]
pub struct Options {
    /// Only formatting, native lints and the Rust tests
    #[arg(long)]
    quick: bool,
    /// Only the steps whose names contain this
    step: Option<String>,
}

/// Something that a step needs and that xtask cannot fetch.
#[derive(Clone, Copy)]
enum Need {
    WasmTarget,
    Node,
    Chromium,
    /// A program, and the Debian packages that supply it.
    Program(&'static str, &'static str),
}

impl Need {
    /// What is missing and how to install it, if it is missing.
    fn lack(self) -> Option<String> {
        let advice = |present: bool, what: &str, how: &str| {
            (!present).then(|| format!("{what} is missing: {how}"))
        };
        match self {
            Self::WasmTarget => advice(
                web::has_target(),
                "the wasm target",
                &format!("rustup target add {}", web::TARGET),
            ),
            Self::Node => advice(
                shell::find("npm").is_some(),
                "Node.js 20 or later",
                "sudo apt install nodejs npm",
            ),
            Self::Chromium => advice(
                chromium().is_some(),
                "Chromium",
                "sudo apt install chromium, or set CHROMIUM to its path",
            ),
            Self::Program(name, packages) => {
                advice(shell::find(name).is_some(), name, &format!("sudo apt install {packages}"))
            }
        }
    }
}

fn chromium() -> Option<std::path::PathBuf> {
    let on_path =
        || ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(shell::find);
    env::var_os("CHROMIUM").map(Into::into).or_else(on_path)
}

struct Step {
    name: &'static str,
    needs: &'static [Need],
    run: fn() -> Result<()>,
}

const XVFB: Need =
    Need::Program("Xvfb", "xvfb libgl1 libglx-mesa0 libgl1-mesa-dri libxkbcommon0 libxi6");
const DESKTOP: [Need; 5] = [
    Need::Node,
    XVFB,
    Need::Program("xdotool", "xdotool"),
    Need::Program("xclip", "xclip"),
    Need::Program("import", "imagemagick"),
];

const QUICK: &[Step] = &[
    Step { name: "format", needs: &[], run: || line("cargo fmt --all --check") },
    Step {
        name: "clippy",
        needs: &[],
        run: || line("cargo clippy --locked --workspace --all-targets -- -D warnings"),
    },
    Step { name: "tests", needs: &[], run: tests },
];

const REST: &[Step] = &[
    Step { name: "rustdoc", needs: &[], run: rustdoc },
    Step { name: "no_std proof", needs: &[], run: no_std_proof },
    Step { name: "io features", needs: &[], run: io_features },
    Step { name: "wasm clippy", needs: &[Need::WasmTarget], run: wasm_clippy },
    Step { name: "JavaScript lints and types", needs: &[Need::Node], run: javascript },
    Step { name: "C++ lints", needs: &[Need::Program("cppcheck", "cppcheck")], run: cpp },
    Step {
        name: "Python lints and types",
        needs: &[Need::Program("python3", "python3-venv")],
        run: python,
    },
    Step { name: "tiled", needs: &[Need::Program("tmxrasterizer", "tiled")], run: tiled::check },
    Step { name: "site", needs: &[Need::WasmTarget], run: || web::build().map(drop) },
    Step { name: "desktop", needs: &DESKTOP, run: desktop },
    Step { name: "browser", needs: &[Need::WasmTarget, Need::Node, Need::Chromium], run: browser },
];

pub fn run(options: &Options) -> Result<()> {
    let steps = QUICK.iter().chain(if options.quick { &[] } else { REST });
    let steps: Vec<_> = steps
        .filter(|step| options.step.as_ref().is_none_or(|part| step.name.contains(part)))
        .collect();
    ensure!(!steps.is_empty(), "no step has that name");
    let (mut report, mut skipped) = (Vec::new(), 0);
    for step in steps {
        eprintln!("\n== {}", step.name);
        let start = Instant::now();
        let lacks: Vec<_> = step.needs.iter().filter_map(|need| need.lack()).collect();
        if lacks.is_empty() {
            (step.run)()
                .map_err(|error| error.context(format!("the step \"{}\" failed", step.name)))?;
            report.push(format!("passed   {} ({:.0} s)", step.name, start.elapsed().as_secs_f64()));
        } else {
            skipped += 1;
            report.push(format!("SKIPPED  {}\n         {}", step.name, lacks.join("\n         ")));
        }
    }
    eprintln!("\n{}", report.join("\n"));
    let strict = env::var("CI").is_ok_and(|value| value == "true");
    ensure!(skipped == 0 || !strict, "with CI=true, a skipped step is a failure");
    Ok(())
}

fn line(line: &str) -> Result<()> {
    shell::run(&mut command(line))
}

/// Unit tests, property tests, snapshots and doc tests.
fn tests() -> Result<()> {
    shell::run(command("cargo test --workspace").env("INSTA_UPDATE", "no"))
}

fn rustdoc() -> Result<()> {
    shell::run(command("cargo doc --workspace --lib --no-deps").env("RUSTDOCFLAGS", "-D warnings"))
}

fn no_std_proof() -> Result<()> {
    let folder = root().join("xtask/no-std-proof");
    fs::copy(root().join("Cargo.lock"), folder.join("Cargo.lock"))?;
    shell::run(command("cargo fmt --check").current_dir(&folder))?;
    shell::run(
        command("cargo clippy -- -D warnings")
            .current_dir(&folder)
            .env("CARGO_TARGET_DIR", shell::target()),
    )
}

/// Each feature builds with only those that it names.
fn io_features() -> Result<()> {
    ["", "input", "json", "svg", "png", "gif", "tiled"].into_iter().try_for_each(|feature| {
        line(&format!("cargo clippy --quiet -p cavelight-io --features={feature} -- -D warnings"))
    })
}

fn python() -> Result<()> {
    const SOURCES: &str = "xtask/peers";
    for tool in [
        "ruff check --no-cache",
        "ruff format --no-cache --check",
        "mypy --strict --cache-dir target/mypy",
    ] {
        shell::run(&mut shell::python(&format!("-m {tool} {SOURCES}"))?)?;
    }
    Ok(())
}

fn wasm_clippy() -> Result<()> {
    line(&format!(
        "cargo clippy -p cavelight-macroquad --all-targets --target {} -- -D warnings",
        web::TARGET
    ))
}

fn javascript() -> Result<()> {
    shell::npm_install()?;
    let tools = "node xtask/js/node_modules";
    line(&format!(
        "{tools}/eslint/bin/eslint.js -c xtask/js/eslint.config.js --max-warnings 0 crates xtask/js"
    ))?;
    line(&format!("{tools}/typescript/bin/tsc -p xtask/js"))
}

fn cpp() -> Result<()> {
    line("cppcheck --quiet --error-exitcode=1 --enable=warning,performance,portability xtask/peers")
}

fn node_test(file: &str) -> Result<std::process::Command> {
    shell::npm_install()?;
    let mut command = command(&format!("node --test --test-reporter=spec xtask/js/tests/{file}"));
    command.env("CAVELIGHT_TARGET", shell::target());
    Ok(command)
}

fn desktop() -> Result<()> {
    line("cargo build --workspace --all-targets")?;
    shell::run(&mut node_test("desktop.test.js")?)
}

fn browser() -> Result<()> {
    web::build()?;
    shell::run(node_test("browser.test.js")?.env("CHROMIUM", chromium().unwrap_or_default()))
}
