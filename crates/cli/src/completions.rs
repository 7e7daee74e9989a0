//! `cavelight completions`: prints the script with which a shell completes commands and flags.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Examples, each for that shell's start-up file:
  source <(cavelight completions bash)
  autoload -U compinit && compinit && source <(cavelight completions zsh)
  cavelight completions fish | source")]
pub struct Options {
    /// The shell that is to read the script
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(options: &Options) -> Result<()> {
    let mut script = Vec::new(); // The generator would panic on a closed pipe.
    clap_complete::generate(
        options.shell,
        &mut crate::Command::command(),
        "cavelight",
        &mut script,
    );
    Output::default().write(|out| out.write_all(&script))
}
