//! Tells what a file or pasted text is from how it starts, so that it goes to the scene that reads it.

use std::io::Read;

use cavelight_game::Recording;

use crate::document::{Snapshot, link};

/// This much of the start is searched.
const HEAD_BYTES: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    /// A file that Share saved.
    Work,
    /// A link that Share copied.
    Link,
    /// A recorded run of the game.
    Run,
    Map,
    /// A Life pattern, or a rule for one.
    Pattern,
    Unknown,
}

impl Content {
    pub fn of(bytes: &[u8]) -> Self {
        const GZIP: &[u8] = b"\x1f\x8b";
        if Snapshot::is_container(bytes) {
            return Self::Work;
        }
        if !bytes.starts_with(GZIP) {
            return Self::of_head(&bytes[..bytes.len().min(HEAD_BYTES)]);
        }
        let mut head = Vec::new();
        // The scene that takes it reports any damage.
        let _ = flate2::read::GzDecoder::new(bytes).take(HEAD_BYTES as u64).read_to_end(&mut head);
        match Self::of_head(&head) {
            Self::Link | Self::Run => Self::Unknown,
            content => content,
        }
    }

    fn of_head(head: &[u8]) -> Self {
        const PICTURES: [&[u8]; 3] = [b"\x89PNG", b"\xff\xd8\xff", b"RIFF"];
        if PICTURES.iter().any(|sign| head.starts_with(sign)) {
            return Self::Map;
        }
        let text = cavelight_core::decode_text(head).trim_start().to_ascii_lowercase();
        if Recording::is_in(&text) {
            return Self::Run;
        }
        let starts = |signs: &[&str]| signs.iter().any(|sign| text.starts_with(sign));
        let has_line = |is_it: fn(&str) -> bool| text.split(['\n', '\r']).map(str::trim).any(is_it);
        let is_only =
            |symbols: &str| text.chars().all(|c| c.is_whitespace() || symbols.contains(c));
        let is_rle_header = |line: &str| line.replace(' ', "").starts_with("x=");
        if starts(&["{", "<"]) {
            Self::Map
        } else if starts(&["[m2]", "#life", "#mcell", "@rule", "!"]) || has_line(is_rle_header) {
            Self::Pattern
        } else if link::is_link(&text) {
            Self::Link
        } else if has_line(|line| line == "map") || is_only("#.") && text.contains('#') {
            Self::Map
        } else if is_only("0123456789.*bo$!") && text.contains(['o', '*']) {
            Self::Pattern
        } else {
            Self::Unknown
        }
    }
}

#[cfg(test)]
mod tests {
    use flate2::Compression;
    use flate2::read::GzEncoder;

    use super::*;

    #[test]
    fn content_is_told_however_it_was_saved() {
        for (text, content) in [
            ("{\"walls\": []}", Content::Map),
            ("<?xml version=\"1.0\"?>\n<svg\n x=\"0\">", Content::Map),
            ("type octile\nheight 1\nwidth 2\nmap\n.@", Content::Map),
            ("###\n#.#\n###", Content::Map),
            ("#N Glider\n#C see a#work=b\nx = 3, y = 3\nbo$2bo$3o!", Content::Pattern),
            ("bo$2bo$3o!", Content::Pattern),
            ("!Name: Block\nOO\nOO", Content::Pattern),
            (".O.\n..O\nOOO", Content::Pattern),
            ("#Life 1.06\n0 0", Content::Pattern),
            ("[M2] (golly)", Content::Pattern),
            ("#MCell 4.20\n#L A", Content::Pattern),
            ("@RULE A\nmap", Content::Pattern),
            ("...\n...", Content::Unknown),
            ("hello", Content::Unknown),
        ] {
            let utf16 =
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
            let mut gzip = Vec::new();
            GzEncoder::new(text.as_bytes(), Compression::fast()).read_to_end(&mut gzip).unwrap();
            let windows = format!("\u{feff}\r\n{}", text.replace('\n', "\r\n")).into_bytes();
            for bytes in [text.into(), utf16, gzip, windows] {
                assert_eq!(Content::of(&bytes), content, "{text}");
            }
        }
        assert_eq!(Content::of(b"\x89PNG\r\n"), Content::Map);
        assert_eq!(Content::of(b"CVLWORK\x01"), Content::Work);
        assert_eq!(Content::of(b" https://example.org/#work=AAAA\n"), Content::Link);
        assert_eq!(Content::of(b"cavelight-run-1 2 9"), Content::Run);
        assert_eq!(Content::of(b"<ann> \"cavelight-run-2 seed=2\""), Content::Run);
    }
}
