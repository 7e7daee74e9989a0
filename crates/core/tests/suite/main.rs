//! The core through its public API. One binary, so that it links once.

mod allocation;
mod cave;
mod cave_guarantees;
mod circle;
mod dice;
mod endless;
mod grid;
mod library;
mod life;
mod life_cases;
mod limits;
mod noise;
mod outlines;
mod pattern_files;
mod pictures;
mod rays;
mod regions;
mod scatter;
mod shadowcast;
mod sight;
mod sight_cases;
mod sight_edits;
mod sight_oracle;
mod tiles;
mod universe;
mod walker;
