//! Two-state cellular automata on a bounded grid: rules, boards, and the bit-sliced kernel that
//! steps them. Caves and Life both run on it.

mod board;
mod kernel;
mod lanes;
mod logic;
mod noise;
mod rule;
#[cfg(test)]
mod tests;

pub use board::{Board, Edges};
pub(crate) use lanes::Lanes;
pub(crate) use logic::{Conway, Logic, Row, Table};
pub(crate) use rule::name_key;
pub use rule::{Rule, RuleError};
