//! A style rule as an instructor writes it in `assignment.toml`.

use serde::Deserialize;
use toml::Spanned;

use crate::common::one_or_several::one_or_several;
use crate::common::pattern::Pattern;
use crate::common::points::Points;

/// The parameters of all rules lie side by side: with a tagged enum, a TOML error loses its line.
#[derive(Deserialize, Clone, Debug)]
#[serde(deny_unknown_fields)]
pub struct StyleRule {
    /// The span lets an unknown id be reported with its line.
    pub rule: Spanned<String>,
    #[serde(default)]
    pub penalty: Points,
    #[serde(default)]
    pub review: bool,
    #[serde(default, deserialize_with = "one_or_several")]
    pub source: Vec<Pattern>,
    #[serde(default, deserialize_with = "one_or_several")]
    pub archive: Vec<Pattern>,
    pub allow: Option<Vec<String>>,
    pub markers: Option<Vec<String>>,
    pub mentions: Option<Vec<String>>,
    pub constructs: Option<Vec<String>>,
    pub text: Option<String>,
    pub exempt_main: Option<bool>,
    pub inside: Option<bool>,
    pub between_functions: Option<usize>,
    pub max: Option<usize>,
    pub min: Option<usize>,
}

impl StyleRule {
    pub fn id(&self) -> &str {
        self.rule.get_ref()
    }

    pub fn given_parameters(&self) -> Vec<&'static str> {
        let all = [
            ("source", !self.source.is_empty()),
            ("archive", !self.archive.is_empty()),
            ("allow", self.allow.is_some()),
            ("markers", self.markers.is_some()),
            ("mentions", self.mentions.is_some()),
            ("constructs", self.constructs.is_some()),
            ("text", self.text.is_some()),
            ("exempt_main", self.exempt_main.is_some()),
            ("inside", self.inside.is_some()),
            ("between_functions", self.between_functions.is_some()),
            ("max", self.max.is_some()),
            ("min", self.min.is_some()),
        ];
        all.into_iter().filter_map(|(key, given)| given.then_some(key)).collect()
    }
}
