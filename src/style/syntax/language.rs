//! The languages that the rules know, and their parsers.

use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tree_sitter::{ParseOptions, Parser, Tree};

/// Recovering from errors can take minutes on a file of noise. A real program takes milliseconds.
const PARSE_TIME_LIMIT: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Python,
    Java,
}

impl Language {
    /// A `.h` file could be C or C++: `header` says which to take.
    pub fn of(file_name: &str, header: Self) -> Option<Self> {
        let (_, extension) = file_name.rsplit_once('.')?;
        match extension.to_ascii_lowercase().as_str() {
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" | "c++" | "hpp" | "hh" | "hxx" => Some(Self::Cpp),
            "h" => Some(header),
            "py" | "pyw" => Some(Self::Python),
            "java" => Some(Self::Java),
            _ => None,
        }
    }

    pub fn is_c_family(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether files of the two languages can belong to one program.
    pub fn links_with(self, other: Self) -> bool {
        self == other || (self.is_c_family() && other.is_c_family())
    }

    pub fn grammar(self) -> &'static tree_sitter::Language {
        static GRAMMARS: LazyLock<[tree_sitter::Language; 4]> = LazyLock::new(|| {
            [
                tree_sitter_c::LANGUAGE.into(),
                tree_sitter_cpp::LANGUAGE.into(),
                tree_sitter_python::LANGUAGE.into(),
                tree_sitter_java::LANGUAGE.into(),
            ]
        });
        &GRAMMARS[self as usize]
    }

    /// The tree may hold errors. `None` means that parsing was given up.
    pub fn parse(self, text: &str) -> Option<Tree> {
        let mut parser = Parser::new();
        parser.set_language(self.grammar()).ok()?;
        let started = Instant::now();
        let mut stop_when_late = |_: &_| {
            if started.elapsed() > PARSE_TIME_LIMIT {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        parser.parse_with_options(
            &mut |offset, _| text.as_bytes().get(offset..).unwrap_or_default(),
            None,
            Some(ParseOptions::new().progress_callback(&mut stop_when_late)),
        )
    }
}
