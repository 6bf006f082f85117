//! The `constants` of `problem.yaml`, which other files use as `{{name}}`.

use yaml_rust2::Yaml;

use super::{ProblemError, scalar};

/// Each tag, such as `{{name}}` or `{{name.tex}}`, with its value.
#[derive(Clone, Default)]
pub struct Constants(Vec<(String, String)>);

impl Constants {
    /// A constant is a scalar, or a map of its `value` and other forms of it.
    pub(super) fn of(problem: &Yaml) -> Result<Self, ProblemError> {
        let mut tags = Vec::new();
        for (name, constant) in problem["constants"].as_hash().into_iter().flatten() {
            let name = scalar(name).unwrap_or_default();
            let value = scalar(constant).or_else(|| scalar(&constant["value"]));
            let value = value.ok_or_else(|| {
                ProblemError::Invalid(format!("the constant `{name}` has no `value`"))
            })?;
            tags.push((tag(&name), value.clone()));
            tags.push((tag(&format!("{name}.value")), value));
            for (variant, form) in constant.as_hash().into_iter().flatten() {
                if let Some((variant, form)) = scalar(variant).zip(scalar(form)) {
                    tags.push((tag(&format!("{name}.{variant}")), form));
                }
            }
        }
        Ok(Self(tags))
    }

    pub fn first_used_in(&self, text: &str) -> Option<&str> {
        self.0.iter().map(|(tag, _)| tag.as_str()).find(|tag| text.contains(tag))
    }

    /// A tag that names no constant stays as it is.
    pub fn fill_in(&self, text: String) -> String {
        self.0.iter().fold(text, |text, (tag, value)| text.replace(tag, value))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn tag(name: &str) -> String {
    ["{{", name, "}}"].concat()
}
