//! The stages, chained for each thing that a user does.

pub mod authoring;
pub mod class;
pub mod explore;
pub mod grader;
pub mod pasted;
pub mod reference;
pub mod review;
mod stand_in;
pub mod trial;
