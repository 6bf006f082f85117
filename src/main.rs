//! An autograder and diff tester for first programming courses. See `docs/architecture.md`.
//!
//! ```text
//! load ─▶ run ─▶ judge ─▶ decide ─▶ report
//! ```
//!
//! `model` is the plain data between those stages, and `workflow` chains them for `cli`.
//! Built for WebAssembly, `page` takes the place of `cli`.

// That build checks one program at a time, so it leaves much unused.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod alike;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod common;
mod decide;
mod judge;
mod load;
mod model;
#[cfg(target_family = "wasm")]
mod page;
#[path = "../reference/mod.rs"]
mod reference;
mod report;
mod run;
#[cfg(test)]
#[path = "../tests/shared/mod.rs"]
#[expect(dead_code, reason = "the end-to-end tests use the rest")]
mod shared;
mod system;
mod workflow;

fn main() -> std::process::ExitCode {
    #[cfg(target_family = "wasm")]
    return page::main();
    #[cfg(not(target_family = "wasm"))]
    cli::main()
}
