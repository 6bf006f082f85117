//! `results.json`, in pieces, so that a class never has to be in memory at once. See
//! `schema/results.schema.json`.

use serde::Serialize;
use serde_json::json;

use super::Overview;
use crate::common::points::Points;
use crate::decide::Graded;
use crate::model::class::Class;
use crate::model::evaluation::Evaluation;
use crate::report::json::Json;

pub fn opening(class: &Class) -> String {
    let [name, hash] = [&class.assignment, &class.assignment_hash].map(|text| json!(text));
    format!("{{\"schema\":1,\"assignment\":{name},\"assignment_hash\":{hash},\"students\":[")
}

pub fn student(student: Graded, evaluation: Option<&Evaluation>) -> String {
    #[derive(Serialize)]
    struct Entry<'a> {
        id: &'a str,
        name: &'a str,
        status: &'a str,
        reason: Option<&'a str>,
        late: Option<bool>,
        total: Option<Points>,
        result: Option<Json<'a>>,
    }
    let entry = Entry {
        id: &student.entry.id,
        name: &student.entry.name,
        status: super::status(student),
        reason: student.outcome.reason.as_deref(),
        late: student.outcome.is_late,
        total: student.total(),
        result: evaluation.map(Json::of),
    };
    compact(&entry)
}

pub fn closing(class: &Overview) -> String {
    #[derive(Serialize)]
    struct Entry<'a> {
        id: &'a str,
        summary: &'a str,
        students: Vec<&'a str>,
    }
    let groups: Vec<Entry> = class
        .groups
        .iter()
        .map(|it| Entry {
            id: &it.mistake.id,
            summary: &it.mistake.summary,
            students: it.students.iter().map(|&it| class.students[it].entry.id.as_str()).collect(),
        })
        .collect();
    format!("\n],\"clusters\":{},\"strays\":{}}}\n", compact(&groups), compact(&class.class.strays))
}

fn compact(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results have only text for keys")
}
