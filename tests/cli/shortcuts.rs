//! A forked Python and a running `javac` give just what new ones give.

use serde_json::Value;

use crate::sandbox::has_sandbox;
use crate::support::{Desk, needs};

/// Each is a student's program, which is run on three cases.
const AWKWARD: [&str; 32] = [
    "vars().clear()\nraise SystemExit(3)",
    "class A:\n    def __del__(self): freed.append(1)\nfreed = []\nfor _ in range(1000):\n    a = A()\n    a.me = a\nprint(len(freed))",
    "import builtins\nbuiltins.runs = getattr(builtins, 'runs', 0) + 1\nprint(runs)",
    "import os\nprint(os.listdir('.'), os.environ.get('SEEN'))\nos.environ['SEEN'] = 'y'\nopen('/tmp/x', 'x')",
    "import atexit\natexit.register(print, 'last')\nprint('first')",
    "import threading, time\nthreading.Thread(target=lambda: (time.sleep(0.05), print('late'))).start()",
    "import threading, time\nthreading.Thread(target=time.sleep, args=[9], daemon=True).start()",
    "print('no end of line', end='')",
    "def f(): pass\nout = open(1, 'w', closefd=False)\nout.write('never flushed')",
    "def f(): pass\nout = open('out.txt', 'w')\nout.write('never closed')",
    "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer)\nprint('rewrapped')",
    "class A:\n    __slots__ = ()\n    def __del__(self): print('freed')\na = A()",
    "def g():\n    try: yield\n    finally: print('closed')\nit = g()\nnext(it)",
    "import weakref\nclass A: pass\na = A()\nr = weakref.ref(a, lambda _: print('gone'))",
    "def f(n): return 1 // n\nprint('before')\nf(0)",
    "import sys\nprint('x')\nsys.exit(3)",
    "raise SystemExit('words')",
    "raise KeyboardInterrupt",
    "import os\nprint('x')\nos.abort()",
    "print('unclosed'",
    "import sys\nsys.stdout.close()",
    "def f(n):\n    try: f(n + 1)\n    except RecursionError: print(n)\nf(0)",
    "import sys\nprint(sys.argv, sys.path[0], sys.path[2:], sys.flags, __name__, sorted(globals()), sorted(sys.modules))",
    "import os\nprint([it for it in sorted(os.environ.items()) if it[0] != 'PYTHONPATH'], os.getcwd(), os.umask(0))",
    "import sys\nprint([(it.isatty(), it.seekable(), it.encoding, it.errors) for it in (sys.stdin, sys.stdout, sys.stderr)], sys.stdin.read())",
    "import ctypes, socket, struct\nctypes.CDLL(None).printf(b'from C')\nprint(struct.pack('b', 1), {'a', 'b', 'c'})",
    "import resource as r\nprint([r.getrlimit(it) for it in range(16)])",
    "import os\ndef is_open(it):\n    try: return bool(os.fstat(it))\n    except OSError: return False\nprint([it for it in range(256) if is_open(it)], os.getpid() == os.getsid(0))",
    "import os, socket\nfor attempt in (socket.socket, lambda: open('/etc/passwd'), lambda: open(__file__, 'w'), lambda: os.kill(os.getppid(), 0), lambda: os.chroot('/tmp'), os.setsid):\n    try: print(attempt())\n    except OSError as error: print(error)",
    "import os, time\nif os.fork() == 0: time.sleep(5)\nprint('parent')",
    "import signal as s\nprint([s.getsignal(it) for it in (s.SIGINT, s.SIGPIPE, s.SIGTERM, s.SIGCHLD)], s.pthread_sigmask(s.SIG_BLOCK, []))",
    "while True: print(input())",
];

fn lab() -> Desk {
    let desk = Desk::new();
    let config =
        "[[case]]\nname = 'b'\nargs = ['one', '', 'é']\n[[case]]\nname = 'c'\nwrites = ['out.txt']";
    desk.lab(config, &[("a", "1\n", "?\n"), ("b", "2\n3\n", "?\n"), ("c", "", "?\n")]);
    desk.write("lab/c.writes/out.txt", "never closed");
    desk
}

/// Each student's evaluation, without what it cost.
fn evaluations(desk: &Desk, is_plain: bool) -> Vec<Value> {
    let out = if is_plain { "plain" } else { "quick" };
    let mut grade = desk.command(&["grade", "-a", "lab", "class", "--out", out]);
    grade.envs(is_plain.then_some(("DIFFTESTER_PLAIN", "1"))).assert().success();
    let class = desk.json(&format!("{out}/.difftester/class.json"));
    let evaluation = |student: &Value| {
        let digest =
            student["run"]["Ok"]["evaluation"].as_str().unwrap_or_else(|| panic!("{student}"));
        let mut evaluation = desk.json(&format!("{out}/.difftester/kept/{digest}"));
        for case in evaluation["cases"].as_array_mut().unwrap() {
            case.as_object_mut().unwrap().retain(|key, _| key != "cpu" && key != "memory");
        }
        evaluation
    };
    class["students"].as_array().unwrap().iter().map(evaluation).collect()
}

/// Gives them.
fn same_both_ways(desk: &Desk) -> Vec<Value> {
    let (quick, plain) = (evaluations(desk, false), evaluations(desk, true));
    let texts = [&quick, &plain].map(|it| serde_json::to_string_pretty(it).unwrap());
    let diff = similar::TextDiff::from_lines(&texts[0], &texts[1]);
    assert!(quick == plain, "{}", diff.unified_diff());
    quick
}

#[test]
fn awkward_python_ends_the_same_way() {
    needs!("python3");
    if !has_sandbox() {
        return;
    }
    let desk = lab();
    for (number, program) in AWKWARD.iter().enumerate() {
        desk.write(&format!("class/s{number:02}/main.py"), format!("{program}\n"));
    }
    for name in ["ctypes", "struct", "random", "sitecustomize"] {
        desk.write(&format!("class/{name}/main.py"), format!("import {name}\nprint('main')\n"));
        desk.write(&format!("class/{name}/{name}.py"), "print('my own')\n");
    }
    let all = Value::from(same_both_ways(&desk)).to_string();
    for printed in ["never flushed", "rewrapped", "freed", "closed", "late", "last", "my own"] {
        assert!(all.contains(&format!(r#""text":"{printed}""#)), "{printed}");
    }
}

#[test]
fn seeds_and_calls_are_the_same() {
    needs!("python3");
    if !has_sandbox() {
        return;
    }
    let dice = "import random\ndef roll(): return random.randint(1, 6)\nprint(roll(), roll())\n";
    let config = "reference = 'dice.py'\nscoring = 'fair'\n[[case]]\nname = 'a'\nseed = 7\n\
        [[case]]\nname = 'b'\nseed = 8\n[[case]]\nname = 'c'\nseed = 9\ncall = 'roll()'";
    let desk = Desk::new();
    desk.write("lab/assignment.toml", config)
        .write("lab/dice.py", dice)
        .write("class/ann/dice.py", dice);
    desk.write("class/bo/dice.py", dice.replace("randint(1, 6)", "choice([6, 5, 4, 3, 2, 1])"));
    let answers =
        Vec::from_iter(same_both_ways(&desk).iter().map(|it| it["cases"][2]["answer"].clone()));
    assert_eq!(answers, ["right", "unsure"]);
}

#[test]
fn python_is_forked_unless_that_is_turned_off_and_each_run_has_its_own_chance() {
    needs!("python3");
    let desk = Desk::new();
    if !has_sandbox() || desk.run(&["doctor"]).stdout.contains("user namespace is not") {
        return;
    }
    desk.lab("", &[("a", "", "True\n")])
        .write("class/ann.py", "import sitecustomize\nprint(sitecustomize.__spec__ is None)\n");
    assert_eq!(
        [false, true].map(|is_plain| evaluations(&desk, is_plain)[0]["passed"].clone()),
        [true, false]
    );

    for student in ["ann", "bo", "cy"] {
        desk.write(&format!("class/{student}/main.py"), "import random\nprint(random.random())\n");
    }
    std::fs::remove_file(desk.path("class/ann.py")).unwrap();
    let drawn = evaluations(&desk, false);
    assert!(drawn[0] != drawn[1] && drawn[1] != drawn[2] && drawn[0] != drawn[2]);
}

#[test]
fn one_java_program_leaves_nothing_for_the_next() {
    needs!("javac");
    if !has_sandbox() {
        return;
    }
    let desk = lab();
    let main = |body: &str| {
        format!(
            "public class Main {{ static int runs; public static void main(String[] a) {{ {body} }} }}\n"
        )
    };
    let helper = "class Helper { static String word() { return \"é\"; } }\n";
    let programs = [
        main("System.out.println(++runs + Helper.word());") + helper,
        main("System.out.println(Helper.word());"),
        main("Runnable it = () -> { throw new IllegalStateException(); }; it.run();"),
        format!("package lab.one;\n{}", main("new Object() {}.toString(); System.exit(4);")),
        main("int unset; System.out.println(unset);"),
    ];
    for (number, program) in programs.iter().enumerate() {
        desk.write(&format!("class/s{number}/Main.java"), program);
    }
    let builds = Vec::from_iter(same_both_ways(&desk).iter().map(|it| it["build_error"].is_null()));
    assert_eq!(builds, [true, false, true, true, false]);
}
