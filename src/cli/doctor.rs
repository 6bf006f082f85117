use super::{Exit, cache, output};
use crate::error::Result;
use crate::process::sandbox_layers;
use crate::report::terminal::{BAD, BOLD, GOOD, WARNING};
use crate::submission::Kind;
use crate::submission::toolchain::{self, Tool};

const LANGUAGES: [(&str, Kind); 5] = [
    ("C", Kind::C),
    ("C++", Kind::Cpp),
    ("Python", Kind::Python),
    ("Java", Kind::Java),
    ("Rust", Kind::Rust),
];

pub fn run() -> Result<Exit> {
    let mut page = output::page();
    page.prose(BOLD, 0, "Languages (you need only those that you use)");
    for (name, kind) in LANGUAGES {
        let found = Tool::for_language(kind).ok().and_then(|tool| {
            let version = toolchain::ask(
                &tool.path,
                &[if kind == Kind::Java { "-version" } else { "--version" }],
            )?;
            Some(format!("{}, at {}", version.lines().next()?, tool.path.display()))
        });
        let (programs, cure) = toolchain::requirement(kind);
        match found {
            Some(found) => page.entry(GOOD, &format!("✓ {name}"), 10, &found),
            None => page.entry(
                BAD,
                &format!("✗ {name}"),
                10,
                &format!("`{}` was not found: {cure}", programs[0]),
            ),
        }
    }
    page.blank();
    page.prose(BOLD, 0, "Sandbox (for `grade` and `check --sandbox`)");
    for layer in sandbox_layers() {
        match &layer.missing {
            None => page.entry(GOOD, "✓", 2, layer.name),
            Some(why) => page.entry(if layer.required { BAD } else { WARNING }, "✗", 2, why),
        }
    }
    page.blank();
    page.prose(BOLD, 0, "Cache");
    page.plain(2, &cache::state());
    output::print(&page.finish()).map(|()| Exit::Success)
}
