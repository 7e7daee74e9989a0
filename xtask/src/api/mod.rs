//! `cargo xtask api`: listings of all that is promised to programs, so that a break shows in a diff.
//! The C header is its own listing.

mod rust;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};
use similar::TextDiff;

use crate::npm;
use crate::shell::{self, root};

fn listings() -> Result<[(PathBuf, String); 4]> {
    let listings = [
        ("cavelight-core.txt", rust::listing(&root().join("crates/core"))?),
        ("cavelight-io.txt", rust::listing(&root().join("crates/io"))?),
        ("typescript.txt", declarations()?),
        ("help.txt", help()?),
    ];
    Ok(listings.map(|(name, text)| (root().join("xtask/api").join(name), text)))
}

fn declarations() -> Result<String> {
    let mut text = String::new();
    for file in shell::files_under(&npm::build()?)? {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        if name.ends_with(".d.ts") {
            text += &format!("// {name}\n{}\n", fs::read_to_string(&file)?);
        }
    }
    Ok(text)
}

fn help() -> Result<String> {
    let programs = shell::build_programs()?;
    let help = |line: &str| {
        let (program, task) = line.split_once(' ').unzip();
        let mut program = Command::new(programs.join(program.unwrap_or(line)));
        let text = shell::read(program.args(task).arg("--help"))?.replace(".exe", "");
        let lines: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
        Ok(format!("$ {line} --help\n{lines}\n"))
    };
    [
        "cavelight",
        "cavelight cave",
        "cavelight life",
        "cavelight sight",
        "cavelight completions",
        "cavelight-play",
    ]
    .map(help)
    .into_iter()
    .collect()
}

pub fn write() -> Result<()> {
    listings()?.into_iter().try_for_each(|(path, text)| Ok(fs::write(path, text)?))
}

pub fn check() -> Result<()> {
    for (path, text) in listings()? {
        let old = fs::read_to_string(&path)?.replace('\r', "");
        ensure!(
            old == text.replace('\r', ""),
            "{} is stale. If this change breaks no program, run `cargo xtask api`:\n{}",
            path.display(),
            TextDiff::from_lines(&old, &text).unified_diff()
        );
    }
    Ok(())
}
