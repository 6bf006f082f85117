//! For the instructor who makes an assignment: starting it, testing it and packing it.

pub mod audit;
pub mod bundle;
pub mod gradescope;
pub mod mutation;
pub mod recording;
pub mod scaffold;
