//! Lists a crate's public API with the `public-api` library, from rustdoc's JSON.
//!
//! Module paths are left out, so that moving an item between files or crates changes no line.

use std::collections::{BTreeSet, HashSet};
use std::path::Path;

use anyhow::{Context, Result};
use public_api::{Builder, PublicItem};

use crate::shell;

/// The crates whose API is promised.
pub const CRATES: [&str; 2] = ["cavelight-core", "cavelight-io"];
/// Marker traits that only the compiler can name, and that come and go with its version.
const UNSTABLE_TRAITS: [&str; 4] = ["Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"];

/// One line for each item, field, variant and trait implementation, `Send` and `Sync` among them.
pub type Listing = BTreeSet<String>;

/// The listing of each of [`CRATES`] in the workspace at `root`.
pub fn listings(root: &Path) -> Result<[Listing; 2]> {
    // Rustdoc's JSON is unstable, so it needs `RUSTC_BOOTSTRAP`. Some dependencies build differently
    // under that, so it has a target folder of its own.
    let target = shell::scratch("rustdoc-json")?;
    let mut cargo = shell::command("cargo doc --quiet --lib --no-deps --all-features");
    cargo.args(CRATES.iter().flat_map(|name| ["--package", name]));
    cargo.current_dir(root).env("CARGO_TARGET_DIR", &target).env("RUSTC_BOOTSTRAP", "1");
    shell::run(cargo.env("RUSTDOCFLAGS", "-Z unstable-options --output-format json"))?;
    let [core, io] =
        CRATES.map(|name| read(&target.join(format!("doc/{}.json", name.replace('-', "_")))));
    Ok([core?, io?])
}

fn read(json: &Path) -> Result<Listing> {
    let api =
        Builder::from_rustdoc_json(json).omit_blanket_impls(true).build().with_context(|| {
            format!("cannot read {}: a new Rust may need a later public-api", json.display())
        })?;
    // The methods of a trait's implementation follow from the trait.
    let is_trait_impl = |line: &str| line.starts_with("impl") && line.contains(" for ");
    let trait_impls: HashSet<_> =
        api.items().filter(|item| is_trait_impl(&item.to_string())).map(PublicItem::id).collect();
    let mut listing = Listing::new();
    for item in api.items() {
        let line = without_modules(&item.to_string());
        let is_in_trait_impl = item.parent_id().is_some_and(|parent| trait_impls.contains(&parent));
        let is_trait_method = is_in_trait_impl && line.starts_with("pub fn ");
        // That a type lacks a trait is no promise.
        let is_unpromised_impl = line.starts_with("impl")
            && (line.contains(" !") || words(&line).any(|word| UNSTABLE_TRAITS.contains(&word)));
        if !is_trait_method && !is_unpromised_impl {
            listing.insert(line);
        }
    }
    Ok(listing)
}

/// The identifiers in a line.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c| !is_in_word(c)).filter(|word| !word.is_empty())
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Drops each lower-case segment of a path but the last. A public module of ours stays before its
/// own functions and constants, since programs must name it.
fn without_modules(line: &str) -> String {
    const PUBLIC_MODULES: [&str; 1] = ["notation"];
    let mut result = String::new();
    let mut segments = line.split("::").peekable();
    while let Some(segment) = segments.next() {
        let before_word = segment.trim_end_matches(is_in_word);
        let word = &segment[before_word.len()..];
        if segments.peek().is_none() {
            result += segment;
        } else if word.starts_with(char::is_lowercase) && !PUBLIC_MODULES.contains(&word) {
            result += before_word;
        } else {
            result.extend([segment, "::"]);
        }
    }
    result
}

#[test]
fn paths_lose_their_modules_and_keep_their_types() {
    let line = "pub fn cavelight_core::Grid::new(u32) -> core::result::Result<Self, cavelight_core::grid::error::GridError>";
    assert_eq!(without_modules(line), "pub fn Grid::new(u32) -> Result<Self, GridError>");
    assert_eq!(
        without_modules("pub fn cavelight_core::notation::pin(&str)"),
        "pub fn notation::pin(&str)"
    );
}
