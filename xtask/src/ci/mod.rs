//! `cargo xtask ci`: every check and test.

mod c;
mod crates;
mod manual;
mod tiled;

use std::time::Instant;
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::shell::{self, chromium, command, root};
use crate::{api, fuzz, npm, web};

#[derive(clap::Args)]
pub struct Options {
    /// Only formatting, native lints and the Rust tests
    #[arg(long)]
    quick: bool,
    /// Also packages the crates and installs both programs from git, which takes several minutes
    #[arg(long, conflicts_with = "quick")]
    release: bool,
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
    Step { name: "Rust examples and no_std", needs: &[], run: crates::examples },
    Step { name: "git dependency", needs: &[Need::Program("git", "git")], run: crates::by_git_url },
    Step {
        name: "manual's commands",
        needs: &[Need::Program("sh", "dash")],
        run: manual::check_commands,
    },
    Step { name: "io features", needs: &[], run: io_features },
    Step { name: "fuzz targets", needs: &[], run: fuzz_targets },
    Step { name: "wasm clippy", needs: &[Need::WasmTarget], run: wasm_clippy },
    Step { name: "JavaScript lints and types", needs: &[Need::Node], run: javascript },
    Step { name: "C and C++ lints", needs: &[Need::Program("cppcheck", "cppcheck")], run: cpp },
    Step {
        name: "Python lints and types",
        needs: &[Need::Program("python3", "python3-venv")],
        run: python,
    },
    Step { name: "tiled", needs: &[Need::Program("tmxrasterizer", "tiled")], run: tiled::check },
    Step {
        name: "C library",
        needs: &[Need::Program("c++", "g++"), Need::Program("python3", "python3")],
        run: c::check,
    },
    Step {
        name: "npm package",
        needs: &[Need::WasmTarget, Need::Node, Need::Chromium],
        run: package,
    },
    Step { name: "public API", needs: &[Need::WasmTarget, Need::Node], run: api::check },
    Step { name: "site", needs: &[Need::WasmTarget], run: || web::build().map(drop) },
    Step { name: "desktop", needs: &DESKTOP, run: desktop },
    Step { name: "browser", needs: &[Need::WasmTarget, Need::Node, Need::Chromium], run: browser },
];

const RELEASE: &[Step] =
    &[Step { name: "package and install", needs: &[], run: crates::package_and_install }];

pub fn run(options: &Options) -> Result<()> {
    let steps = QUICK
        .iter()
        .chain(if options.quick { &[] } else { REST })
        .chain(if options.release { RELEASE } else { &[] });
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

/// Each feature builds with only those that it names.
fn io_features() -> Result<()> {
    ["", "input", "json", "svg", "png", "gif", "tiled"].into_iter().try_for_each(|feature| {
        line(&format!("cargo clippy --quiet -p cavelight-io --features={feature} -- -D warnings"))
    })
}

/// They are only kept compiling here. `cargo xtask fuzz` runs them.
fn fuzz_targets() -> Result<()> {
    shell::run(&mut fuzz::cargo("fmt --check")?)?;
    shell::run(&mut fuzz::cargo("clippy --quiet --no-default-features -- -D warnings")?)
}

fn python() -> Result<()> {
    const SOURCES: &str = "xtask/peers crates/ffi/examples";
    for tool in [
        "ruff check --no-cache --line-length 110",
        "ruff format --no-cache --line-length 110 --check",
        "mypy --strict --cache-dir target/mypy",
    ] {
        shell::run(&mut shell::python(&format!("-m {tool} {SOURCES}"))?)?;
    }
    Ok(())
}

fn wasm_clippy() -> Result<()> {
    line(&format!(
        "cargo clippy -p cavelight-macroquad -p cavelight-wasm --all-targets --target {} -- -D warnings",
        web::TARGET
    ))
}

/// The package's own TypeScript is checked as it is compiled.
fn javascript() -> Result<()> {
    shell::run(&mut shell::node_tool(
        "eslint/bin/eslint.js -c xtask/js/eslint.config.js --max-warnings 0 crates xtask/js",
    )?)?;
    shell::run(&mut shell::node_tool("typescript/bin/tsc -p xtask/js")?)
}

fn cpp() -> Result<()> {
    line(
        "cppcheck --quiet --error-exitcode=1 --enable=warning,performance,portability -Icrates/ffi/include xtask/peers crates/ffi",
    )
}

fn node_test(file: &str) -> Result<std::process::Command> {
    shell::npm_install()?;
    let mut command = command(&format!("node --test --test-reporter=spec xtask/js/tests/{file}"));
    command
        .env("CAVELIGHT_TARGET", shell::target())
        .env("CHROMIUM", chromium().unwrap_or_default());
    Ok(command)
}

fn package() -> Result<()> {
    npm::build()?;
    let project = tempfile::tempdir()?;
    shell::copy_all(&root().join("crates/wasm/pages"), project.path())?;
    manual::write_files(&["cave.mjs", "plain.html", "phaser.js"], project.path())?;
    fs::write(project.path().join("front.mjs"), manual::block("README.md", "In JavaScript")?)?;
    let export = manual::block("docs/embedding.md", "`export.sh`")?;
    let mut cavelight = std::process::Command::new(shell::build_programs()?.join("cavelight"));
    shell::run(cavelight.args(export.split_whitespace().skip(1)).current_dir(&project))?;
    let mut test = node_test("package.test.js")?;
    shell::run(
        test.env("CAVELIGHT_PROJECT", project.path())
            .env("CAVELIGHT_EXPECTED", manual::expected_line()?),
    )
}

fn desktop() -> Result<()> {
    shell::build_programs()?;
    shell::run(&mut node_test("desktop.test.js")?)
}

fn browser() -> Result<()> {
    web::build()?;
    shell::run(&mut node_test("browser.test.js")?)
}
