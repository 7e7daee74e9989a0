//! The rules of Dragon's Cave, Cavelight's stealth game, and bots that play it. The player is a thief
//! who takes gems and avoids guards on five floors (levels) of generated cave, and then robs a dragon.
//!
//! A [`Game`] takes a seed and [`Action`]s, and moves on one fixed step at a time. It has no window,
//! clock or files. Angles and lengths come only from the core's `Point`, so a [`Record`] replays
//! the same on every platform.
//!
//! ```
//! use cavelight_game::{Action, Game, Record};
//!
//! let mut game = Game::new(Record::new("2"));
//! game.apply(Action::walk((0.0, -1.0).into()));
//! while game.seconds() < 4.0 {
//!     game.tick();
//! }
//! assert_eq!(game.record.replay().digest(), game.digest());
//! ```

mod action;
mod bot;
mod digest;
mod dragon;
mod event;
mod floor;
mod game;
mod guard;
mod record;
mod replay;
mod route;
mod score;
#[cfg(test)]
mod tests;
mod thief;
mod tool;
mod v1;

pub use action::Action;
pub use bot::{Bot, Report, Style};
pub use dragon::{Dragon, Temper};
pub use event::{Event, Happening};
pub use floor::{
    Brazier, Cart, Crystal, Door, Fire, Flame, Floor, Furnace, Goal, Loot, LootKind, Moss, Theme,
};
pub use game::{ARRIVAL_TIME, CAUGHT_TIME, Flight, Game, LIVES, Phase, Task};
pub use guard::{Guard, Mood};
pub use record::{MAX_STEPS, Record, RecordError, Recording};
pub use replay::Replay;
pub use score::Tally;
pub use thief::{Cover, Thief};
pub use tool::{Tool, Tools};
pub use v1::{OldEnding, OldRecord};

/// The length of one step of the game, in seconds.
pub const TICK: f64 = 1.0 / 120.0;
/// Who sees whom is worked out once in this many steps.
const SENSE_STEPS: u64 = 12;
/// The same interval in seconds.
const SENSE_TIME: f64 = SENSE_STEPS as f64 * TICK;

/// Why the core's calls on a floor cannot fail.
const IN_RANGE: &str = "a floor is small, and its numbers are in range";
