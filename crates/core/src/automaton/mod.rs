//! Two-state cellular automata on a bounded grid.

mod board;
mod kernel;
mod lanes;
mod logic;
mod noise;
mod rule;
#[cfg(test)]
mod tests;

pub use board::{Board, Edges};
pub use lanes::simd_level;
pub use rule::{Rule, RuleError};
