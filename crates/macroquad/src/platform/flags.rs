//! Parses the desktop app's command line. The flags are converted to the URL query string that the web
//! build takes, so that both share one settings parser. `--bot` instead has a bot play the game, with
//! no window.

use std::io::{self, ErrorKind, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::process::exit;

use cavelight_core::notation::whole;
use cavelight_core::{NamedPattern, decode_text};
use cavelight_game::{Bot, Event, Phase, Recording, Report, Style};
use clap::{Arg, ArgMatches, Command, value_parser};

use super::host::read;
use super::{Arrival, Incoming, Start};
use crate::document::link;
use crate::game;
use crate::scene::SceneId;
use crate::settings::{Setting, Settings, TABLE};
use crate::words::Language;

const ABOUT: &str = "A stealth game, and scenes of caves, sight and Conway's Life. \
    Each flag is also a key=value in the web build's links.";
const EXAMPLES: &str = "Examples:
  cavelight-play --seed dragon --preset playable
  cavelight-play acorn --rate 60
  cavelight-play --bot 0..2";
const ABOUT_BOT: &str = "Has a bot play the seeds from A up to but not B, with no window, \
    and prints a line of JSON for each";
const ABOUT_BOT_STYLE: &str = "The reckless bot ignores danger, the human one has a phone's view and \
    a person's reactions, and the dark one never opens its lantern [default: careful]";
const BOT_STYLES: [(&str, Style); 4] = [
    ("careful", Style::Careful),
    ("reckless", Style::Reckless),
    ("human", Style::Human),
    ("dark", Style::Dark),
];

fn command() -> Command {
    let file = Arg::new("FILE").value_parser(value_parser!(PathBuf)).help(
        "A pattern, a map or shared work to open: a file, a link, or a name from the library",
    );
    let bot = Arg::new("bot").long("bot").value_name("A..B").value_parser(seeds).help(ABOUT_BOT);
    let bot_style = Arg::new("bot-style")
        .long("bot-style")
        .requires("bot")
        .value_parser(BOT_STYLES.map(|(name, _)| name))
        .ignore_case(true)
        .help(ABOUT_BOT_STYLE);
    let replay = Arg::new("replay")
        .long("replay")
        .value_name("FILE")
        .value_parser(recorded_run)
        .conflicts_with_all(["FILE", "bot"])
        .help("Plays back the recorded run in this file");
    Command::new("cavelight-play")
        .about(ABOUT)
        .version(env!("CARGO_PKG_VERSION"))
        .after_help(EXAMPLES)
        .arg(file)
        .args(TABLE.iter().map(flag))
        .next_help_heading("Game")
        .arg(replay)
        .arg(bot)
        .arg(bot_style)
}

fn flag(setting: &'static Setting) -> Arg {
    let check = |value: &str| {
        if setting.apply(&mut Settings::default(), value) {
            Ok(value.to_string())
        } else {
            Err(format!("expected {}. {}", setting.takes, setting.about))
        }
    };
    let tab = SceneId::TABS.iter().find(|&&(_, _, scene)| Some(scene) == setting.scene);
    Arg::new(setting.key)
        .long(setting.key)
        .value_name(setting.takes)
        .allow_negative_numbers(true)
        .allow_hyphen_values(setting.key == "origin")
        .value_parser(check)
        .help(setting.about)
        .help_heading(tab.map(|(_, label, _)| label.say(Language::English)))
}

fn seeds(text: &str) -> Result<Range<u64>, &'static str> {
    if let Some((first, end)) = text.split_once("..")
        && let Some(first) = whole(first)
        && let Some(end) = whole(end)
        && first <= end
    {
        return Ok(first..end);
    }
    Err("expected A..B in whole numbers, such as 0..100")
}

fn bot_style(matches: &ArgMatches) -> Style {
    let given = matches.get_one::<String>("bot-style");
    let is_given = |name: &str| given.is_some_and(|given| given.eq_ignore_ascii_case(name));
    BOT_STYLES
        .into_iter()
        .find(|(name, _)| is_given(name))
        .map_or(Style::Careful, |(_, style)| style)
}

/// The text of a file that holds a whole run.
fn recorded_run(path: &str) -> Result<String, String> {
    let text = match read(&[path.into()]) {
        Some(Incoming::File { bytes, .. }) => decode_text(&bytes).into_owned(),
        Some(Incoming::Unreadable { cause, .. }) => return Err(cause.to_string()),
        _ => String::new(),
    };
    match Recording::find(&text) {
        Ok(_) => Ok(text),
        Err(error) => Err(game::unreadable(error).say(Language::English).into()),
    }
}

fn print_bot_runs(seeds: Range<u64>, style: Style) -> io::Result<()> {
    for seed in seeds {
        let Report { game, deaths } = Bot::play(style, &seed.to_string());
        let won = game.phase == Phase::Won;
        let floor = game.floor.theme.number();
        let seconds = game.seconds();
        let score = game.tally.total();
        let lost = deaths.len();
        let burnt = deaths.iter().filter(|&&cause| cause == Event::Roasted).count();
        writeln!(
            io::stdout(),
            r#"{{"seed": "{seed}", "won": {won}, "floor": {floor}, "seconds": {seconds:.1}, "score": {score}, "lives_lost": {lost}, "lost_to_dragon": {burnt}}}"#
        )?;
    }
    Ok(())
}

fn start_from(matches: &ArgMatches) -> Start {
    let mut query = form_urlencoded::Serializer::new(String::new());
    for setting in TABLE {
        if let Some(value) = matches.get_one::<String>(setting.key) {
            query.append_pair(setting.key, value);
        }
    }
    let mut file = None;
    let mut fragment = String::new();
    if let Some(path) = matches.get_one::<PathBuf>("FILE") {
        let word = path.to_str().filter(|_| !path.exists());
        if let Some(entry) = word.and_then(NamedPattern::find) {
            query.append_pair("scene", "life");
            query.append_pair("pattern", entry.name());
        } else if let Some(word) = word.filter(|word| link::is_link(word)) {
            fragment = word.into();
        } else {
            file = read(std::slice::from_ref(path));
        }
    }
    let arrival = Arrival { query: query.finish(), fragment, is_return: false };
    let replay = matches.get_one::<String>("replay").cloned();
    Start { arrival, locale: sys_locale::get_locale().unwrap_or_default(), file, replay }
}

/// Reads the command line. It ends the process if no window is wanted, or none can be opened.
pub fn start() -> Start {
    let matches = command().get_matches();
    if let Some(seeds) = matches.get_one::<Range<u64>>("bot") {
        if let Err(error) = print_bot_runs(seeds.clone(), bot_style(&matches))
            && error.kind() != ErrorKind::BrokenPipe
        {
            eprintln!("error: {error}");
            exit(1);
        }
        exit(0);
    }
    let start = start_from(&matches);
    if let Some(Incoming::Unreadable { name, cause }) = &start.file {
        eprintln!("cannot read {name:?}: {cause}");
    }
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|name| name.is_empty()) {
        eprintln!("error: cavelight-play needs an X11 or XWayland display, and DISPLAY is not set");
        exit(1);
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
        assert_eq!(run("--fill 0.5 --seed -7").unwrap().arrival.query, "seed=-7&fill=0.5");
        assert_eq!(run("acorn").unwrap().arrival.query, "scene=life&pattern=Acorn");
        assert_eq!(run("cavelight#work=AA").unwrap().arrival.fragment, "cavelight#work=AA");
    }

    #[test]
    fn flags_take_any_letter_case_and_whole_numbers_with_a_point() {
        let query = run("--steps 3.0 --pockets KEEP").unwrap().arrival.query;
        assert_eq!(Settings::from_query(&query), Settings::from_query("steps=3&pockets=keep"));

        let arguments = ["cavelight-play", "--bot", "1.0..3.0", "--bot-style", "Reckless"];
        let matches = command().try_get_matches_from(arguments).unwrap();
        assert_eq!(matches.get_one("bot"), Some(&(1_u64..3)));
        assert_eq!(bot_style(&matches), Style::Reckless);
        assert!(run("--bot 1.5..3").is_err());
    }

    #[test]
    fn a_bad_flag_names_its_range() {
        let error = run("--fov 10").err().unwrap();
        assert!(error.exit_code() == 2 && error.to_string().contains("30..360"));
    }

    #[test]
    fn a_replay_must_be_a_whole_run() {
        assert!(run("--replay ../game/runs/won.txt").unwrap().replay.is_some());
        for (file, cause) in [("Cargo.toml", "no recorded run"), ("no-such-file.txt", "os error 2")]
        {
            let error = run(&format!("--replay {file}")).err().unwrap();
            assert!(error.exit_code() == 2 && error.to_string().contains(cause), "{error}");
        }
    }

    #[test]
    fn a_missing_file_is_reported() {
        let file = run("no-such-file.rle").unwrap().file;
        assert!(
            matches!(file, Some(Incoming::Unreadable { name, .. }) if name == "no-such-file.rle")
        );
    }
}
