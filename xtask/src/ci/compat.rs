//! Checks backward compatibility with each release, whose API listings are frozen in `xtask/compat`.
//! Release 0.1 also has sample programs there.
//!
//! Nothing here reads git's history, so it works in a shallow clone.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use similar::TextDiff;

use crate::api::ListingFile;
use crate::api::rust::{self, Listing};
use crate::shell::{self, command, root};
use crate::{npm, tools};

const RELEASES: [&str; 2] = ["0.1", "0.2"];

/// A file of release 0.1.
pub fn frozen(name: &str) -> PathBuf {
    root().join("xtask/compat/0.1").join(name)
}

fn read_frozen(release: &str, name: &str) -> Result<String> {
    let path = root().join("xtask/compat").join(release).join(name);
    fs::read_to_string(path).with_context(|| format!("cannot read {name} of release {release}"))
}

/// Runs a program of the release, which must print what it printed then.
pub fn check_printed(program: &mut Command, language: &str) -> Result<()> {
    let expected = read_frozen("0.1", &format!("printed/{language}.txt"))?;
    let printed = shell::read(program)?.replace('\r', "");
    ensure!(
        printed == expected,
        "a program written against 0.1 ({language}) prints something else now:\n{}",
        TextDiff::from_lines(&expected, &printed).unified_diff()
    );
    Ok(())
}

/// Every item that `items_of` finds in a release's `file` is among those of `now`.
fn check_kept(
    file: &str,
    items_of: fn(&str) -> BTreeSet<String>,
    now: &BTreeSet<String>,
) -> Result<()> {
    for release in RELEASES {
        let then = items_of(&read_frozen(release, file)?);
        ensure!(!then.is_empty(), "nothing was found in {file} of release {release}");
        let lost: Vec<_> = then.difference(now).map(String::as_str).collect();
        ensure!(
            lost.is_empty(),
            "{file} has lost or changed these since {release}:\n{}",
            lost.join("\n")
        );
    }
    Ok(())
}

/// Every item of the Rust API is as it was, the current listings are fresh, and the old program runs.
pub fn check_rust() -> Result<()> {
    let [core, io] = rust::listings(root())?;
    let reachable = [core.clone(), with_re_exports(&io, &core)];
    for (name, now) in rust::CRATES.iter().zip(reachable) {
        // A function may become `const`.
        let also_plain: Vec<_> =
            now.iter().map(|line| line.replace("pub const fn ", "pub fn ")).collect();
        let lines = |listing: &str| listing.lines().map(Into::into).collect();
        check_kept(&format!("{name}.txt"), lines, &now.into_iter().chain(also_plain).collect())?;
    }
    for (name, listing) in rust::CRATES.iter().zip([core, io]) {
        ListingFile::of_crate(name, &listing).check()?;
    }
    check_printed(&mut Command::new(tools::build_programs()?.join("examples/release-0-1")), "rust")
}

/// Rustdoc lists only the name of an item that one crate re-exports from another. This adds its lines.
fn with_re_exports(listing: &Listing, other: &Listing) -> Listing {
    let names: BTreeSet<_> =
        listing.iter().filter_map(|line| line.strip_prefix("pub use ")).collect();
    let re_exported =
        other.iter().filter(|line| rust::words(line).any(|word| names.contains(word)));
    listing.iter().chain(re_exported).cloned().collect()
}

/// Every flag is still there, the listing of the help is fresh, and the old script runs.
pub fn check_command_line() -> Result<()> {
    let help = ListingFile::of_help()?;
    check_kept("help.txt", flags, &flags(help.text()))?;
    help.check()?;
    let folder = tempfile::tempdir()?;
    let mut script = tools::shell_with_programs(". \"$1\"")?;
    check_printed(script.arg(frozen("commands.sh")).current_dir(&folder), "commands")
}

/// Each flag that a help text defines, after its command, as in `$ cavelight cave --help: --seed`.
fn flags(help: &str) -> BTreeSet<String> {
    let mut flags = BTreeSet::new();
    let mut command = "";
    for line in help.lines().map(str::trim_start) {
        if line.starts_with("$ ") {
            command = line;
        }
        let words = line.split([' ', ',', '[']).filter(|word| !word.is_empty());
        for flag in words.take_while(|word| word.starts_with('-') && word.len() > 1) {
            flags.insert(format!("{command}: {flag}"));
        }
    }
    flags
}

/// The old program passes `tsc --strict` and runs, and the listing of the types is fresh.
pub fn check_typescript() -> Result<()> {
    let project = tempfile::tempdir()?;
    shell::copy_all(&npm::build()?, &project.path().join("node_modules/cavelight"))?;
    let source = project.path().join("program.mts");
    fs::copy(frozen("program.ts"), &source)?;
    let mut tsc = tools::node_tool(
        "typescript/bin/tsc --strict --target es2022 --module nodenext --skipDefaultLibCheck",
    )?;
    shell::run(tsc.arg(&source))?;
    check_printed(command("node").arg(source.with_extension("mjs")), "typescript")?;
    ListingFile::of_package()?.check()
}

/// Every function, constant and field of the old C headers is in the one at `path`.
pub fn check_header(path: &Path) -> Result<()> {
    check_kept("cavelight.h", declarations, &declarations(&fs::read_to_string(path)?))
}

fn declarations(header: &str) -> BTreeSet<String> {
    let code = header.lines().map(|line| line.split("//").next().unwrap_or(line));
    let code: Vec<_> =
        code.filter(|line| !line.starts_with('#')).flat_map(str::split_whitespace).collect();
    let code = code.join(" ");
    let mut declarations = BTreeSet::new();
    for part in code.split("typedef ") {
        let Some((kind, rest)) = part.split_once(" { ") else { continue };
        let Some((body, rest)) = rest.split_once(" } ") else { continue };
        let name = rest.split(';').next().unwrap_or(rest);
        match kind {
            "enum" => declarations
                .extend(body.split_terminator(',').map(|constant| constant.trim().into())),
            "struct" => declarations.extend(layout(name, body)),
            _ => {}
        }
    }
    let functions = code.split([';', '{', '}']).filter(|statement| statement.contains('('));
    declarations.extend(functions.map(|function| function.trim().into()));
    declarations
}

/// Each field of a struct, with its position. Only a struct that starts with its size may gain more.
fn layout(name: &str, body: &str) -> Vec<String> {
    let fields = body.split_terminator(';').map(str::trim).enumerate();
    let mut lines: Vec<_> =
        fields.map(|(index, field)| format!("{name}, field {index}: {field}")).collect();
    if !body.starts_with("size_t size;") {
        lines.push(format!("{name} has {} fields", lines.len()));
    }
    lines
}

#[test]
fn a_header_may_only_be_added_to() {
    let old = read_frozen("0.2", "cavelight.h").unwrap();
    let check = |from: &str, to: &str| {
        assert!(old.contains(from), "{from}");
        check_kept("cavelight.h", declarations, &declarations(&old.replacen(from, to, 1))).is_ok()
    };
    assert!(check("} CvlEye;", "double more; } CvlEye;"));
    assert!(check("} CvlSpot;", "CVL_SPOT_MORE = 5, } CvlSpot;"));
    assert!(!check("} CvlHit;", "double more; } CvlHit;"));
    assert!(!check("double facing;", "double more; double facing;"));
    assert!(!check("uint32_t height;", ""));
    assert!(!check("CVL_SPOT_OPEN = 1", "CVL_SPOT_OPEN = 5"));
    assert!(!check("cvl_view_area(", "cvl_view_size("));
}
