//! Reads an input file into memory, gzipped or not, within a limit on its size.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

/// The most that an input file may hold, after decompression: 256 MiB.
pub const MAX_INPUT_BYTES: u64 = cavelight_core::Pattern::MAX_FILE_BYTES as u64;

/// Reads all of `source`, decompressed if it is gzip.
///
/// # Errors
/// If reading fails, the gzip stream is damaged, or there is more than [`MAX_INPUT_BYTES`].
/// The last has the kind [`io::ErrorKind::FileTooLarge`].
pub fn read_input(source: impl Read) -> io::Result<Vec<u8>> {
    read_within(source, MAX_INPUT_BYTES)
}

fn read_within(mut source: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
    let mut start = Vec::new();
    source.by_ref().take(GZIP_MAGIC.len() as u64).read_to_end(&mut start)?;
    let whole = start.as_slice().chain(source);
    let bytes = if start == GZIP_MAGIC {
        read_up_to(MultiGzDecoder::new(whole), limit).map_err(blame_gzip)?
    } else {
        read_up_to(whole, limit)?
    };
    bytes.ok_or_else(|| {
        let message = format!("it holds more than the limit of {} MiB", limit >> 20);
        io::Error::new(io::ErrorKind::FileTooLarge, message)
    })
}

/// All of `source`, or `None` if that is more than `limit` bytes.
fn read_up_to(mut source: impl Read, limit: u64) -> io::Result<Option<Vec<u8>>> {
    const FIRST_CHUNK: u64 = 1 << 16;
    let mut bytes = Vec::new();
    // The buffer is doubled by hand, and capped at `limit`. `read_to_end` alone would double it once
    // more on reaching the limit.
    while (bytes.len() as u64) < limit {
        let length = bytes.len() as u64;
        let chunk = length.max(FIRST_CHUNK).min(limit - length);
        bytes.try_reserve_exact(chunk as usize)?;
        let count = source.by_ref().take(chunk).read_to_end(&mut bytes)?;
        if (count as u64) < chunk {
            return Ok(Some(bytes));
        }
    }
    let has_more = io::copy(&mut source.take(1), &mut io::sink())? > 0;
    Ok(if has_more { None } else { Some(bytes) })
}

fn blame_gzip(error: io::Error) -> io::Error {
    if error.kind() == io::ErrorKind::OutOfMemory {
        return error;
    }
    io::Error::new(io::ErrorKind::InvalidData, format!("its gzip data is damaged ({error})"))
}

#[cfg(test)]
mod tests {
    use flate2::{Compression, read::GzEncoder};

    use super::*;

    fn gzip(bytes: &[u8]) -> Vec<u8> {
        let mut packed = Vec::new();
        GzEncoder::new(bytes, Compression::fast()).read_to_end(&mut packed).unwrap();
        packed
    }

    #[test]
    fn plain_and_gzipped_input_read_alike() {
        for text in [&b""[..], b"o", b"bo$2bo$3o!"] {
            assert_eq!(read_input(text).unwrap(), text);
            assert_eq!(read_input(&gzip(text)[..]).unwrap(), text);
        }
    }

    #[test]
    fn the_limit_applies_after_decompression() {
        let kind = |bytes: &[u8]| read_within(bytes, 1000).map(drop).map_err(|error| error.kind());
        assert_eq!(kind(&gzip(&[0; 1000])), Ok(()));
        assert_eq!(kind(&gzip(&[0; 1001])), Err(io::ErrorKind::FileTooLarge));
        assert_eq!(kind(&[0; 1001]), Err(io::ErrorKind::FileTooLarge));
        assert_eq!(kind(&gzip(&[7; 900])[..15]), Err(io::ErrorKind::InvalidData));
    }
}
