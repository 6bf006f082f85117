//! What a rule reports.

use serde::{Deserialize, Serialize};

use crate::common::digest::Digest;
use crate::common::points::{Points, exact};

#[derive(Serialize, Deserialize, Clone, Debug)]
pub struct Finding {
    pub rule: String,
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// A person should look; nothing is deducted until they accept it.
    pub review: bool,
    pub message: String,
    /// The start of that line, as the student wrote it. Empty when no line is at fault.
    pub source: String,
    /// `None` where no rubric line asked for it.
    pub charge: Option<Charge>,
}

/// What a broken rule costs, and where.
#[derive(Serialize, Deserialize, Clone, Debug)]
pub struct Charge {
    pub line: String,
    /// Which of that line's rules it is. A line may have one rule twice, with other settings.
    pub rule: usize,
    #[serde(with = "exact")]
    pub penalty: Points,
}

impl Finding {
    pub fn penalty(&self) -> Points {
        self.charge.as_ref().map_or(Points::ZERO, |it| it.penalty)
    }

    /// A name for each, which stays when lines move or a message is reworded.
    pub fn keys(findings: &[Self]) -> Vec<String> {
        let mut keys: Vec<String> = Vec::new();
        for Self { rule, file, source, .. } in findings {
            let place = Digest::default().with(file).with(source.trim()).hex();
            let stem = format!("{rule}:{}:", &place[..8]);
            let earlier = keys.iter().filter(|it| it.starts_with(&stem)).count();
            keys.push(format!("{stem}{earlier}"));
        }
        keys
    }

    /// A mend may change the very line of a finding. Where a rule finds as many things in a file
    /// as it did `before`, they are the same ones.
    pub fn keys_after_a_mend(findings: &[Self], before: &[Self]) -> Vec<String> {
        let (own, earlier) = (Self::keys(findings), Self::keys(before));
        let key = |(index, finding): (usize, &Self)| {
            let alike = |all: &[Self]| {
                let is_alike =
                    |it: &usize| (&all[*it].rule, &all[*it].file) == (&finding.rule, &finding.file);
                Vec::from_iter((0..all.len()).filter(is_alike))
            };
            let (now, then) = (alike(findings), alike(before));
            let is_new = now.len() == then.len() && !earlier.contains(&own[index]);
            let same = now.iter().zip(&then).find(|it| is_new && *it.0 == index);
            same.map(|it| &earlier[*it.1])
                .filter(|it| !own.contains(it))
                .unwrap_or(&own[index])
                .clone()
        };
        findings.iter().enumerate().map(key).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(rule: &str, source: &str) -> Finding {
        let (rule, source, file, message) =
            (rule.into(), source.into(), "a.py".into(), String::new());
        Finding { rule, file, line: 1, review: false, message, source, charge: None }
    }

    #[test]
    fn a_finding_whose_line_is_mended_keeps_its_key_and_a_further_one_gets_its_own() {
        let before = [found("header", "x = 1"), found("names", "x = 1")];
        let after =
            [found("header", "import sys"), found("names", "y = 0"), found("names", "x = 1")];
        let (old, new) = (Finding::keys(&before), Finding::keys_after_a_mend(&after, &before));
        assert_eq!([&new[0], &new[2]], [&old[0], &old[1]]);
        assert!(!old.contains(&new[1]));
    }
}
