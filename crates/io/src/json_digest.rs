//! A hash of what a JSON value means, taken as it is read, so that two huge files can be compared
//! without holding either as a tree.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

/// A hash that ignores how an editor reformats a file: the order of keys does not count, `8` is `8.0`,
/// and a key whose value is null, 0 or `""` is as if it were left out. Those values have the default
/// digest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Digest(u64);

impl Digest {
    pub(crate) fn of(value: impl Hash) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one(value))
    }

    /// Adds one entry of an object. The order in which entries are added does not count.
    pub(crate) fn add(&mut self, key: impl Hash, value: Self) {
        if value != Self::default() {
            self.0 = self.0.wrapping_add(Self::of((key, value)).0);
        }
    }
}

impl<'de> Deserialize<'de> for Digest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DigestVisitor)
    }
}

struct DigestVisitor;

impl<'de> Visitor<'de> for DigestVisitor {
    type Value = Digest;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Digest, E> {
        Ok(Digest::default())
    }

    fn visit_bool<E>(self, value: bool) -> Result<Digest, E> {
        Ok(Digest::of(value))
    }

    fn visit_i64<E: serde::de::Error>(self, number: i64) -> Result<Digest, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: serde::de::Error>(self, number: u64) -> Result<Digest, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E>(self, number: f64) -> Result<Digest, E> {
        Ok(if number == 0.0 { Digest::default() } else { Digest(number.to_bits()) })
    }

    fn visit_str<E>(self, text: &str) -> Result<Digest, E> {
        Ok(if text.is_empty() { Digest::default() } else { Digest::of(text) })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Digest, A::Error> {
        let mut digest = Digest::default();
        while let Some(item) = list.next_element::<Digest>()? {
            digest = Digest::of((digest, item));
        }
        Ok(digest)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Digest, A::Error> {
        let mut digest = Digest::default();
        while let Some((key, value)) = map.next_entry::<Digest, Digest>()? {
            digest.add(key, value);
        }
        Ok(digest)
    }
}

#[test]
fn spelling_does_not_count_and_meaning_does() {
    let digest = |text| serde_json::from_str::<Digest>(text).unwrap();
    let original = digest(r#"{"a": [1, 0, 2], "b": true}"#);
    assert_eq!(digest(r#"{"b": true, "c": "", "a": [1.0, -0.0, 2e0], "d": 0}"#), original);
    for other in [
        r#"{"a": [1, 2, 0], "b": true}"#,
        r#"{"a": [1, 2], "b": true}"#,
        r#"{"a": [1, 0, 2], "b": false}"#,
        r#"{"b": [1, 0, 2], "a": true}"#,
    ] {
        assert_ne!(digest(other), original, "{other}");
    }
}
