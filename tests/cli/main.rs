//! End-to-end tests: each drives the real binary.

mod marking;
mod support;
