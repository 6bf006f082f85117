//! From what users hand us to plain data: assignments, submissions, downloads and sheets.

pub mod assignment;
pub mod gradebook;
mod links;
pub mod lms;
pub mod overrides;
pub mod package;
mod sheet;
pub mod submission;
