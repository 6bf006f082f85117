"""Does what the `python3` command does, in an interpreter that has started already.

All that is done on import is done once. `main` then runs in a new copy of that state each time.
"""

import atexit
import builtins
import gc
import io
import json
import os
import random
import signal
import sys
import time
import types
from collections.abc import Callable
from typing import Any, NoReturn

THE_PAGE = 3
EXECUTABLE = "/bin/python3"
# Importing one from its source takes longer than most cases do.
USUAL_MODULES = "__future__ ast datetime decimal linecache math string traceback typing zlib"
# The command has loaded these before a script starts, so no file of a student's replaces them.
ALWAYS_LOADED = {"abc", "codecs", "encodings", "io", "os", "site", "stat", *sys.builtin_module_names}
slept = 0.0


def tell(what: str, detail: object) -> None:
    os.write(THE_PAGE, json.dumps([what, detail]).encode())


def leave(code: int) -> NoReturn:
    tell("exit", code)
    raise AssertionError("the page ends the run")


def sleep(seconds: float) -> None:
    global slept
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    tell("sleep", min(seconds, 1e9) * 1000)
    slept += seconds


def system(command: str) -> int:
    tell("command", command)
    return 1


def put_forward(clock: Callable[[], float]) -> Callable[[], float]:
    return lambda: clock() + slept


def flush(files: list[Any]) -> None:
    for file in files:
        try:
            file.flush()
        except (AttributeError, OSError, ValueError, RuntimeError):
            pass


def flush_and_leave(_number: int, _frame: object) -> None:
    flush([sys.stdout])
    leave(1)


def open_streams() -> None:
    streams = {
        "stdin": open(0, encoding="utf-8", newline="\n", closefd=False),  # noqa: SIM115
        "stdout": open(1, "w", 1, "utf-8", closefd=False),  # noqa: SIM115
        "stderr": open(2, "w", 1, "utf-8", "backslashreplace", closefd=False),  # noqa: SIM115
    }
    for name, stream in streams.items():
        vars(sys).update({name: stream, f"__{name}__": stream})


def forget_modules_hidden_by(folder: str) -> None:
    own = {name.removesuffix(".py") for name in os.listdir(folder) if name.endswith(".py")}
    for name in [it for it in sys.modules if it.split(".")[0] in own - ALWAYS_LOADED]:
        del sys.modules[name]


def execute(words: list[str], names: dict[str, Any]) -> None:
    while words[0].startswith("-") and words[0] != "-c":
        del words[: 2 if words[0] in ("-X", "-W") else 1]
    if words[0] == "-c":
        sys.argv = ["-c", *words[2:]]
        exec(words[1], names)  # noqa: S102
        return
    sys.argv, folder = words, os.path.dirname(words[0])
    sys.path[:0] = filter(None, os.environ.get("PYTHONPATH", "").split(":"))
    if "PYTHONPATH" in os.environ:
        __import__("sitecustomize")
    sys.path.insert(0, folder)
    forget_modules_hidden_by(folder)
    names["__file__"] = words[0]
    with open(words[0], "rb") as file:
        source = file.read()
    exec(compile(source, words[0], "exec", dont_inherit=True), names)  # noqa: S102


def exit_code(words: list[str], names: dict[str, Any]) -> int:
    try:
        execute(words, names)
    except SystemExit as wish:
        if wish.code is None or isinstance(wish.code, int):
            return wish.code or 0
        print(wish.code, file=sys.stderr)
        return 1
    except BaseException as error:  # noqa: BLE001
        trace = error.__traceback__
        while trace and trace.tb_frame.f_code.co_filename == __file__:
            trace = trace.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        return 1
    return 0


def main() -> None:
    with open("/job.json", encoding="utf-8") as file:
        argv, variables, folder = json.load(file)
    os.environ.clear()
    os.environ.update(variables)
    os.chdir(folder)
    open_streams()
    random.seed()
    script = sys.modules["__main__"] = types.ModuleType("__main__")
    vars(script)["__builtins__"] = builtins
    code = exit_code(argv[1:], vars(script))
    atexit._run_exitfuncs()
    # A file that was never closed is written all the same.
    flush([it for it in gc.get_objects() if isinstance(it, io.IOBase)])
    leave(code)


for module in USUAL_MODULES.split():
    __import__(module)
vars(os).update(_exit=leave, system=system)
vars(time).update({it: put_forward(getattr(time, it)) for it in ("time", "monotonic", "perf_counter")})
vars(time).update(sleep=sleep)
signal.signal(signal.SIGXCPU, flush_and_leave)
sys.executable, sys.excepthook = EXECUTABLE, sys.__excepthook__
sys.path[:] = [it for it in sys.path if it]
sys.modules.pop("sitecustomize", None)
sys.setrecursionlimit(1000)
atexit._clear()
# They stay referred to, since dropping them would close the descriptors of a later run.
first_streams = sys.stdin, sys.stdout, sys.stderr
# So that the search for open files looks only at what a run made.
gc.freeze()
