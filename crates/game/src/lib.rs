//! The rules of Dragon's Cave, Cavelight's stealth game, and a bot that plays it. The player is a
//! thief who collects gems and avoids guards on five floors (levels) of generated cave.
//!
//! A [`Game`] takes a seed and [`Action`]s, and moves on one fixed step at a time. It has no window,
//! clock or files. Angles and lengths come only from the core's `Point`, so a [`Record`] replays
//! the same on every platform.
//!
//! ```
//! use cavelight_game::{Action, Game};
//!
//! let mut game = Game::new(2);
//! game.apply(Action::Walk(0, -100));
//! while game.seconds() < 4.0 {
//!     game.tick();
//! }
//! assert_eq!(game.record.replay().digest(), game.digest());
//! ```

mod action;
mod body;
mod bot;
mod digest;
mod dragon;
mod floor;
mod game;
mod guard;
mod layout;
mod moss;
mod record;
mod senses;
#[cfg(test)]
mod tests;
mod thief;

pub use action::{Action, Event};
pub use bot::{Bot, Style};
pub use dragon::Dragon;
pub use floor::{Floor, GEMS_NEEDED, Gem};
pub use game::{ARRIVAL_TIME, CAUGHT_TIME, Flight, Game, LIVES, Phase};
pub use guard::{Burning, Guard, Mood};
pub use layout::FLOORS;
pub use moss::Moss;
pub use record::Record;
pub use thief::Thief;

/// The length of one step of the game, in seconds.
pub const TICK: f64 = 1.0 / 120.0;
/// Who sees whom is worked out once in this many steps.
const SENSE_STEPS: u64 = 8;
/// The same interval in seconds.
const SENSE_TIME: f64 = SENSE_STEPS as f64 * TICK;
