//! The stages, chained for each thing that a user does.

#[cfg(not(target_family = "wasm"))]
pub mod alike;
#[cfg(not(target_family = "wasm"))]
pub mod authoring;
#[cfg(not(target_family = "wasm"))]
pub mod class;
pub mod explore;
pub mod grader;
mod own_trials;
pub mod pasted;
pub mod reference;
#[cfg(not(target_family = "wasm"))]
pub mod review;
pub mod show;
mod stand_in;
#[cfg(not(target_family = "wasm"))]
pub mod time_limit;
#[cfg(not(target_family = "wasm"))]
pub mod trial;
