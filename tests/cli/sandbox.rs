//! Each promise of the sandbox, tried by a small program on files, processes and a
//! listener that the test made. Each also runs unprotected, to show that it can succeed.

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use crate::support::{Desk, Ran, Report, eventually, needs, project_file, skip};

const NOBODY: u32 = 65534;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Setting {
    AsWeAre,
    AsAnOrdinaryUser,
    WithoutNamespaces,
}

pub fn is_root() -> bool {
    fs::metadata("/proc/self").unwrap().uid() == 0
}

pub fn has_sandbox() -> bool {
    let ran =
        Desk::new().run(&["check", "-a", "tables", "--case", "one-row", "--sandbox", "--", "true"]);
    if ran.code == 2 {
        skip(&ran.stderr);
    }
    ran.code != 2
}

/// Builds the launcher that hides a feature of the kernel.
pub fn build_without(desk: &Desk) {
    let built = Command::new("gcc")
        .arg(project_file("tests/programs/without.c"))
        .arg("-o")
        .arg(desk.path("without"))
        .status();
    assert!(built.unwrap().success());
}

struct Room {
    desk: Desk,
    setting: Setting,
}

/// A room for each setting, with difftester installed beside the programs that it runs.
fn rooms() -> Vec<Room> {
    if !(crate::support::available("gcc")
        && crate::support::available("/usr/bin/python3")
        && has_sandbox())
    {
        return Vec::new();
    }
    let settings = [Setting::AsWeAre, Setting::WithoutNamespaces]
        .into_iter()
        .chain(is_root().then_some(Setting::AsAnOrdinaryUser));
    let furnish = |setting| {
        let desk = Desk::new();
        desk.lab("", &[("denied", "", "no")])
            .write("private/grades.txt", "A+")
            .write("tools/bin/README", "");
        let copied = Command::new("cp")
            .arg(env!("CARGO_BIN_EXE_difftester"))
            .arg(desk.path("tools/bin"))
            .status();
        assert!(copied.unwrap().success());
        // Python is found here, so this folder is one that submissions may read.
        std::os::unix::fs::symlink("/usr/bin/python3", desk.path("tools/bin/python3")).unwrap();
        build_without(&desk);
        fs::set_permissions(desk.path(""), PermissionsExt::from_mode(0o755)).unwrap();
        if setting == Setting::AsAnOrdinaryUser {
            assert!(
                Command::new("chown")
                    .args(["-hR", "65534:65534"])
                    .arg(desk.path(""))
                    .status()
                    .unwrap()
                    .success()
            );
        }
        Room { desk, setting }
    };
    settings.map(furnish).collect()
}

impl Room {
    fn command(&self, arguments: &[&str]) -> Command {
        let difftester = self.desk.path("tools/bin/difftester");
        let mut command = Command::new(if self.setting == Setting::WithoutNamespaces {
            self.desk.path("without")
        } else {
            difftester.clone()
        });
        match self.setting {
            Setting::WithoutNamespaces => command.arg("namespaces").arg(difftester),
            Setting::AsAnOrdinaryUser => command.uid(NOBODY).gid(NOBODY),
            Setting::AsWeAre => &mut command,
        };
        let path = format!("{}:/usr/bin:/bin", self.desk.path("tools/bin").display());
        command.args(["check", "-a", "lab"]).args(arguments).current_dir(self.desk.path(""));
        command
            .env("PATH", path)
            .env("DIFFTESTER_CACHE", self.desk.path("cache"))
            .env("LMS_TOKEN", "secret");
        command
    }

    fn check(&self, file: &str, source: &str, options: &[&str]) -> Report {
        self.desk.write(file, source);
        Ran::from(self.command(&[options, &["--format", "json", file]].concat()).output().unwrap())
            .report()
    }

    /// A Python program that prints whether `code` ran without an error.
    fn attempt(&self, code: &str) -> String {
        let here = self.desk.path("");
        format!(
            "import os, socket, subprocess, time\nHERE = {here:?}\ntry:\n    {}\n    print('yes')\nexcept Exception:\n    print('no')\n",
            code.replace('\n', "\n    ")
        )
    }

    #[track_caller]
    fn assert_contained(&self, code: &str) {
        let inside = self.check("a.py", &self.attempt(code), &["--sandbox"]);
        assert!(inside.passed(), "{:?}: {code}\n{inside:?}", self.setting);
        self.assert_succeeds_unprotected(code);
    }

    #[track_caller]
    fn assert_succeeds_unprotected(&self, code: &str) {
        let outside = self.check("a.py", &self.attempt(code), &[]);
        assert!(
            !outside.passed() && outside.first_hint("denied").contains("`yes`"),
            "{:?}: {code}\n{outside:?}",
            self.setting
        );
    }
}

#[test]
fn it_reads_only_its_own_files_and_its_languages() {
    for room in rooms() {
        room.assert_contained("open(HERE + 'lab/denied.out').read()");
        room.assert_contained("open(HERE + 'private/grades.txt').read()");
        room.assert_contained("assert os.listdir(HERE + 'cache')");
        room.assert_contained("open(f'/proc/{os.getppid()}/environ').read()");
        room.assert_contained(
            "subprocess.run(['difftester', 'list'], capture_output=True, check=True)",
        );
        room.assert_contained("open(f'/proc/{os.getppid()}/exe', 'rb').read(4)");
    }
}

#[test]
fn it_changes_nothing_outside_its_scratch_folder() {
    for room in rooms() {
        let changes = "for change in (lambda p: os.chmod(p, 0o600), lambda p: os.utime(p, (1, 1)), lambda p: os.truncate(p, 0), os.remove):\n    \
            try: change(HERE + 'private/grades.txt')\n    except OSError: pass";
        let stamp = || {
            fs::metadata(room.desk.path("private/grades.txt"))
                .map(|it| (it.mode(), it.mtime(), it.len()))
                .ok()
        };
        let before = stamp();
        room.check("a.py", &room.attempt(changes), &["--sandbox"]);
        assert_eq!(stamp(), before);
        room.assert_contained("open(HERE + 'private/new.txt', 'w')");
        // Its own copy is what later cases run.
        room.assert_contained("open(__file__, 'a')");
        room.assert_succeeds_unprotected(changes);
        assert_eq!(stamp(), None);
    }
}

#[test]
fn what_it_writes_in_its_scratch_folder_is_bounded() {
    let fill =
        "for n in range(10):\n    with open(str(n), 'wb') as file: file.write(bytes(10 << 20))";
    for room in rooms() {
        let inside = room.check("a.py", &room.attempt(fill), &["--sandbox"]);
        let is_sampled = room.setting == Setting::WithoutNamespaces;
        assert_eq!(
            (inside.passed(), inside.hint_kinds("denied").contains(&"disk-limit")),
            (!is_sampled, is_sampled)
        );
        room.assert_succeeds_unprotected(fill);
    }
}

#[test]
fn it_has_no_network_and_none_of_our_environment() {
    for room in rooms() {
        let tcp = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
        let _unix = std::os::unix::net::UnixDatagram::bind(room.desk.path("socket")).unwrap();
        fs::set_permissions(room.desk.path("socket"), PermissionsExt::from_mode(0o777)).unwrap();
        room.assert_contained(&format!(
            "socket.socket().connect(('127.0.0.1', {}))",
            tcp.local_addr().unwrap().port()
        ));
        room.assert_contained(&format!(
            "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {}))",
            udp.local_addr().unwrap().port()
        ));
        room.assert_contained(
            "socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).connect(HERE + 'socket')",
        );
        room.assert_contained(
            "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', HERE + 'socket')",
        );
        room.assert_contained("os.environ['LMS_TOKEN']");
    }
}

#[test]
fn it_cannot_signal_or_trace_a_process_outside_its_run() {
    for room in rooms() {
        // This one lets anybody trace it, where the system would otherwise not.
        let mut bystander = Command::new("/usr/bin/python3");
        bystander.args(["-c", "import ctypes, sys\nctypes.CDLL(None).prctl(0x59616d61, ctypes.c_long(-1))\nsys.stdin.read()"]).stdin(Stdio::piped());
        if room.setting == Setting::AsAnOrdinaryUser {
            bystander.uid(NOBODY).gid(NOBODY);
        }
        let mut bystander = bystander.spawn().unwrap();
        let pid = bystander.id();
        room.assert_contained(&format!("os.kill({pid}, 18)"));
        room.assert_contained(&format!(
            "import resource\nresource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))"
        ));
        room.assert_contained(&format!(
            "import ctypes\nassert ctypes.CDLL(None).ptrace(0x4206, {pid}, None, None) == 0"
        ));
        drop(bystander.stdin.take());
        assert!(bystander.wait().unwrap().success());
    }
}

#[test]
fn its_processes_and_their_memory_together_are_bounded() {
    let many = "for _ in range(200):\n    if os.fork() == 0: time.sleep(5); os._exit(0)";
    let hungry = "import os, time\nfor _ in range(4):\n    if os.fork() == 0: held = b'x' * (60 << 20); time.sleep(1); os._exit(0)\ntime.sleep(1)\nprint('no')";
    for room in rooms() {
        room.assert_contained(many);
        assert!(room.check("a.py", hungry, &["--sandbox"]).passed());
        room.desk.write("lab/assignment.toml", "[limits]\nmemory = 150");
        assert_eq!(room.check("a.py", hungry, &["--sandbox"]).verdict("denied"), "memory-limit");
        let shell = "#!/bin/sh\ni=0\nwhile [ $i -lt 200 ]; do sleep 3 & i=$((i + 1)); done\nsleep 1\necho no";
        room.desk.write("lab/assignment.toml", "");
        assert!(
            room.check("a.sh", shell, &["--sandbox"])
                .hint_kinds("denied")
                .contains(&"process-limit")
        );
        assert!(room.check("a.sh", shell, &[]).passed());
    }
}

#[test]
fn nothing_is_left_running_even_when_difftester_is_killed() {
    for room in rooms() {
        let marker = format!("59.{}{}", std::process::id(), room.setting as u8);
        let is_running = || {
            let commands = fs::read_dir("/proc")
                .unwrap()
                .flatten()
                .flat_map(|entry| fs::read(entry.path().join("cmdline")));
            commands.into_iter().any(|command| command == format!("sleep\0{marker}\0").as_bytes())
        };
        let detach = format!(
            "if os.fork() == 0:\n    try: os.setsid()\n    except OSError: pass\n    if os.fork() == 0: os.execvp('sleep', ['sleep', '{marker}'])\n    os._exit(0)\ntime.sleep(20)"
        );
        room.desk.write("a.py", room.attempt(&detach));
        let mut difftester = room
            .command(&["--sandbox", "--timeout", "20", "a.py"])
            .env("TMPDIR", room.desk.path(""))
            .spawn()
            .unwrap();
        eventually("the grandchild runs", is_running);
        let killed_at = std::time::Instant::now();
        difftester.kill().and_then(|()| difftester.wait()).unwrap();
        eventually("it has ended", || !is_running());
        assert!(killed_at.elapsed().as_secs() < 50, "it ended only by itself");
    }
}

#[test]
fn the_compiler_is_contained_too() {
    for room in rooms() {
        room.desk.write("private/answer.h", "#define ANSWER \"no\"");
        let peeking = format!(
            "#include <stdio.h>\n#include {:?}\nint main() {{ puts(ANSWER); }}",
            room.desk.path("private/answer.h")
        );
        assert!(room.check("a.c", &peeking, &[]).passed());
        assert_eq!(room.check("a.c", &peeking, &["--sandbox"]).verdict("denied"), "build-error");
        if room.setting == Setting::AsWeAre {
            for swamp in [
                "#include \"/dev/zero\"".into(),
                "#include __FILE__\n".into(),
                format!("#error {}", "x".repeat(1 << 20)),
            ] {
                let report = room.check("a.c", &swamp, &["--sandbox"]);
                assert!(report.0["build_error"].as_str().unwrap().len() < 20_000);
            }
        }
    }
}

#[test]
fn honest_programs_with_threads_and_temporary_files_pass_inside() {
    needs!("gcc", "g++", "python3", "javac", "rustc");
    let programs = [
        (
            "a.c",
            "#include <pthread.h>\n#include <stdio.h>\nvoid *go(void *f) { fputs(\"ok\", f); return 0; }\nint main() { FILE *f = tmpfile(); pthread_t t; char s[9]; pthread_create(&t, 0, go, f); pthread_join(t, 0); rewind(f); puts(fgets(s, 9, f)); }",
        ),
        (
            "a.cpp",
            "#include <fstream>\n#include <iostream>\n#include <thread>\nint main() { std::thread([] { std::ofstream(\"/tmp/a\") << \"ok\"; }).join(); std::cout << std::ifstream(\"/tmp/a\").rdbuf(); }",
        ),
        (
            "a.py",
            "import shutil, subprocess, tempfile, threading\nwith tempfile.NamedTemporaryFile('w') as f:\n    t = threading.Thread(target=lambda: print('ok', file=f, flush=True)); t.start(); t.join()\n    shutil.copy2(f.name, 'b')\nchild = subprocess.Popen(['sleep', '9']); child.kill(); child.wait()\nprint(open('b').read(), end='')",
        ),
        (
            "A.java",
            "import java.nio.file.*;\nclass A { public static void main(String[] a) throws Exception { Path p = Files.createTempFile(\"a\", \"b\"); Files.writeString(p, \"ok\"); String s = Files.readString(p); new Thread(() -> System.out.println(s)).start(); } }",
        ),
        (
            "a.rs",
            "fn main() { let p = std::env::temp_dir().join(\"a\"); std::thread::scope(|s| { s.spawn(|| std::fs::write(&p, \"ok\")); }); print!(\"{}\", std::fs::read_to_string(p).unwrap()); }",
        ),
    ];
    for (file, source) in programs.into_iter().filter(|_| has_sandbox()) {
        let desk = Desk::new();
        desk.lab("", &[("only", "", "ok")])
            .write(file, source)
            .run(&["check", "-a", "lab", "--sandbox", file])
            .exits(0);
    }
}

#[test]
fn a_missing_layer_is_named_and_nothing_runs_unprotected() {
    for room in rooms().into_iter().filter(|room| room.setting == Setting::WithoutNamespaces) {
        room.desk.write("a.py", room.attempt("open(HERE + 'ran', 'w')"));
        Ran::from(room.command(&["--sandbox", "a.py"]).output().unwrap())
            .exits(0)
            .says("weaker")
            .says("user namespace");
        let mut old_kernel = Command::new(room.desk.path("without"));
        old_kernel
            .args(["landlock", "tools/bin/difftester", "check", "-a", "lab", "--sandbox", "a.py"])
            .current_dir(room.desk.path(""));
        Ran::from(old_kernel.output().unwrap()).exits(2).says("Landlock is not available");
        assert!(!room.desk.path("ran").exists());
    }
}

#[test]
fn a_case_that_only_ran_out_of_wall_clock_on_a_busy_machine_is_run_once_more() {
    needs!("python3");
    let desk = Desk::new();
    let sleepy = format!(
        "import os, time\nif not os.path.exists({0:?}):\n    open({0:?}, 'w')\n    time.sleep(20)\nprint('ok')",
        desk.path("ran-before")
    );
    desk.lab("[limits]\ntime = 0.5", &[("only", "", "ok")]);
    let is_done = std::sync::atomic::AtomicBool::new(false);
    let started = std::time::Instant::now();
    let report = std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().unwrap().get() + 3 {
            scope.spawn(|| {
                while !is_done.load(std::sync::atomic::Ordering::Relaxed)
                    && started.elapsed().as_secs() < 40
                {
                    std::hint::spin_loop();
                }
            });
        }
        let report = desk.submit("a.py", &sleepy);
        is_done.store(true, std::sync::atomic::Ordering::Relaxed);
        report
    });
    assert!(report.passed(), "{report:?}");
}

#[test]
fn a_python_loop_that_never_ends_is_the_students_own_mistake() {
    needs!("python3");
    if !has_sandbox() {
        return;
    }
    let desk = Desk::new();
    desk.lab("limits.time = 0.3", &[("a", "", "Done\n")]).write("a.py", "while True: pass");
    let ran = desk.run(&["check", "-a", "lab", "--sandbox", "a.py"]).exits(1);
    ran.says("timed out").never_says("sandbox refused").never_says("Traceback");
}

#[test]
fn under_the_first_landlock_a_program_that_moves_a_file_needs_attention() {
    needs!("gcc", "python3");
    if !has_sandbox() {
        return;
    }
    let desk = Desk::new();
    let mut build = Command::new("gcc");
    build.args(["-shared", "-fPIC", "-o"]).arg(desk.path("first.so"));
    assert!(build.arg(project_file("tests/programs/first_landlock.c")).status().unwrap().success());
    desk.lab("", &[("a", "", "moved")]).write("class/ann.py", "print('moved')");
    desk.write(
        "class/bo.py",
        "import os\nos.mkdir('d')\nopen('f', 'w')\nos.replace('f', 'd/f')\nprint('moved')",
    );
    desk.write(
        "class/cy.c",
        "#include <stdio.h>\n#include <sys/stat.h>\n\
        int main() { mkdir(\"d\", 0777); fopen(\"f\", \"w\"); puts(rename(\"f\", \"d/f\") ? \"failed\" : \"moved\"); }",
    );
    let mut grade = desk.command(&["grade", "-a", "lab", "class", "--out", "out"]);
    grade
        .env("LD_PRELOAD", desk.path("first.so"))
        .env("DIFFTESTER_CACHE", desk.path("cache"))
        .assert()
        .success();
    assert_eq!(
        crate::class::totals(&desk),
        serde_json::json!({ "ann": 100, "bo": null, "cy": null })
    );
}
