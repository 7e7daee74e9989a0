//! A recipe as JSON.

use std::fmt;

use cavelight_core::{Cave, CaveOptions, CellRect, Pin, Pockets, Scatter, Spot, seed_from_text};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use super::{Items, Recipe, Source};
use crate::survey::{MOST_VALUES, Survey};

/// Why a [`Recipe`] could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecipeError(String);

impl fmt::Display for RecipeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for RecipeError {}

fn refuse(key: &str, cause: impl fmt::Display) -> RecipeError {
    RecipeError(format!("{key}: {cause}"))
}

/// A recipe as it is stored. What is left out is as in the classic preset.
#[derive(Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase", expecting = "a recipe")]
struct Stored {
    generator: u32,
    seed: Option<String>,
    width: u32,
    height: u32,
    fill: f64,
    steps: u32,
    rule: String,
    pockets: String,
    passage: u32,
    min_chamber: u32,
    min_island: u32,
    loops: f64,
    min_floor: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pins: Vec<StoredPin>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    items: Vec<StoredItems>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<Vec<String>>,
    /// Strings, because they pass 2^53.
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<[String; 2]>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredPin {
    Wall(i32, i32, u32, u32),
    Floor(i32, i32, u32, u32),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a kind of item")]
struct StoredItems {
    name: String,
    count: u32,
    spot: Option<String>,
    #[serde(default)]
    spacing: f64,
    #[serde(default)]
    min_distance: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_distance: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    avoid: Vec<[i32; 2]>,
}

impl Default for Stored {
    fn default() -> Self {
        let classic = Self::from(&Recipe::new(0, CaveOptions::classic()));
        Self { seed: None, ..classic }
    }
}

impl From<&Recipe> for Stored {
    fn from(recipe: &Recipe) -> Self {
        let Recipe { seed, options, source, items } = recipe;
        let pin = |&Pin { area: CellRect { x, y, width, height }, wall }: &Pin| {
            (if wall { StoredPin::Wall } else { StoredPin::Floor })(x, y, width, height)
        };
        let kind = |Items { name, scatter }: &Items| StoredItems {
            name: name.clone(),
            count: scatter.count,
            spot: Some(scatter.spot.name().into()),
            spacing: scatter.spacing,
            min_distance: scatter.min_distance,
            max_distance: Some(scatter.max_distance).filter(|&most| most != u32::MAX),
            avoid: scatter.avoid.iter().map(|&cell| cell.into()).collect(),
        };
        let (from, origin) = match source {
            Source::Noise => (None, None),
            Source::Grid(grid) => (Some(grid.to_string().lines().map(Into::into).collect()), None),
            Source::Endless(x, y) => (None, Some([x.to_string(), y.to_string()])),
        };
        Self {
            generator: Cave::GENERATOR,
            seed: Some(seed.to_string()),
            width: recipe.size().0,
            height: recipe.size().1,
            fill: options.fill,
            steps: options.steps,
            rule: options.rule.to_string(),
            pockets: options.pockets.name().into(),
            passage: options.passage,
            min_chamber: options.min_chamber,
            min_island: options.min_island,
            loops: options.loops,
            min_floor: options.min_floor,
            pins: options.pins.iter().map(pin).collect(),
            items: items.iter().map(kind).collect(),
            from,
            origin,
        }
    }
}

fn choose<T: Copy>(
    key: &str,
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, RecipeError> {
    all.iter().copied().find(|&choice| name(choice) == text).ok_or_else(|| {
        let names: Vec<_> = all.iter().copied().map(name).collect();
        refuse(key, format_args!("{text:?} is not one of {}", names.join(", ")))
    })
}

impl Stored {
    fn into_recipe(self) -> Result<Recipe, RecipeError> {
        let mut options = CaveOptions::classic()
            .size(self.width, self.height)
            .fill(self.fill)
            .steps(self.steps)
            .rule(self.rule.parse().map_err(|error| refuse("rule", error))?)
            .pockets(choose("pockets", &self.pockets, Pockets::ALL, Pockets::name)?)
            .passage(self.passage)
            .min_chamber(self.min_chamber)
            .min_island(self.min_island)
            .loops(self.loops)
            .min_floor(self.min_floor);
        for pin in self.pins {
            options = match pin {
                StoredPin::Wall(x, y, width, height) => options.pin_wall((x, y, width, height)),
                StoredPin::Floor(x, y, width, height) => options.pin_floor((x, y, width, height)),
            };
        }
        let kind = |stored: StoredItems| {
            let scatter = Scatter::new(stored.count)
                .spot(choose(
                    "spot",
                    stored.spot.as_deref().unwrap_or("any"),
                    Spot::ALL,
                    Spot::name,
                )?)
                .spacing(stored.spacing)
                .min_distance(stored.min_distance)
                .max_distance(stored.max_distance.unwrap_or(u32::MAX))
                .avoid(stored.avoid);
            Ok(Items { name: stored.name, scatter })
        };
        let coordinate = |text: String| text.parse().map_err(|error| refuse("origin", error));
        let source = match (self.from, self.origin) {
            (None, None) => Source::Noise,
            (Some(rows), None) => {
                Source::Grid(rows.join("\n").parse().map_err(|error| refuse("from", error))?)
            }
            (None, Some([x, y])) => Source::Endless(coordinate(x)?, coordinate(y)?),
            _ => return Err(refuse("origin", "an endless cave cannot start from a grid")),
        };
        let seed =
            self.seed.ok_or_else(|| refuse("seed", r#"a recipe needs one, such as "42""#))?;
        let items = self.items.into_iter().map(kind).collect::<Result<_, _>>()?;
        Ok(Recipe { seed: seed_from_text(&seed), options, source, items })
    }
}

fn parse<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, RecipeError> {
    let mut reader = serde_json::Deserializer::from_slice(bytes);
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| RecipeError(error.to_string()))?;
    reader.end().map(|()| value).map_err(|error| RecipeError(error.to_string()))
}

impl Recipe {
    /// It as one line of JSON, which names the generator's version.
    #[must_use]
    pub fn to_json(&self) -> String {
        serde_json::to_string(&Stored::from(self)).unwrap_or_default() // It has no map, so this cannot fail.
    }

    /// Reads what [`Recipe::to_json`] or [`Level::write_json`](crate::Level::write_json) wrote, or the recipe in a TMJ map.
    ///
    /// # Errors
    /// If it is not a recipe, or is for a later generator.
    pub fn from_json(bytes: &[u8]) -> Result<Self, RecipeError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a recipe, or a cave that has one")]
        struct Head {
            generator: Option<u32>,
            recipe: Option<Box<Head>>,
            rows: Option<IgnoredAny>,
            #[serde(default)]
            properties: Vec<serde_json::Value>,
        }
        #[derive(Deserialize)]
        struct Whole {
            recipe: Stored,
        }
        let text = crate::decode_text(bytes);
        if let Some(key) =
            Survey::of(&text, &["recipe", "properties", "pins", "items", "from", "origin"]).overfull
        {
            return Err(refuse(key, format_args!("it passes the limit of {MOST_VALUES} values")));
        }
        let bytes = text.as_bytes();
        // The version comes first, since a later one may have keys that this one lacks.
        if !text.trim_start().starts_with('{') {
            return Err(RecipeError(
                "expected a JSON object: a recipe, or a cave that has one".into(),
            ));
        }
        let head: Head = parse(bytes)?;
        let in_map = head.properties.iter().find(|property| property["name"] == "recipe");
        if let Some(text) = in_map.and_then(|property| property["value"].as_str()) {
            return Self::from_json(text.as_bytes());
        }
        let version = head.recipe.as_deref().unwrap_or(&head).generator.unwrap_or(1);
        if version != Cave::GENERATOR {
            let cause = format!("it is {version}, and this release has only {}", Cave::GENERATOR);
            return Err(refuse("generator", cause));
        }
        let is_whole = head.recipe.is_some() || head.rows.is_some();
        if is_whole { parse::<Whole>(bytes)?.recipe } else { parse(bytes)? }.into_recipe()
    }
}
