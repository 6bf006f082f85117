//! A scratch folder with a cache of its own, and the ways of running things in it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Mutex;

/// What an instructor without a grader writes.
pub const LOOP: &str =
    r#"for case in cases/*.in; do "$program" < "$case" | diff - "${case%.in}.out" || :; done"#;
const DIFFTESTER: &str = env!("CARGO_BIN_EXE_difftester");

pub struct Bench(tempfile::TempDir);

pub fn cores() -> usize {
    std::thread::available_parallelism().unwrap().get()
}

pub fn example(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(name)
}

impl Bench {
    pub fn new() -> Self {
        Self(tempfile::TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Cargo's library path would slow the start of every program, on both sides.
    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("DIFFTESTER_CACHE", self.path("cache"))
            .env_remove("LD_LIBRARY_PATH")
            .stdout(Stdio::null());
        command
    }

    pub fn shell(&self, script: &str) {
        assert!(self.command("sh").args(["-ec", script]).status().unwrap().success(), "{script}");
    }

    pub fn difftester(&self, arguments: &str) {
        let status = self.command(DIFFTESTER).args(arguments.split(' ')).status().unwrap();
        assert!(matches!(status.code(), Some(0 | 1)), "{arguments}");
    }

    /// The real interpreter: a version manager's shim would flatter us.
    pub fn python(&self) -> String {
        self.shell("python3 -c 'import sys; print(sys.executable, end=\"\")' > interpreter");
        fs::read_to_string(self.path("interpreter")).unwrap()
    }

    /// In KiB, of difftester itself.
    pub fn peak_memory(&self, arguments: &str) -> u64 {
        let mut child = self.command(DIFFTESTER).args(arguments.split(' ')).spawn().unwrap();
        let mut peak = 0;
        while child.try_wait().unwrap().is_none() {
            let status =
                fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
            let high_water = status
                .split_once("VmHWM:")
                .and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok());
            peak = high_water.unwrap_or(peak);
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        assert!(child.wait().unwrap().success(), "{arguments}");
        peak
    }

    /// Leaves a built-in assignment's input and expected output in `cases/`, for the baselines.
    pub fn cases_of(&self, assignment: &str) {
        self.difftester(&format!("new cases --from {assignment}"));
        self.shell(&format!(r#"for case in cases/*.in; do '{DIFFTESTER}' run {assignment} < "$case" > "${{case%.in}}.out"; done"#));
    }

    /// The assignment `lab`, and `class-SIZE` with a mistake in every fourth program.
    pub fn shell_class(&self, size: usize) {
        self.write(
            "lab/assignment.toml",
            "[language.shell]\nextensions = ['sh']\nrun = ['sh', '{main}']",
        );
        for number in 1..=3 {
            self.write(&format!("lab/{number}.in"), format!("{number}\n"));
            self.write(&format!("lab/{number}.out"), format!("{}\n", 2 * number));
        }
        for student in 0..size {
            let factor = if student % 4 == 0 { 3 + student % 50 } else { 2 };
            self.write(
                &format!("class-{size}/s{student}/main.sh"),
                format!("read n; echo $(({factor} * n)) # {student}\n"),
            );
        }
    }

    /// Leaves difftester running, with its output on a pipe.
    pub fn start(&self, arguments: &str) -> Child {
        self.command(DIFFTESTER)
            .args(arguments.split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap()
    }

    /// Starts `argv` on each case, on all cores, and looks at nothing that it prints.
    pub fn only_start(&self, argv: &[PathBuf]) {
        let cases = fs::read_dir(self.path("cases")).unwrap().map(|entry| entry.unwrap().path());
        let cases = Mutex::new(cases.filter(|path| path.extension().is_some_and(|it| it == "in")));
        let next = || cases.lock().unwrap().next();
        std::thread::scope(|scope| {
            for _ in 0..cores() {
                scope.spawn(|| {
                    while let Some(case) = next() {
                        assert!(
                            self.command(&argv[0])
                                .args(&argv[1..])
                                .stdin(File::open(case).unwrap())
                                .status()
                                .unwrap()
                                .success()
                        );
                    }
                });
            }
        });
    }
}
