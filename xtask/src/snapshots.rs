//! `cargo xtask snapshots`: reruns the core's snapshot tests, shows the diff of each ASCII picture that
//! has changed, and asks whether to accept it.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use similar::TextDiff;

use crate::shell::{self, command, root};

#[derive(clap::Args)]
pub struct Options {
    /// Accepts every change without asking
    #[arg(long)]
    accept: bool,
}

fn pending() -> Result<Vec<PathBuf>> {
    let files = shell::files_under(&root().join("crates"))?;
    Ok(files.into_iter().filter(|file| file.to_string_lossy().ends_with(".snap.new")).collect())
}

pub fn run(options: &Options) -> Result<()> {
    pending()?.iter().try_for_each(fs::remove_file)?;
    let variables = [("INSTA_UPDATE", "new"), ("INSTA_FORCE_PASS", "1"), ("INSTA_OUTPUT", "none")];
    shell::run(command("cargo test --quiet -p cavelight-core --test suite").envs(variables))?;

    let changes = pending()?;
    let mut refused = 0;
    for new in &changes {
        let old = new.with_extension("");
        let before = fs::read_to_string(&old).unwrap_or_default();
        let after: String = fs::read_to_string(new)?
            .split_inclusive('\n')
            .filter(|line| !line.starts_with("assertion_line:"))
            .collect();
        println!(
            "{}\n{}",
            old.display(),
            TextDiff::from_lines(&before, &after).unified_diff().context_radius(50)
        );
        if options.accept || agrees("Accept? [y/N] ")? {
            fs::write(&old, after)?;
        } else {
            refused += 1;
        }
        fs::remove_file(new)?;
    }
    println!("{} changed, {} accepted", changes.len(), changes.len() - refused);
    ensure!(refused == 0, "the tests still disagree with {refused} of the snapshots");
    Ok(())
}

fn agrees(question: &str) -> Result<bool> {
    print!("{question}");
    io::stdout().flush()?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim(), "y" | "Y" | "yes"))
}
