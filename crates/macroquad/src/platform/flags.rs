//! The desktop's command line.

use std::io::{ErrorKind, Write};
use std::ops::Range;
use std::path::PathBuf;

use cavelight_core::NamedPattern;
use clap::{Arg, ArgMatches, Command, value_parser};

use super::host::read;
use super::{Incoming, Start};
use crate::game::bot::{self, Style};
use crate::game::rules::Phase;
use crate::scene::SceneId;
use crate::settings::{Settings, TABLE};
use crate::words::Language;

fn command() -> Command {
    let file = Arg::new("FILE")
        .value_parser(value_parser!(PathBuf))
        .help("A Life pattern to open: a file, or a name from the library");
    let flags = TABLE.iter().map(|setting| {
        let check = |value: &str| match setting.apply(&mut Settings::default(), value) {
            true => Ok(value.to_string()),
            false => Err(format!("expected {}. {}", setting.takes, setting.about)),
        };
        let heading = SceneId::TABS.iter().find(|tab| Some(tab.2) == setting.scene);
        Arg::new(setting.key)
            .long(setting.key)
            .value_name(setting.takes)
            .allow_negative_numbers(true)
            .allow_hyphen_values(setting.key == "origin")
            .value_parser(check)
            .help(setting.about)
            .help_heading(heading.map(|tab| tab.1.say(Language::English)))
    });
    Command::new("cavelight-play")
        .about("A stealth game, and scenes of caves, sight and Conway's Life. Each flag is also a key=value in the web build's links.")
        .version(env!("CARGO_PKG_VERSION"))
        .after_help("Examples:\n  cavelight-play --seed dragon --preset playable\n  cavelight-play acorn --rate 60\n  cavelight-play --bot 0..2")
.arg(file)
        .args(flags)
        .next_help_heading("Game")
        .arg(Arg::new("bot").long("bot").value_name("A..B").value_parser(seeds).help(
            "Has a bot play the seeds from A up to but not B, with no window, and prints a line of JSON for each",
        ))
        .arg(Arg::new("bot-style").long("bot-style").requires("bot").value_parser(["careful", "reckless"]).help("The reckless bot ignores guards [default: careful]"))
}

fn seeds(text: &str) -> Result<Range<u64>, &'static str> {
    let read = |(first, end): (&str, &str)| Some(first.parse().ok()?..end.parse().ok()?);
    text.split_once("..")
        .and_then(read)
        .filter(|seeds| seeds.start <= seeds.end)
        .ok_or("expected A..B in whole numbers, such as 0..100")
}

fn run_bot(seeds: Range<u64>, style: Style) -> std::io::Result<()> {
    seeds.into_iter().try_for_each(|seed| {
        let game = bot::play(seed, style);
        let (won, floor, seconds) = (game.phase == Phase::Won, game.floor.depth + 1, game.seconds());
        writeln!(std::io::stdout(), r#"{{"seed": "{seed}", "won": {won}, "floor": {floor}, "seconds": {seconds:.1}, "score": {}}}"#, game.score)
    })
}

fn start_from(matches: &ArgMatches) -> Start {
    let mut query = form_urlencoded::Serializer::new(String::new());
    query.extend_pairs(
        TABLE.iter().filter_map(|s| Some((s.key, matches.get_one::<String>(s.key)?))),
    );
    let file = matches.get_one::<PathBuf>("FILE").and_then(|path| {
        query.append_pair("scene", "life");
        let named = path.to_str().filter(|_| !path.exists()).and_then(NamedPattern::find);
        match named {
            Some(entry) => {
                query.append_pair("pattern", entry.name());
                None
            }
            None => Some(read(path)),
        }
    });
    Start { query: query.finish(), locale: sys_locale::get_locale().unwrap_or_default(), file }
}

pub fn start() -> Start {
    let matches = command().get_matches();
    if let Some(seeds) = matches.get_one::<Range<u64>>("bot") {
        let is_reckless =
            matches.get_one::<String>("bot-style").is_some_and(|style| style == "reckless");
        let failure =
            run_bot(seeds.clone(), if is_reckless { Style::Reckless } else { Style::Careful })
                .err();
        let failure = failure
            .filter(|error| error.kind() != ErrorKind::BrokenPipe)
            .inspect(|error| eprintln!("error: {error}"));
        std::process::exit(failure.is_some().into());
    }
    let start = start_from(&matches);
    if let Some(Incoming::Unreadable { name, cause }) = &start.file {
        eprintln!("cannot read {name:?}: {cause}");
    }
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        eprintln!("error: cavelight-play needs an X11 or XWayland display, and DISPLAY is not set");
        std::process::exit(1);
    }
    start
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(arguments: &str) -> Result<Start, clap::Error> {
        let arguments = ["cavelight-play"].into_iter().chain(arguments.split(' '));
        command().try_get_matches_from(arguments).map(|matches| start_from(&matches))
    }

    #[test]
    fn flags_are_a_link() {
        assert_eq!(run("--fill 0.5 --seed -7").unwrap().query, "seed=-7&fill=0.5");
        assert_eq!(run("acorn").unwrap().query, "scene=life&pattern=Acorn");
    }

    #[test]
    fn a_bad_flag_names_its_range() {
        let error = run("--fov 10").err().unwrap();
        assert!(error.exit_code() == 2 && error.to_string().contains("30..360"));
    }

    #[test]
    fn a_missing_file_is_reported() {
        let file = run("no-such-file.rle").unwrap().file;
        assert!(
            matches!(file, Some(Incoming::Unreadable { name, .. }) if name == "no-such-file.rle")
        );
    }
}
