//! Facts about a pattern, for people and for programs.

use std::io::{self, Write};

use cavelight_core::{Behavior, Bounds, Identity, NamedPattern, Pattern};

use crate::message::printable;

pub fn summary(pattern: &Pattern, identity: Option<Identity>) -> String {
    let bounds = pattern
        .bounds()
        .map(|Bounds { x, y, width, height }| format!("{width}×{height} from ({x}, {y})"));
    let name = pattern.name().map(printable);
    let lines = [
        ("Name", name),
        ("Rule", Some(pattern.full_rule())),
        ("Generation", Some(pattern.generation().to_string())),
        ("Population", Some(pattern.population().to_string())),
        ("Bounds", bounds.or(Some("none".into()))),
        ("Identity", identity.map(|identity| identity.to_string())),
    ];
    lines
        .into_iter()
        .filter_map(|(label, value)| Some(format!("{label:<12}{}\n", value?)))
        .collect()
}

/// The counts are strings, because they pass 2^53. Nothing here is the user's own text.
pub fn json(pattern: &Pattern, identity: Option<Identity>) -> String {
    let (rule, generation, population) =
        (pattern.full_rule(), pattern.generation(), pattern.population());
    let bounds = pattern.bounds().map_or("null".into(), |Bounds { x, y, width, height }| {
        format!(r#"{{"x": {x}, "y": {y}, "width": {width}, "height": {height}}}"#)
    });
    let identity = identity.map(identity_json).unwrap_or_default();
    format!(
        r#"{{"rule": "{rule}", "generation": "{generation}", "population": "{population}", "bounds": {bounds}{identity}}}"#
    ) + "\n"
}

fn identity_json(identity: Identity) -> String {
    let (kind, after, period, dx, dy) = match identity {
        Identity::Dies { after } => ("dies", after, 0, 0, 0),
        Identity::Settles { after, behavior: Behavior::Oscillator { period } } => {
            ("oscillator", after, period, 0, 0)
        }
        Identity::Settles { after, behavior: Behavior::Spaceship { period, dx, dy } } => {
            ("spaceship", after, period, dx, dy)
        }
        Identity::Settles { after, .. } => ("still-life", after, 1, 0, 0),
        Identity::Unsettled { after } => ("unsettled", after, 0, 0, 0),
        _ => return String::new(),
    };
    format!(
        r#", "identity": {{"kind": "{kind}", "after": {after}, "period": {period}, "dx": {dx}, "dy": {dy}}}"#
    )
}

pub fn library(out: &mut dyn Write) -> io::Result<()> {
    NamedPattern::all().iter().try_for_each(|entry| {
        let kind = match entry.behavior() {
            Behavior::Gun { period } => format!("gun of period {period}"),
            Behavior::Methuselah { lifespan } => format!("methuselah of {lifespan} generations"),
            behavior => Identity::Settles { after: 0, behavior }.to_string(),
        };
        let line = format!(
            "{:<24}{kind:<52}{}",
            entry.name().to_lowercase().replace(' ', "-").replace('\'', ""),
            entry.credit().unwrap_or_default()
        );
        writeln!(out, "{}", line.trim_end())
    })
}
