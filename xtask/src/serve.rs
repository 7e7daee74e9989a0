//! A file server for trying the site, on loopback only.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use tiny_http::{Header, Response, Server};

pub fn forever(site: &Path, port: u16) -> Result<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        anyhow!("cannot serve on port {port}: {error}. Choose another with --port")
    })?;
    println!("Serving http://{}/ until Ctrl-C", server.server_addr());
    for request in server.incoming_requests() {
        let path = locate(site, request.url()).filter(|path| path.is_file());
        let found = path.and_then(|path| Some((File::open(&path).ok()?, content_type(&path)?)));
        // An error here is a browser that has gone away.
        let _ = match found {
            Some((file, kind)) => request.respond(Response::from_file(file).with_header(kind)),
            None => request.respond(Response::from_string("Not found").with_status_code(404)),
        };
    }
    Ok(())
}

/// The file for a URL, unless that would lie outside the site.
fn locate(site: &Path, url: &str) -> Option<PathBuf> {
    let path = url.split('?').next()?;
    let mut parts = path.split('/').filter(|part| !part.is_empty());
    let is_plain = |part: &str| !part.starts_with('.') && !part.contains(['\\', ':']);
    let file =
        parts.try_fold(site.to_path_buf(), |file, part| is_plain(part).then(|| file.join(part)))?;
    Some(if path.ends_with('/') { file.join("index.html") } else { file })
}

fn content_type(path: &Path) -> Option<Header> {
    let kind = match path.extension()?.to_str()? {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css",
        "svg" => "image/svg+xml",
        "wasm" => "application/wasm",
        _ => "text/plain; charset=utf-8",
    };
    Header::from_bytes("Content-Type", kind).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn urls_stay_inside_the_site() {
        let locate = |url| locate(Path::new("site"), url);
        assert_eq!(locate("/?seed=../x"), Some("site/index.html".into()));
        assert_eq!(locate("//page.js"), Some("site/page.js".into()));
        assert_eq!((locate("/../Cargo.toml"), locate("/a\\..\\b")), (None, None));
    }
}
