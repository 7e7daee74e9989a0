//! A crate's public items, a line each and sorted, so that moving code changes nothing.
//!
//! It reads the source, since rustdoc's JSON needs a nightly toolchain. That is enough here:
//! modules are private, and `lib.rs` names every export.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use quote::ToTokens;
use syn::{Attribute, Fields, ImplItem, Item, UseTree, Visibility, parse_quote};

use crate::shell;

pub fn listing(folder: &Path) -> Result<String> {
    let parse = |path: &Path| -> Result<Vec<Item>> {
        Ok(syn::parse_file(&fs::read_to_string(path)?)
            .with_context(|| path.display().to_string())?
            .items)
    };
    let mut exports = BTreeSet::new();
    for item in parse(&folder.join("src/lib.rs"))? {
        if let Item::Use(item) = item
            && is_public(&item.vis, &item.attrs)
        {
            add_names(&item.tree, &mut exports);
        }
    }
    let files = shell::files_under(&folder.join("src"))?;
    let items: Vec<_> = files.iter().map(|file| parse(file)).collect::<Result<Vec<_>>>()?.concat();
    let name = |item: &Item| match item {
        Item::Struct(it) => Some(it.ident.to_string()),
        Item::Enum(it) => Some(it.ident.to_string()),
        _ => None,
    };
    let private: BTreeSet<_> =
        items.iter().filter_map(name).filter(|name| !exports.contains(name)).collect();
    let is_usable = |line: &String| {
        !line.contains(": impl ")
            || line.contains(": fn ")
            || !line.split(|c: char| !c.is_alphanumeric()).any(|word| private.contains(word))
    };
    let lines: BTreeSet<_> =
        items.into_iter().flat_map(|item| describe(item, &exports)).filter(is_usable).collect();
    Ok(lines.into_iter().map(|line| line + "\n").collect())
}

fn is_public(visibility: &Visibility, attributes: &[Attribute]) -> bool {
    matches!(visibility, Visibility::Public(_))
        && !attributes.contains(&parse_quote!(#[doc(hidden)]))
}

fn add_names(tree: &UseTree, names: &mut BTreeSet<String>) {
    match tree {
        UseTree::Path(path) => add_names(&path.tree, names),
        UseTree::Group(group) => group.items.iter().for_each(|tree| add_names(tree, names)),
        name => drop(names.insert(name.to_token_stream().to_string())),
    }
}

/// Keeps the attributes that a program can depend on.
fn prune(attributes: &mut Vec<Attribute>) {
    attributes.retain(|it| {
        ["derive", "non_exhaustive", "default", "cfg"].iter().any(|name| it.path().is_ident(name))
    });
}

fn one_line(item: Item) -> String {
    let text = prettyplease::unparse(&syn::File { items: vec![item], ..parse_quote!() });
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    [
        ("( ", "("),
        (", )", ")"),
        (", }", " }"),
        ("[ ", "["),
        (", ]", "]"),
        ("(mut ", "("),
        (", mut ", ", "),
        (" {}", ""),
    ]
    .into_iter()
    .fold(text, |text, (from, to)| text.replace(from, to))
}

fn function(mut attrs: Vec<Attribute>, signature: &syn::Signature) -> String {
    prune(&mut attrs);
    one_line(parse_quote!(#(#attrs)* #signature {}))
}

/// Each line starts with the name of the export that it belongs to.
fn describe(item: Item, exports: &BTreeSet<String>) -> Vec<String> {
    let line = |name: &syn::Ident, text: String| {
        exports.contains(&name.to_string()).then(|| format!("{name}: {text}"))
    };
    let lines = match item {
        Item::Fn(item) if is_public(&item.vis, &item.attrs) => {
            vec![line(&item.sig.ident, function(item.attrs, &item.sig))]
        }
        Item::Const(mut item) if is_public(&item.vis, &item.attrs) => {
            prune(&mut item.attrs);
            vec![line(&item.ident.clone(), one_line(item.into()))]
        }
        Item::Struct(mut item) if is_public(&item.vis, &item.attrs) => {
            prune(&mut item.attrs);
            let fields = std::mem::replace(&mut item.fields, Fields::Unit);
            let field = |field: syn::Field| match (
                is_public(&field.vis, &field.attrs),
                field.ident,
                field.ty,
            ) {
                (true, Some(name), kind) => one_line(parse_quote!(type #name = #kind;))
                    .replacen("type", "field", 1)
                    .replacen(" =", ":", 1),
                _ => "has private fields".into(),
            };
            let texts = fields.into_iter().map(field).chain([one_line(item.clone().into())]);
            texts.map(|text| line(&item.ident, text)).collect()
        }
        Item::Enum(mut item) if is_public(&item.vis, &item.attrs) => {
            prune(&mut item.attrs);
            let variant = |mut variant: syn::Variant| {
                prune(&mut variant.attrs);
                variant.fields.iter_mut().for_each(|field| prune(&mut field.attrs));
                let text = one_line(parse_quote!(enum E { #variant }));
                format!("variant {}", &text["enum E { ".len()..text.len() - " }".len()])
            };
            let texts = std::mem::take(&mut item.variants).into_iter().map(variant);
            texts
                .chain([one_line(item.clone().into())])
                .map(|text| line(&item.ident, text))
                .collect()
        }
        Item::Impl(mut item) => {
            let members = std::mem::take(&mut item.items);
            prune(&mut item.attrs);
            let head = one_line(item.clone().into());
            let words = head.split(|c: char| !c.is_alphanumeric());
            let Some(owner) = words.rev().find(|word| exports.contains(*word)) else {
                return Vec::new();
            };
            let member = |member| match member {
                ImplItem::Fn(it) if is_public(&it.vis, &it.attrs) => {
                    Some(function(it.attrs, &it.sig))
                }
                ImplItem::Const(it) if is_public(&it.vis, &it.attrs) => {
                    let (name, kind, value) = (it.ident, it.ty, it.expr);
                    Some(one_line(parse_quote!(const #name: #kind = #value;)))
                }
                _ => None,
            };
            let texts: Vec<_> = match item.trait_ {
                Some(_) => vec![head.clone()],
                None => members.into_iter().filter_map(member).collect(),
            };
            texts.into_iter().map(|text| Some(format!("{owner}: {text}"))).collect()
        }
        _ => Vec::new(),
    };
    lines.into_iter().flatten().collect()
}

#[test]
fn only_what_is_exported_is_listed() {
    let source = "pub struct A { pub x: u8, y: u8 } pub struct B;
        impl A { pub fn f(mut self, n: u8) -> u8 { n } fn g() {} #[doc(hidden)] pub fn h() {} }
        impl B { pub fn f() {} } impl From<A> for u8 {}";
    let items = syn::parse_file(source).unwrap().items.into_iter();
    let lines: Vec<_> = items.flat_map(|item| describe(item, &["A".into()].into())).collect();
    assert_eq!(
        lines,
        [
            "A: field x: u8;",
            "A: has private fields",
            "A: pub struct A;",
            "A: fn f(self, n: u8) -> u8",
            "A: impl From<A> for u8"
        ]
    );
}
