//! `export web`, with a kit of a few bytes: what it writes, and what it must not.

use std::io::{Cursor, Read};

use serde_json::json;

use crate::support::{Desk, Ran, needs};

fn with_a_kit(version: &str) -> Desk {
    let desk = Desk::new();
    let runtimes = json!({ "judge": { "runtimes/judge.bin": 1 }, "python": { "runtimes/python.bin": 1 }, "c": { "runtimes/c.bin": 1 } });
    desk.write(
        "kit/kit.json",
        json!({ "version": version, "page": ["index.html"], "runtimes": runtimes }).to_string(),
    );
    for name in ["index.html", "runtimes/judge.bin", "runtimes/python.bin", "runtimes/c.bin"] {
        desk.write(&format!("kit/{name}"), "x");
    }
    desk
}

fn export(desk: &Desk, more: &[&str]) -> Ran {
    desk.run(&[&["export", "web", "--kit", "kit", "--out", "site"], more].concat())
}

fn unzipped(bytes: Vec<u8>) -> Vec<(String, String)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let count = zip.len();
    let entry = |index| {
        let (mut file, mut text) = (zip.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        (String::from_utf8_lossy(file.name_raw()).into(), text)
    };
    (0..count).map(entry).collect()
}

#[test]
fn a_site_holds_just_what_a_students_bundle_does() {
    needs!("python3");
    let desk = with_a_kit(env!("CARGO_PKG_VERSION"));
    desk.write("lab/assignment.toml", "reference = 'solution.py' # my remark")
        .write("lab/solution.py", "print(2 * int(input())) # the model")
        .write("lab/two.in", "2")
        .write("lab/data/secret/big.in", "31337");
    export(&desk, &["lab"]).exits(0).says("1 hidden case");
    desk.run(&["export", "student", "lab", "--out", "lab.zip"]).exits(0);
    let file =
        format!("site/{}", desk.json("site/site.json")["assignments"][0]["file"].as_str().unwrap());
    let [published, bundle] =
        [&file, "lab.zip"].map(|it| unzipped(std::fs::read(desk.path(it)).unwrap()));
    assert_eq!(published, bundle);
    let secrets = ["my remark", "the model", "31337", "62674"];
    assert!(
        !published.iter().any(|(_, text)| secrets.iter().any(|it| text.contains(it))),
        "{published:?}"
    );
    let files = walkdir::WalkDir::new(desk.path("site")).into_iter().flatten();
    assert_eq!(files.filter(|it| it.file_type().is_file()).count(), 4 + 2);
}

#[test]
fn a_new_export_replaces_the_old_one_and_leaves_the_instructors_own_files() {
    let desk = with_a_kit(env!("CARGO_PKG_VERSION"));
    export(&desk, &["rocketship", "tables"]).exits(0);
    desk.write("site/CNAME", "mine");
    export(&desk, &["tables", "--without", "c"]).exits(0);
    assert_eq!(std::fs::read_dir(desk.path("site/assignments")).unwrap().count(), 1);
    assert!(
        !desk.path("site/runtimes/c.bin").exists()
            && desk.path("site/runtimes/python.bin").exists()
    );
    assert_eq!(
        (desk.json("site/site.json")["runtimes"].get("c"), desk.read("site/CNAME")),
        (None, "mine".into())
    );
}

#[test]
fn a_missing_or_foreign_kit_and_a_folder_in_use_are_refused_with_the_cure() {
    let desk = with_a_kit("0.0.1");
    desk.run(&["export", "web", "tables", "--out", "site"]).exits(2).says("scripts/build-web");
    export(&desk, &["tables"]).exits(2).says("0.0.1").says("difftester-web-kit.zip");
    export(desk.write("kit/kit.json", "{"), &["tables"]).exits(2).says("not a web kit");
    assert!(!desk.path("site").exists());

    let desk = with_a_kit(env!("CARGO_PKG_VERSION"));
    export(desk.write("site/solution.py", ""), &["tables"]).exits(2).says("would be published");
    export(&desk, &["tables", "tables"]).exits(2).says("two of the assignments");
}
