//! `cavelight completions`.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::output::Output;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(cavelight completions bash)
  cavelight completions zsh > ~/.zfunc/_cavelight
  cavelight completions fish > ~/.config/fish/completions/cavelight.fish")]
pub struct Options {
    /// The shell that is to read the script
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
