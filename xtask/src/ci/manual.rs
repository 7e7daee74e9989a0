//! Takes the code out of the README and the manual so that it can be run, and checks their links.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cavelight_core::{Cave, CaveOptions, Eye, Scene};

use crate::shell::{self, root};
use crate::tools;

/// The first fenced block of `page` that comes after the text `heading`.
pub fn block(page: &str, heading: &str) -> Result<String> {
    let text = fs::read_to_string(root().join(page))?.replace('\r', "");
    let find = || Some(text.split_once(heading)?.1.split("```").nth(1)?.split_once('\n')?.1.into());
    find().with_context(|| format!("{page} has no code after {heading:?}"))
}

/// The README and the pages under `docs/`, each with its text.
fn pages() -> Result<Vec<(PathBuf, String)>> {
    let files =
        shell::files_under(&root().join("docs"))?.into_iter().chain([root().join("README.md")]);
    let read = |path: PathBuf| Ok((path.clone(), fs::read_to_string(path)?.replace('\r', "")));
    files.filter(|path| path.extension() == Some("md".as_ref())).map(read).collect()
}

fn blocks<'a>(text: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Joins into one program all the manual's Rust blocks that have no `main` of their own.
pub fn rust_program() -> Result<String> {
    let mut program =
        "#![allow(unused_variables)]\nfn main() -> Result<(), Box<dyn std::error::Error>> {\n"
            .to_string();
    for (_, text) in pages()? {
        program.extend(
            blocks(&text, "rust")
                .filter(|block| !block.contains("fn main"))
                .flat_map(|block| ["{\n", block, "}\n"]),
        );
    }
    Ok(program + "Ok(())\n}\n")
}

/// Runs each page's `cavelight` commands in order, in an empty folder, and follows its links.
pub fn check_commands() -> Result<()> {
    for (page, text) in pages()? {
        let folder = tempfile::tempdir()?;
        let lines = blocks(&text, "sh").flat_map(str::lines);
        for line in lines.filter(|line| line.starts_with("cavelight ") || line.starts_with("echo "))
        {
            let output = tools::shell_with_programs(line)?.current_dir(&folder).output()?;
            let messages = String::from_utf8_lossy(&output.stderr);
            ensure!(
                output.status.success() && !messages.contains("see nothing"),
                "`{line}`: {messages}"
            );
            // If the line has a trailing comment, its first word is a number that the command must
            // print.
            let promised =
                line.split_once("  # ").and_then(|(_, comment)| comment.split(' ').next());
            let printed = String::from_utf8_lossy(&output.stdout);
            ensure!(
                promised.is_none_or(|word| printed.split_whitespace().any(|it| it == word)),
                "`{line}` printed {printed}"
            );
        }
        for link in text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0)) {
            ensure!(
                leads_somewhere(&page, link),
                "{} links to {link}, which is not there",
                page.display()
            );
        }
    }
    Ok(())
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let file = if file.is_empty() { page.into() } else { page.with_file_name(file) };
    let is_anchor = |line: &str| {
        line.starts_with('#')
            && line.trim_start_matches(['#', ' ']).to_lowercase().replace(',', "").replace(' ', "-")
                == anchor
    };
    file.exists()
        && (anchor.is_empty()
            || fs::read_to_string(file).is_ok_and(|text| text.lines().any(is_anchor)))
}

/// Writes the files of these names that `docs/embedding.md` shows into `folder`.
pub fn write_files(names: &[&str], folder: &Path) -> Result<()> {
    names.iter().try_for_each(|name| {
        Ok(fs::write(folder.join(name), block("docs/embedding.md", &format!("\n`{name}`\n"))?)?)
    })
}

/// The last line that the first program of `docs/embedding.md` prints, in every language.
pub fn expected_line() -> Result<String> {
    let cave = Cave::generate(42, &CaveOptions::playable())?;
    let view =
        Scene::from_grid(cave.walls())?.view(&Eye::at(cave.entrance().center()).range(12.0))?;
    Ok(format!("The light covers {:.1} cells.\n", view.area()))
}
