//! In C and C++ the calls go at the end of the main file, where they see all that it declares.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::{OwnNames, WithCalls, statements};
use crate::common::files;
use crate::model::language::Kind;
use crate::model::source::{Source, outline, scan};

/// With a number, the name of a call's function and of the file that it seems to be in.
const MARK: &str = "difftester_call_";

/// C would otherwise build a call to a function that is not there, or that does not fit.
const C_ERRORS: &str = "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n\
    #pragma GCC diagnostic error \"-Wint-conversion\"\n";

/// A header is included only for a call that has one of these words, since its other names
/// may be the student's own.
const HEADERS: [(&str, &str); 17] = [
    ("stdio.h", "printf puts putchar fprintf snprintf fopen scanf NULL"),
    ("stdlib.h", "malloc calloc realloc free exit rand atoi"),
    ("string.h", "strlen strcmp strcpy strcat strdup memcpy memcmp memset"),
    ("stdbool.h", "bool true false"),
    ("math.h", "fabs sqrt pow"),
    ("limits.h", "INT_MAX INT_MIN"),
    ("assert.h", "assert"),
    ("iostream", "cout cin cerr endl boolalpha"),
    ("iomanip", "setprecision setw setfill"),
    ("string", "string to_string"),
    ("vector", "vector"),
    ("map", "map"),
    ("set", "set"),
    ("sstream", "stringstream istringstream ostringstream"),
    ("algorithm", "sort"),
    ("memory", "unique_ptr shared_ptr make_unique make_shared"),
    ("stdexcept", "exception runtime_error invalid_argument out_of_range logic_error"),
];

pub fn with_calls(source: &Source, calls: &[&str], own_names: &OwnNames) -> WithCalls {
    let (is_cpp, all) = (source.language.kind == Kind::Cpp, calls.join("\n"));
    let mut text = source.text(&source.main) + "\n\n#undef main\n#line 1 \"difftester_calls\"\n";
    let own = outline::defined_in_c(&source.all_text());
    let words: BTreeSet<&str> = scan::tokens(&all).filter(|it| !own.contains(*it)).collect();
    let has_bool = is_cpp || text.contains("bool;");
    let needed = HEADERS.iter().filter(|(name, signs)| {
        (is_cpp || name.ends_with(".h"))
            && !(has_bool && *name == "stdbool.h")
            && signs.split(' ').any(|it| words.contains(it))
    });
    let includes: String = needed.map(|(name, _)| format!("#include <{name}>\n")).collect();
    // A C program without `<stdio.h>` may have a `remove` of its own. The header's gets another name.
    let shielded = Vec::from_iter(own.iter().filter(|name| !is_cpp && *name != "main"));
    let shield = |name: &&String| {
        format!(
            "#pragma push_macro(\"{name}\")\n#undef {name}\n#define {name} difftester_library_{name}\n"
        )
    };
    text.extend(shielded.iter().map(shield));
    text += &includes;
    text.extend(shielded.iter().map(|name| format!("#pragma pop_macro(\"{name}\")\n")));
    if !calls.is_empty() {
        let up = "../".repeat(source.main.matches('/').count());
        text.extend(unseen_headers(source).map(|name| format!("#include \"{up}{name}\"\n")));
    }
    // Standard names are within reach with or without `std::`, behind the student's own.
    let opening = if is_cpp { "using namespace std;" } else { "" };
    text += if is_cpp { "namespace std {}\n" } else { C_ERRORS };
    let linkage = if is_cpp { "extern \"C\" " } else { "" };
    let _ = writeln!(text, "{linkage}void difftester_note_return(void);");
    let mut choice = String::new();
    for (index, call) in calls.iter().enumerate() {
        let (name, call) = (format!("{MARK}{index}"), statements(call));
        let call = if is_cpp { own_names.confined_in_cpp(&call) } else { call };
        let _ = writeln!(
            text,
            "#line 1 \"{name}\"\nvoid {name}(void); void {name}(void) {{ {opening} {call} }}"
        );
        let _ = write!(choice, "case {index}: {name}(); break; ");
    }
    // Some programs begin with `#define int long long`.
    let _ = writeln!(
        text,
        "#undef int\n#line 1 \"difftester_calls\"\nint main(int difftester_count, char **difftester_words) {{ \
         int difftester_call = 0; const char *difftester_digit = difftester_words[difftester_count - 1]; \
         while (*difftester_digit) {{ difftester_call = difftester_call * 10 + (*difftester_digit++ - '0'); }} \
         switch (difftester_call) {{ {choice}default: break; }} difftester_note_return(); return 0; }}"
    );
    let mut source = source.clone();
    source.files.insert(source.main.clone(), text.into_bytes());
    let flags = &mut source.language.config.flags;
    flags.extend(["-Dmain=difftester_main", "-Wno-error=return-type"].map(String::from));
    // The compiler would otherwise work out `abs(-4)` itself, whatever the student's `abs` does.
    flags.extend(own_names.required().map(|name| format!("-fno-builtin-{name}")));
    // So that a function which is missing is missed only by the calls that reach it.
    if cfg!(target_os = "linux") {
        flags.extend(["-ffunction-sections", "-Wl,--gc-sections"].map(String::from));
    }
    WithCalls { source, blame: Box::new(blame) }
}

/// Those of the program that neither its main file nor another header includes.
fn unseen_headers(source: &Source) -> impl Iterator<Item = &String> {
    let is_header = |name: &&String| files::extension(name).starts_with('h');
    let users = source.files.keys().filter(is_header).chain([&source.main]);
    let users: String = users.map(|name| source.text(name) + "\n").collect();
    let included = scan::references(source.language.kind, &users);
    let headers = source.files.keys().filter(is_header);
    headers.filter(move |name| !included.contains(&files::stem(name).to_lowercase()))
}

fn blame(said: &str) -> BTreeMap<usize, String> {
    let number = |line: &str| {
        let digits = line.split_once(MARK)?.1.split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse::<usize>().ok()
    };
    let (mut blamed, mut current) = (BTreeMap::new(), None);
    for line in said.lines().filter(|it| !it.starts_with(' ')) {
        // The GNU linker names the function on a line of its own.
        let is_heading =
            line.to_lowercase().contains("in function") || line.contains("required from");
        let is_linking = line.contains("undefined reference");
        let own = number(line);
        if is_heading {
            current = own;
        }
        if let Some(index) = own.or(current).filter(|_| is_linking || line.contains("error: ")) {
            blamed.entry(index).or_insert(line.into());
        }
    }
    blamed
}

/// Under another name, `main` is no longer excused its `return`.
pub fn without_our_main(warnings: &str) -> String {
    let mut is_in_main = false;
    let is_kept = |line: &&str| {
        if line.contains(": In ") {
            is_in_main = line.contains("difftester_main");
        }
        !(is_in_main && line.contains("return-type"))
    };
    warnings.split_inclusive('\n').filter(is_kept).collect()
}

pub fn lacks_main(said: &str) -> bool {
    [
        "reference to `main'",
        "reference to 'main'",
        "\"_main\"",
        "`WinMain",
        "undefined symbol: main",
    ]
    .iter()
    .any(|it| said.contains(it))
}
