//! An array or an object that is printed by mistake shows its address, which is different in each
//! run. Its digits must not pass for answers, so it is judged as a word.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::model::assignment::PreparedCase;

/// As Python, C and C++ print one, and then as Java prints an object that has no `toString`.
static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\b0x[0-9a-fA-F]{6,16}\b|\b(;?@)[0-9a-f]{5,8}\b").expect("it is fixed")
});

/// The output is left as it is where such text may be what the assignment asks for.
pub fn masked(output: String, case: &PreparedCase) -> String {
    let expected = &case.expected.output.text;
    let may_show_one = |sign: &&str| {
        output.contains(sign)
            && !expected.contains(sign)
            && !case.case.stimulus.input.contains(sign)
    };
    let signs: Vec<&str> = ["0x", "@"].into_iter().filter(may_show_one).collect();
    if signs.is_empty() || !case.expected.is_known {
        return output;
    }
    let replacement = |found: &Captures| {
        if signs.iter().any(|sign| found[0].contains(sign)) {
            format!("{}(address)", found.get(1).map_or("", |sign| sign.as_str()))
        } else {
            found[0].to_owned()
        }
    };
    ADDRESS.replace_all(&output, replacement).into_owned()
}
