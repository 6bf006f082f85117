//! The `[[rubric.part]]` and `[region.NAME]` tables.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::Rules;
use super::rubric::{CaseNames, RubricLine};
use crate::common::one_or_several::one_or_several;
use crate::common::pattern::Pattern;
use crate::common::text::listed;

pub type Regions = BTreeMap<String, Region>;

/// Some of the expected lines.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Region {
    #[serde(deserialize_with = "one_or_several")]
    pub like: Vec<Pattern>,
    /// All that comes before the first prompt.
    pub opening: bool,
}

impl Region {
    pub fn has(&self, line: &str) -> bool {
        let spellings = [line.trim(), line.trim_end(), line];
        self.like.iter().any(|pattern| spellings.iter().any(|it| pattern.matches(it)))
    }

    fn describe(&self) -> String {
        let opening = self.opening.then(|| "all before the first prompt".into());
        let patterns = self.like.iter().map(|it| format!("`{it}`"));
        opening.into_iter().chain(patterns).collect::<Vec<String>>().join(" or ")
    }
}

/// One behaviour, which is earned whole or not at all.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub weight: u16,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub check: Check,
    pub cases: Option<Vec<CaseNames>>,
    pub compare: Option<Rules>,
    #[serde(default)]
    pub region: Names,
    /// Regions of prompts. Only the replies to them are looked at.
    #[serde(default)]
    pub after: Names,
    /// No stray line may stand beside the region.
    #[serde(default)]
    pub alone: bool,
    /// An indent that all lines share is forgiven.
    #[serde(default)]
    pub ignore_margin: bool,
    /// Regions, one of which the program must show to be granted the part unseen.
    #[serde(default)]
    pub excused_by: Names,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Check {
    #[default]
    Text,
    Spacing,
    Numbers,
    Shown,
    Course,
    Alike,
}

/// One name of a region, or a list of them.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Names(#[serde(deserialize_with = "one_or_several")] pub Vec<String>);

impl Names {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// To follow "the" in a sentence.
    pub fn in_words(&self) -> String {
        if self.is_empty() { "output".into() } else { listed(&self.0).replace(['-', '_'], " ") }
    }
}

impl RubricLine {
    /// A line of text for each part, with its worth.
    pub fn describe_parts(&self, regions: &Regions) -> Vec<String> {
        let whole = self.part.iter().map(|part| usize::from(part.weight)).sum();
        let describe = |part: &Part| {
            let mut said =
                vec![format!("{}: {}", self.points.share(part.weight.into(), whole), part.title())];
            // An instructor's own description stands in for the details.
            if part.description.is_empty() {
                said.extend(part.details(regions));
            }
            said.join(" ")
        };
        self.part.iter().map(describe).collect()
    }
}

impl Part {
    pub fn is_on_whole_cases(&self) -> bool {
        self.check == Check::Text && self.region.is_empty() && self.after.is_empty()
    }

    /// Its description, or else a sentence on what it checks.
    pub fn title(&self) -> String {
        if !self.description.is_empty() {
            return self.description.clone();
        }
        let after = match self.after.is_empty() {
            true => String::new(),
            false => format!(" after the {}", self.after.in_words()),
        };
        let what = format!("the {}{after}", self.region.in_words());
        match self.check {
            Check::Text if self.alone => format!("The text of {what}, and no other beside it."),
            Check::Text => format!("The text of {what}."),
            Check::Spacing => format!("No stray white space or lines in {what}."),
            Check::Numbers => format!("The numbers in {what}, among any words."),
            Check::Shown => format!("Showing {what} when it is due, and only then."),
            Check::Course => format!("Asking the right thing{after}, or ending."),
            Check::Alike => format!("Where cases expect the same of {what}, they get the same."),
        }
    }

    fn details(&self, regions: &Regions) -> Vec<String> {
        let names = self.region.0.iter().chain(&self.after.0);
        let lines =
            names.filter_map(|name| Some(format!("{name}: {}", regions.get(name)?.describe())));
        let mut said =
            Vec::from_iter(lines.reduce(|a, b| format!("{a}; {b}")).map(|it| format!("({it})")));
        said.extend(self.cases.iter().map(|names| {
            let names: Vec<&str> = names.iter().map(|it| it.written.as_str()).collect();
            format!("Cases: {}.", names.join(", "))
        }));
        said.extend(
            self.ignore_margin.then(|| "An indent that all lines share is ignored.".into()),
        );
        said.extend(self.compare.iter().flat_map(Rules::describe));
        said
    }

    pub fn covers(&self, case: &str) -> bool {
        self.cases.as_ref().is_none_or(|names| names.iter().any(|name| name.include(case)))
    }

    pub fn region_names(&self) -> impl Iterator<Item = &String> {
        self.region.0.iter().chain(&self.after.0).chain(&self.excused_by.0)
    }
}
