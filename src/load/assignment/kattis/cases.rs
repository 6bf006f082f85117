//! Each test case's own settings, and those that it inherits from its groups.

use std::collections::BTreeMap;

use toml::Table;
use yaml_rust2::Yaml;

use super::{Problem, words};
use crate::common::error::{Result, Within};
use crate::common::files::natural_order;
use crate::load::assignment::Folder;

pub const GROUP_FILES: [&str; 2] = ["test_group.yaml", "testdata.yaml"];

/// `sample/1`, `secret/large/2`
pub fn names(folder: &Folder) -> Vec<String> {
    let names = folder.names.iter().filter_map(|it| it.strip_prefix("data/")?.strip_suffix(".in"));
    let is_case = |it: &&str| {
        (it.starts_with("sample/") || it.starts_with("secret/")) && !it.contains(".files/")
    };
    let mut names: Vec<String> = names.filter(is_case).map(Into::into).collect();
    names.sort_by(|a, b| natural_order(a, b));
    names
}

pub fn tables(folder: &mut Folder, problem: &Problem) -> Result<Vec<Table>> {
    let (mut read, mut tables) = (BTreeMap::new(), Vec::new());
    for name in names(folder) {
        let path = format!("data/{name}");
        let groups = path.rmatch_indices('/').map(|(at, _)| &path[..at]);
        let groups = groups.flat_map(|group| GROUP_FILES.map(|file| format!("{group}/{file}")));
        let nearest_first: Vec<String> =
            [format!("{path}.yaml")].into_iter().chain(groups).collect();
        for file in &nearest_first {
            if !read.contains_key(file) {
                read.insert(file.clone(), problem.read(folder, file)?);
            }
        }
        let setting = |key: &str| {
            let mut values = nearest_first.iter().map(|file| &read[file][key]);
            values.find(|it| !it.is_badvalue()).unwrap_or(&Yaml::Null)
        };
        let home = format!("{path}.files/");
        let files = folder.names.range(home.clone()..).take_while(|it| it.starts_with(&home));
        // Any other exit code is a run-time error.
        let mut table = Table::from_iter([
            ("name".into(), name.as_str().into()),
            ("exit_code".into(), 0.into()),
            ("args".into(), words(setting("args")).into()),
            ("files".into(), Vec::from_iter(files.cloned()).into()),
        ]);
        table.extend(setting("full_feedback").as_bool().map(|it| ("hidden".into(), (!it).into())));
        table.extend(setting("hint").as_str().map(|it| ("description".into(), it.into())));
        let own = [setting("output_validator_args"), setting("output_validator_flags")];
        let own: Vec<String> = own
            .into_iter()
            .flat_map(|it| words(if it.is_hash() { &it["flags"] } else { it }))
            .collect();
        if !own.is_empty() {
            let flags = [words(&problem.yaml["validator_flags"]), own].concat();
            table.extend([problem.comparing(flags).within(&path)?]);
        }
        tables.push(table);
    }
    Ok(tables)
}
