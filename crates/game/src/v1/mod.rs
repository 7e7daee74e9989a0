//! The rules of release 0.1, frozen. Its recorded runs store only actions, so these rules are the only
//! way to tell how one ended. They use none of today's, and no result of theirs may change.
//!
//! A run's text is `cavelight-run-1 SEED STEPS`, and then a word for each action: `STEP,w,X,Y` for a
//! walk, `STEP,t,X,Y` for a throw and `STEP,l` for the lantern.

mod action;
mod body;
mod dragon;
mod floor;
mod game;
mod guard;
mod layout;
mod moss;
mod record;
mod thief;

use action::Action;
use dragon::Dragon;
use floor::Floor;
use game::{Game, Phase};
use guard::Guard;
use layout::FLOORS;
use moss::Moss;
pub use record::{OldEnding, OldRecord};
use thief::Thief;

/// The length of one step, in seconds.
const TICK: f64 = 1.0 / 120.0;
/// Who sees whom is worked out once in this many steps.
const SENSE_STEPS: u64 = 8;
/// The same interval in seconds.
const SENSE_TIME: f64 = SENSE_STEPS as f64 * TICK;
