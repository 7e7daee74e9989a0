//! The platform's functions on the web, as messages to and from the page's script, `web/bridge.js`.
//!
//! A message from the page is a line of JSON, then any bytes that go with it.
//! A message to the page is JSON, and any bytes beside it.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use cavelight_core::Point;
use cavelight_game::Event;
use serde_json::{Value, json};

use super::web_storage::storage_error;
use super::{Arrival, Incoming, Pixels, Start};
use crate::art::sound;
use crate::ui::Control;
use crate::words::Language;

/// `web/input.js` reports the wheel in thousandths of a CSS pixel.
pub const POINTS_PER_WHEEL_UNIT: f32 = 0.001;
pub const CHARACTER_FOLLOWS_KEY: bool = true;

#[expect(unsafe_code, reason = "the page's functions")]
mod page {
    unsafe extern "C" {
        pub safe fn page_clock() -> f64;
        pub safe fn page_pixel_ratio() -> f32;
        /// The gamepad's buttons that are down, a bit for each.
        pub safe fn page_gamepad_buttons() -> u32;
        /// Its left stick's x (0) or y (1).
        pub safe fn page_gamepad_axis(axis: u32) -> f64;
        /// The length of the oldest waiting message, or 0.
        safe fn page_waiting() -> usize;
        /// Writes that message at `buffer`, and forgets it.
        fn page_take(buffer: *mut u8);
        fn page_post(text: *const u8, length: usize, body: *const u8, body_length: usize);
    }

    pub fn take() -> Option<Vec<u8>> {
        let length = page_waiting();
        if length == 0 {
            return None;
        }
        let mut message = vec![0; length];
        // SAFETY: the buffer has the length that the page gave, and the page has not run since.
        unsafe { page_take(message.as_mut_ptr()) };
        Some(message)
    }

    pub fn post(message: &serde_json::Value) {
        post_with(message, &[]);
    }

    pub fn post_with(message: &serde_json::Value, body: &[u8]) {
        let text = message.to_string();
        // SAFETY: the page reads exactly these bytes, and keeps no reference to them.
        unsafe { page_post(text.as_ptr(), text.len(), body.as_ptr(), body.len()) };
    }
}

#[derive(Default)]
struct State {
    /// What has been typed in the page's inputs, by control.
    typed: HashMap<String, String>,
    /// The control in whose input Enter has been pressed.
    entered: Option<String>,
    /// Whether one of those inputs has the focus.
    is_typing: bool,
    /// The last `fields` message, which tells the page where to put its HTML inputs.
    fields: Value,
    /// Whether the page has asked where every control is.
    inspecting: bool,
    /// The `start` message.
    start: Value,
    /// The files so far of one drop or one pick.
    files: Vec<(String, Vec<u8>)>,
    /// How much a trackpad has magnified since the last frame.
    pinch: Option<f32>,
    /// The sounds that the page has.
    sounds: HashSet<Event>,
    /// How many pictures the page has been asked to decode, and its answer for the last.
    pictures_asked: u32,
    picture: Option<std::io::Result<Pixels>>,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

/// The oldest waiting message: its JSON, and its bytes.
fn receive() -> Option<(Value, Vec<u8>)> {
    let mut head = page::take()?;
    let body = head.split_off(head.iter().position(|&byte| byte == b'\n')? + 1);
    Some((serde_json::from_slice(&head).ok()?, body))
}

fn text(message: &Value, key: &str) -> String {
    message[key].as_str().unwrap_or_default().into()
}

/// The page sends its `start` message before any other.
pub fn start() -> Start {
    std::panic::set_hook(Box::new(|info| {
        page::post(&json!({"kind": "panic", "text": info.to_string()}));
    }));
    let (message, _) = receive().unwrap_or_default();
    STATE.with_borrow_mut(|state| state.start = message.clone());
    Start { arrival: arrival(&message), locale: text(&message, "locale"), file: None, replay: None }
}

fn arrival(message: &Value) -> Arrival {
    Arrival {
        query: text(message, "query"),
        fragment: text(message, "fragment"),
        is_return: message["seen"] == true,
    }
}

/// Returns what the page has handed to the app since the last call.
pub fn poll() -> Vec<Incoming> {
    let mut incoming = Vec::new();
    while let Some((message, bytes)) = receive() {
        let name = text(&message, "name");
        let text = text(&message, "text");
        match message["kind"].as_str().unwrap_or_default() {
            "file" => STATE.with_borrow_mut(|state| state.files.push((name, bytes))),
            "open" => {
                let files = STATE.with_borrow_mut(|state| std::mem::take(&mut state.files));
                incoming.extend(super::files::gather(files));
            }
            "unreadable" => incoming.push(Incoming::Unreadable { name, cause: read_error(&text) }),
            "pinch" => STATE.with_borrow_mut(|state| {
                let factor = message["factor"].as_f64().unwrap_or(1.0) as f32;
                state.pinch = Some(state.pinch.unwrap_or(1.0) * factor);
            }),
            "paste" => incoming.push(Incoming::Pasted(text)),
            "unstored" => incoming.push(Incoming::NotStored(storage_error(&text))),
            "unshelved" => incoming.push(Incoming::WorkNotStored(storage_error(&text))),
            "moved" => incoming.push(Incoming::Moved(arrival(&message))),
            "leaving" => incoming.push(Incoming::Leaving),
            "focus" => STATE.with_borrow_mut(|state| state.is_typing = name == "field"),
            "uncopied" => incoming.push(Incoming::NotCopied),
            "stored" => {
                STATE.with_borrow_mut(|state| state.start["save"] = message["save"].clone());
            }
            "typed" => {
                STATE.with_borrow_mut(|state| state.typed.insert(name, text));
            }
            "picture" => STATE.with_borrow_mut(|state| {
                if name == state.pictures_asked.to_string() {
                    state.picture = Some(pixels(&message, bytes));
                }
            }),
            "entered" => STATE.with_borrow_mut(|state| state.entered = Some(name)),
            "inspect" => STATE.with_borrow_mut(|state| state.inspecting = true),
            _ => {}
        }
    }
    incoming
}

/// The error for a file that the page could not read, from the name of its exception.
fn read_error(exception: &str) -> std::io::Error {
    use std::io::{Error, ErrorKind};
    match exception {
        "RangeError" => {
            Error::new(ErrorKind::FileTooLarge, "it holds more than the limit of 256 MiB")
        }
        "NotFoundError" => Error::new(ErrorKind::NotFound, "it is a folder, or has been moved"),
        _ => Error::new(ErrorKind::PermissionDenied, "the browser was not allowed to read it"),
    }
}

/// How much a trackpad's pinch has magnified since the last call.
pub fn take_pinch() -> Option<f32> {
    STATE.with_borrow_mut(|state| state.pinch.take())
}

/// The page gives no width for a picture that it could not decode.
fn pixels(message: &Value, bytes: Vec<u8>) -> std::io::Result<Pixels> {
    let width = message["side"].as_u64().filter(|&width| width > 0);
    let width = width.ok_or_else(|| std::io::Error::other("it is damaged, or too large"))?;
    Ok(Pixels { size: (width as u32, (bytes.len() as u64 / 4 / width) as u32), bytes })
}

/// Starts to decode a picture's file into at most `most` pixels a side, in place of any other.
pub fn decode_picture(file: &[u8], most: u32) {
    let number = STATE.with_borrow_mut(|state| {
        state.picture = None;
        state.pictures_asked += 1;
        state.pictures_asked
    });
    page::post_with(&json!({"kind": "decode", "name": number.to_string(), "side": most}), file);
}

/// The result of [`decode_picture`], once, when it has come.
pub fn take_picture() -> Option<std::io::Result<Pixels>> {
    STATE.with_borrow_mut(|state| state.picture.take())
}

/// Seconds from some fixed moment, as finely as the browser tells them.
pub fn clock() -> f64 {
    page::page_clock()
}

/// Asked each frame, because it changes with the browser's zoom and with the monitor.
pub fn pixel_ratio() -> f32 {
    page::page_pixel_ratio()
}

/// The page's own paste event delivers Ctrl+V, through [`poll`].
pub fn clipboard() -> Option<String> {
    None
}

pub fn copy(text: &str) {
    page::post(&json!({"kind": "copy", "text": text}));
}

pub fn copy_game_link(seed: &str) {
    let query = form_urlencoded::Serializer::new(String::new()).append_pair("game", seed).finish();
    copy(&format!("{}?{query}", address()));
}

/// The page's address, with no query and no `#`.
pub fn address() -> String {
    STATE.with_borrow(|state| text(&state.start, "address"))
}

/// Plays the sound of `event`. The page gets its WAV file only the first time.
pub fn play(event: Event) {
    let is_new = STATE.with_borrow_mut(|state| state.sounds.insert(event));
    let file = if is_new { sound::wave(event) } else { Vec::new() };
    page::post_with(&json!({"kind": "sound", "name": (event as u32).to_string()}), &file);
}

/// A gamepad's left stick, and the buttons that are down, a bit for each in the standard layout.
pub fn gamepad() -> (Point, u32) {
    let stick = Point::new(page::page_gamepad_axis(0), page::page_gamepad_axis(1));
    (stick, page::page_gamepad_buttons())
}

/// Whether the system asks for reduced motion.
pub fn reduces_motion() -> bool {
    STATE.with_borrow(|state| state.start["reducesMotion"] == true)
}

/// The game's save, or `None` if there is none.
pub fn load() -> std::io::Result<Option<Vec<u8>>> {
    Ok(STATE.with_borrow(|state| state.start["save"].as_str().map(Into::into)))
}

/// Stores the game's save. If the browser refuses, the page reports that through [`poll`].
pub fn store(text: &str) -> std::io::Result<()> {
    page::post(&json!({"kind": "store", "text": text}));
    Ok(())
}

/// Moves a damaged save to a new, timestamped storage key, and returns that key.
pub fn set_aside() -> std::io::Result<String> {
    let name = format!("cavelight.damaged-{}", (macroquad::miniquad::date::now() * 1000.0) as u64);
    STATE.with_borrow_mut(|state| state.start["save"] = Value::Null);
    page::post(&json!({"kind": "aside", "name": name}));
    Ok(name)
}

/// The clipboard's text will arrive through [`poll`].
pub fn request_paste() {
    page::post(&json!({"kind": "paste"}));
}

/// Opens the file picker. The file will arrive through [`poll`].
pub fn request_file() {
    page::post(&json!({"kind": "pick"}));
}

/// Offers a download. Returns its name.
pub fn save(stem: &str, extension: &str, bytes: &[u8]) -> std::io::Result<String> {
    let name = format!("{stem}.{extension}");
    page::post_with(&json!({"kind": "save", "name": name}), bytes);
    Ok(name)
}

/// A page cannot see what has been downloaded.
pub fn is_saved(_name: &str) -> bool {
    false
}

/// The new text of a field. The page lays a real input over each, for phone keyboards and IMEs.
pub fn take_typed(id: &str) -> Option<String> {
    STATE.with_borrow_mut(|state| state.typed.remove(id))
}

/// Whether Enter has been pressed in a field.
pub fn take_entered(id: &str) -> bool {
    STATE.with_borrow_mut(|state| state.entered.take_if(|name| name == id).is_some())
}

/// Whether one of the page's inputs has the focus.
pub fn is_typing() -> bool {
    STATE.with_borrow(|state| state.is_typing)
}

/// Sets the address from its `?` on, in the history's present entry or in a new one.
pub fn set_address(address: &str, is_new_entry: bool) {
    let kind = if is_new_entry { "push" } else { "replace" };
    page::post(&json!({"kind": kind, "text": address}));
}

/// A control as the page reads it, with its box in CSS pixels.
fn describe(control: &Control) -> Value {
    const ROUNDING_SLACK: f32 = 0.5;
    let Control { id, rect, clip, value, field_label, gesture, has_focus } = control;
    let sides = [rect.left(), rect.top(), rect.width(), rect.height()];
    json!({
        "id": id,
        "box": sides.map(|side| side * crate::ui::zoom()),
        "visible": clip.expand(ROUNDING_SLACK).contains_rect(*rect),
        "value": value,
        "label": field_label,
        "gesture": gesture,
        "focused": has_focus,
    })
}

/// Tells the page where to lay HTML inputs over the text fields, and which buttons need the user's
/// gesture. If it has asked, as the browser tests do, this also sends it every control (a widget's id,
/// box and value).
pub fn end_frame(controls: &[Control], language: Language) {
    let concerns_page =
        |control: &&Control| control.field_label.is_some() || control.gesture.is_some();
    let fields: Vec<_> = controls.iter().filter(concerns_page).map(describe).collect();

    let fields = json!({"kind": "fields", "controls": fields, "text": language.tag()});
    STATE.with_borrow_mut(|state| {
        if fields != state.fields {
            page::post(&fields);
            state.fields = fields;
        }
        if std::mem::take(&mut state.inspecting) {
            let controls: Vec<_> = controls.iter().map(describe).collect();
            page::post(&json!({"kind": "inspected", "controls": controls}));
        }
    });
}
