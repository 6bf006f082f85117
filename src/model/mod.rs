//! The plain data that passes between the stages.

pub mod assignment;
pub mod calendar;
pub mod checker;
pub mod class;
pub mod decision;
pub mod evaluation;
pub mod language;
pub mod late;
pub mod observation;
pub mod sheet;
pub mod source;
pub mod transcript;
