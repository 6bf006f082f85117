//! End-to-end tests: each drives the real binary.

mod assignments;
mod authoring;
#[cfg(unix)]
mod browser;
mod caching;
mod calls;
#[cfg(unix)]
mod chromium;
mod class;
mod decisions;
mod dialogues;
mod examples;
mod explore;
mod fair;
#[cfg(target_os = "linux")]
mod gradescope;
mod habits;
mod hand_back;
mod handed_in;
mod hints;
mod independence;
mod kattis;
mod lasting;
mod late;
mod leaks;
mod lms;
mod machine;
mod manual;
mod memory;
mod own_functions;
mod parts;
mod pasted;
mod provided;
mod references;
mod released;
mod reports;
#[cfg(unix)]
mod review_pages;
mod review_server;
mod rubrics;
mod running;
#[cfg(target_os = "linux")]
mod sandbox;
mod seeds;
mod served;
#[path = "../shared/mod.rs"]
mod shared;
#[cfg(target_os = "linux")]
mod shortcuts;
mod similar;
mod submissions;
mod support;
mod trial;
mod true_pages;
#[cfg(unix)]
mod web;
mod web_export;
#[cfg(unix)]
mod web_space;
#[cfg(unix)]
mod web_work;
mod written;
