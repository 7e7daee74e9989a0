//! Parsers for the values of flags.

use std::ops::RangeInclusive;

use cavelight_core::{Point, Scene};
use clap::builder::{PossibleValuesParser, TypedValueParser};

pub fn number(text: &str, range: RangeInclusive<f64>, expected: &str) -> Result<f64, String> {
    text.trim()
        .parse()
        .ok()
        .filter(|value| range.contains(value))
        .ok_or_else(|| format!("expected {expected}"))
}

pub fn point(text: &str) -> Result<Point, String> {
    const EXPECTED: &str = "X,Y, such as 3.5,4.5, within ±1e12";
    let coordinate = |text| number(text, -Scene::MAX_COORDINATE..=Scene::MAX_COORDINATE, EXPECTED);
    let (x, y) = text.split_once(',').unwrap_or((text, ""));
    Ok(Point::new(coordinate(x)?, coordinate(y)?))
}

pub fn share(text: &str) -> Result<f64, String> {
    number(text, 0.0..=1.0, "a number from 0 to 1")
}

pub fn distance(text: &str) -> Result<f64, String> {
    number(text, 0.0..=f64::INFINITY, "a distance of 0 or more")
}

/// Degrees, as radians.
pub fn direction(text: &str) -> Result<f64, String> {
    number(text, f64::MIN..=f64::MAX, "an angle in degrees")
        .map(|degrees| (degrees % 360.0).to_radians())
}

/// Degrees, as radians.
pub fn cone_width(text: &str) -> Result<f64, String> {
    number(text, f64::MIN_POSITIVE..=360.0, "degrees above 0, up to 360").map(f64::to_radians)
}

pub fn tolerance(text: &str) -> Result<f64, String> {
    number(text, 1e-8..=0.5, "a share of the range from 1e-8 to 0.5")
}

/// A whole number, which may be written like `2^40`, `1e6` or `2.5e9`.
pub fn count(text: &str) -> Result<u64, String> {
    let text = text.replace(['_', ','], "").to_lowercase();
    let scientific = |(mantissa, exponent): (&str, &str)| {
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let exponent = exponent.parse::<u32>().ok()?.checked_sub(fraction.len() as u32)?;
        format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(10_u64.checked_pow(exponent)?)
    };
    let value = match text.split_once('^') {
        Some((base, power)) => base
            .parse()
            .ok()
            .zip(power.parse().ok())
            .and_then(|(base, power)| u64::checked_pow(base, power)),
        None => text.split_once('e').map_or_else(|| text.parse().ok(), scientific),
    };
    value.ok_or_else(|| "expected a whole number below 2^64, such as 1000, 2^40 or 1e6".into())
}

/// A rule that is supported. Whether a pattern fits its board is found out later.
pub fn rule(text: &str) -> Result<String, String> {
    cavelight_core::Pattern::default()
        .with_rule(text)
        .map(|_| text.into())
        .map_err(|error| error.to_string())
}

/// One of `all`, by its name.
pub fn named<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find =
        move |text: String| all.iter().copied().find(|&it| name(it) == text).ok_or("no such value");
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(find)
}
