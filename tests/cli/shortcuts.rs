//! Each shortcut that `DIFFTESTER_PLAIN` turns off gives just what the plain way gives.

use serde_json::Value;

use crate::sandbox::has_sandbox;
use crate::support::{Desk, needs};

/// Each is a student's program, which is run on three cases.
const AWKWARD: [&str; 37] = [
    "import gc\nprint(gc.isenabled(), gc.get_threshold(), gc.get_freeze_count(), gc.collect())",
    "globals().clear()\nraise SystemExit(3)",
    "vars().clear()\nraise SystemExit(3)",
    "del __file__\nraise SystemExit(3)",
    "a = type('A', (), {'__slots__': (), '__del__': lambda _: print('freed')})()",
    "class A: pass\na = A()\nr = __import__('weakref').ref(a, lambda _: print('gone'))",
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
    "import sys\nprint(sys.argv, sys.path[0], sys.path[2:], sys.flags, __name__, sorted(vars()), sorted(sys.modules))",
    "import os\nprint([it for it in sorted(os.environ.items()) if it[0] not in ('PYTHONPATH', 'DIFFTESTER_NOTE')], os.getcwd(), os.umask(0))",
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
    // An evaluation names an exit code only where another was asked for.
    let config = "[[case]]\nname = 'a'\nexit_code = 99\n[[case]]\nname = 'b'\nargs = ['one', '', 'é']\n\
        [[case]]\nname = 'c'\nwrites = ['out.txt']";
    desk.lab(config, &[("a", "1\n", "?\n"), ("b", "2\n3\n", "?\n"), ("c", "", "?\n")]);
    desk.write("lab/c.writes/out.txt", "never closed");
    desk
}

/// Each student's evaluation, without what it cost.
fn evaluations(desk: &Desk, is_plain: bool) -> Vec<Value> {
    let out = if is_plain { "plain" } else { "quick" };
    // With one job, a program's cases follow each other, and find what the last one left.
    let mut grade = desk.command(&["grade", "-a", "lab", "class", "--out", out, "-j", "1"]);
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

/// Each does this in every case, after it has printed what it finds.
const TRACES: [&str; 11] = [
    "pass",
    "open('new', 'w')",
    "open('/tmp/new', 'w')",
    "os.mkdir('data/new')",
    "os.symlink('/etc', 'new')",
    "os.link('data/words.txt', '/tmp/new')",
    "os.remove('main.py')",
    "os.rename('data/words.txt', 'data/new')",
    "found = os.stat('words.txt')\nopen('words.txt', 'r+').write('new')\nos.utime('words.txt', ns=(found.st_atime_ns, found.st_mtime_ns))",
    "file = open('words.txt', 'r+b')\nmmap.mmap(file.fileno(), 0)[:3] = b'new'",
    "if os.fork() == 0:\n    time.sleep(0.005)\n    open('new', 'w')",
];

#[test]
fn no_case_finds_what_the_last_one_left() {
    needs!("python3");
    if !has_sandbox() {
        return;
    }
    let desk = Desk::new();
    let wanted = "['data', 'main.py', 'words.txt'] ['words.txt'] old False\n";
    let cases = ["a", "b", "c", "d"].map(|name| (name, "", wanted));
    let config =
        cases.map(|it| format!("[[case]]\nname = '{}'\nfiles = ['data/words.txt']\n", it.0));
    desk.lab(&config.concat(), &cases).write("lab/data/words.txt", "old");
    let look = "import mmap, os, time\ntime.sleep(0.02)\n\
        print(sorted(os.listdir('.')), os.listdir('data'), open('words.txt').read(), os.path.exists('/tmp/new'))";
    for (number, trace) in TRACES.iter().enumerate() {
        desk.write(&format!("class/s{number:02}/main.py"), format!("{look}\n{trace}\n"));
    }
    for (evaluation, trace) in same_both_ways(&desk).iter().zip(TRACES) {
        assert!(evaluation["passed"] == true, "{trace}\n{evaluation:#}");
    }
}

#[test]
fn each_case_has_its_own_files() {
    needs!("python3");
    if !has_sandbox() {
        return;
    }
    let desk = Desk::new();
    let cases = [("a", "", "one\n"), ("b", "", "two\n"), ("c", "", "none\n"), ("d", "", "two\n")];
    let config = "[[case]]\nname = 'a'\nfiles = ['one/words.txt']\n[[case]]\nname = 'b'\nfiles = ['two/words.txt']\n\
        [[case]]\nname = 'd'\nfiles = ['two/words.txt']";
    desk.lab(config, &cases).write("lab/one/words.txt", "one").write("lab/two/words.txt", "two");
    let program = "import os\nprint(open('words.txt').read().strip() if os.path.exists('words.txt') else 'none')\n";
    desk.write("class/ann/main.py", program);
    assert_eq!(same_both_ways(&desk)[0]["passed"], true);
}

#[test]
fn java_that_could_tell_how_it_was_started_ends_the_same_way() {
    needs!("javac");
    if !has_sandbox() {
        return;
    }
    let desk = Desk::new();
    desk.lab("", &[("a", "1\n", "?\n")]);
    let bodies = [
        r#"System.out.printf("%.1f%n", new Scanner(System.in).nextInt() / 2.0);"#,
        "System.out.println(new int[1]);",
        "System.out.println(new StringBuilder(new char[1].toString()).reverse());",
        r#"String it = new String(new char[] {'y', 'e', 's'}); System.out.println(it.intern() == it);"#,
        "System.out.println(new Object().hashCode());",
        "System.out.println(new HashSet<>(List.of(Thread.State.values())));",
        r#"System.out.println("room for " + new long[20_000_000].length);"#,
        r#"try { System.out.println(new long[20_000_000].length); } catch (Error e) { System.out.println("no room"); }"#,
        r#"System.out.println("outside " + java.nio.ByteBuffer.allocateDirect(80 << 20).limit());"#,
        "System.out.println(Runtime.getRuntime().maxMemory());",
        r#"long start = System.nanoTime(); while (System.nanoTime() - start < 450_000_000) {} System.out.println("late");"#,
        r#"System.out.print("unflushed"); System.exit(3);"#,
        r#"Runnable it = () -> System.out.println(1 / a.length); it.run();"#,
    ];
    for (number, body) in bodies.iter().enumerate() {
        let program = format!(
            "import java.util.*;\npublic class Main {{ public static void main(String[] a) {{ {body} }} }}\n"
        );
        desk.write(&format!("class/s{number}/Main.java"), program);
    }
    let all = Value::from(same_both_ways(&desk)).to_string();
    for printed in ["0.5", "room for 20000000", "20000000", "outside 83886080", "late", "unflushed"]
    {
        assert!(all.contains(&format!(r#""text":"{printed}""#)), "{printed}");
    }
}

#[test]
fn c_and_cpp_are_built_to_the_same_effect() {
    needs!("gcc", "g++");
    if !has_sandbox() {
        return;
    }
    let desk = lab();
    let streams = "#include <iostream>\nusing namespace std;\n";
    let programs = [
        ("c", "#include <stdio.h>\n#include <math.h>\nint main() { double x = 0; scanf(\"%lf\", &x); printf(\"%.2f\\n\", sqrt(x)); }".into()),
        ("c", "#include <stdio.h>\ndouble cbrt(double);\nint main() { double x = 8; printf(\"root %.0f\\n\", cbrt(x)); }".into()),
        ("c", "int missing(void);\nint main() { return missing(); }".into()),
        ("c", "#include <stdio.h>\n#include <stdlib.h>\nvoid end(void) { puts(\"last\"); }\nint main() { atexit(end); return 4; }".into()),
        ("cpp", format!("{streams}struct A {{ ~A() {{ cout << \"freed\" << endl; }} }} a;\nint main() {{ }}")),
        ("cpp", format!("{streams}int main() {{ cout << \"unflushed\"; throw 1; }}")),
        ("cpp", format!("{streams}int main() {{ cout << setw(3) << 1; }}")),
        ("cpp", format!("{streams}int runs;\nint main() {{ cout << \"run \" << ++runs << endl; }}")),
    ];
    for (number, (extension, program)) in programs.iter().enumerate() {
        desk.write(&format!("class/s{number}/main.{extension}"), format!("{program}\n"));
    }
    let all = same_both_ways(&desk);
    let builds = Vec::from_iter(all.iter().map(|it| it["build_error"].is_null()));
    assert_eq!(builds, [true, true, false, true, true, true, false, true]);
}

#[test]
fn the_compilers_usual_linker_is_the_one_used() {
    needs!("gcc", "ld.gold", "grep");
    // Gold signs what it makes. The pattern does not match itself.
    let program = r#"#include <stdio.h>
        #include <stdlib.h>
        int main(int count, char **words) {
            setenv("OWN", words[0], 1);
            puts(system("grep -q 'note.gnu.gol[d]-version' \"$OWN\"") ? "usual" : "gold");
        }"#;
    for (config, linker) in [("", "usual\n"), ("[language.c]\nflags = ['-fuse-ld=gold']", "gold\n")]
    {
        let desk = Desk::new();
        desk.lab(config, &[("a", "", linker)]).write("main.c", program);
        desk.run(&["check", "-a", "lab", "main.c"]).exits(0);
    }
}

#[test]
fn every_way_to_exit_keeps_its_code_in_the_sandbox() {
    needs!("python3");
    let desk = Desk::new();
    desk.lab("[[case]]\nname = 'a'\nexit_code = 3", &[("a", "", "bye\n")]);
    for ending in ["import sys; sys.exit(3)", "exit(3)", "quit(3)", "raise SystemExit(3)"] {
        desk.write("main.py", format!("print('bye')\n{ending}\n"));
        assert!(desk.check_contained(&["-a", "lab", "main.py"]).passed(), "{ending}");
    }
    desk.write("main.py", "print('bye')\n");
    assert_eq!(
        desk.check_contained(&["-a", "lab", "main.py"]).hint_kinds("a"),
        ["wrong-exit-code"]
    );
}
