"""Runs one call against a program: difftester_call.py PROGRAM.py CODE NAMES

The program's top-level code is run first, a statement at a time, with no input and no output, so
that what it defines is there whether or not it guards its own `main`. NAMES are those in the
call that the program has to define itself.
"""

from __future__ import annotations

import ast
import builtins
import contextlib
import importlib
import io
import os
import re
import sys
import time
import types
from typing import Any, NoReturn

CALL_FILE = "<call>"
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
PLAIN_TYPES = (type(None), int, float, complex, str, bytes, list, tuple, dict, set, frozenset)
DEEPEST = 50
NOTE_SIGN = os.environ.pop("DIFFTESTER_NOTE", None)
SKIPS_TRIALS = os.environ.pop("DIFFTESTER_NO_TRIALS", None) is not None
# How the expected output shows its values: see `forms_in`. The reference itself is told nothing.
IS_REFERENCE = "DIFFTESTER_FORMS" not in os.environ
FORMS = os.environ.pop("DIFFTESTER_FORMS", "").split()


class Interrupted(BaseException):
    """Top-level code asked for input. The statement is given up."""


def at_next_line(_frame: types.FrameType, event: str, _detail: object) -> Any:
    if event == "line":
        raise Interrupted
    return at_next_line


def interrupt(*_args: object) -> NoReturn:
    """Raises again at the next line, since a loop may catch everything and ask once more."""
    frame: types.FrameType | None = sys._getframe(1)
    while frame and frame.f_code.co_filename == __file__:
        frame = frame.f_back
    while frame and frame.f_code.co_filename != __file__:
        frame.f_trace = at_next_line
        frame = frame.f_back
    sys.settrace(lambda *_: None)
    raise Interrupted


class NoInput(io.StringIO):
    read = readline = readlines = __next__ = interrupt


class StandIn:
    """A standard stream while top-level code runs. After `from sys import stdin` a program keeps it,
    so from then on it passes everything to the real one."""

    def __init__(self, name: str, muted: io.StringIO) -> None:
        self._name, self._muted = name, muted

    def _stream(self) -> Any:
        current = getattr(sys, self._name)
        return current._muted if isinstance(current, StandIn) else current

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._stream(), name)
        if not callable(value):
            return value
        return lambda *args, **options: getattr(self._stream(), name)(*args, **options)

    def __iter__(self) -> Any:
        return iter(self._stream())

    def __next__(self) -> Any:
        return next(self._stream())


class Screen:
    """Standard output, remembering the last character that was printed."""

    def __init__(self, real: Any) -> None:
        self.real, self.last = real, ""

    def write(self, text: str) -> int:
        self.last = text[-1:] or self.last
        return int(self.real.write(text))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)


def note(kind: str, text: str = "") -> None:
    if NOTE_SIGN:
        os.write(2, f"{NOTE_SIGN} {kind} {' '.join(text.split())}\n".encode(errors="replace"))


def parse(path: str) -> ast.Module:
    with open(path, "rb") as file:
        return ast.parse(file.read(), path)


def names_in(tree: ast.AST, context: type) -> set[str]:
    return {node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, context)}


def needed_by(tree: ast.AST) -> set[str]:
    """The names that it reads, less those that it binds for itself."""
    parameters = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    shared = {name for node in ast.walk(tree) if isinstance(node, ast.Global) for name in node.names}
    return (names_in(tree, ast.Load) - names_in(tree, ast.Store) - parameters) | shared


def own_files_imported_by(statement: ast.stmt, folder: str) -> list[str]:
    if isinstance(statement, ast.Import):
        modules = [alias.name for alias in statement.names]
    else:
        modules = [statement.module or ""] if isinstance(statement, ast.ImportFrom) else []
    paths = (os.path.join(folder, f"{module}.py") for module in modules)
    return [path for path in paths if os.path.isfile(path)]


def trials_among(statements: list[ast.stmt], call: ast.Module, folder: str) -> list[ast.stmt]:
    """Those that call the program's own code, unless they make something that it or the call needs."""
    definitions = [statement for statement in statements if isinstance(statement, DEFINITIONS)]
    needed = needed_by(call).union(*map(needed_by, definitions))
    own = {definition.name for definition in definitions}
    # As in `items.append(3)`, which changes what the functions see.
    shared = needed & {name for other in statements if isinstance(other, ast.Assign) for name in names_in(other, ast.Store)}
    trials = []
    for statement in statements:
        if isinstance(statement, IMPORTS) and own_files_imported_by(statement, folder):
            own.update(alias.asname or alias.name for alias in statement.names)
        if isinstance(statement, DEFINITIONS):
            continue
        calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
        used = {name for node in calls for name in names_in(node, ast.Load)}
        if used & own or (used and "*" in own):
            bound = names_in(statement, ast.Store)
            # After `bank = Bank()`, `bank.add(5)` calls the program's own code too.
            own |= bound
            if not bound & needed:
                trials.append(statement)
        elif isinstance(statement, ast.Expr) and used & shared:
            trials.append(statement)
    return trials


def is_a_librarys(value: object, folder: str) -> bool:
    """As after `from math import *`, which is no way to define `gcd`."""
    module = sys.modules.get(getattr(value, "__module__", None) or "")
    is_outside = not (getattr(module, "__file__", None) or "").startswith(folder)
    return is_outside and getattr(module, getattr(value, "__name__", ""), None) is value


def load(path: str, call: ast.Module) -> dict[str, Any]:
    folder = os.path.dirname(path)
    module = types.ModuleType(module_name(path))
    module.__file__ = path
    sys.modules.setdefault(module.__name__, module)
    names, defined = vars(module), {}
    statements = parse(path).body
    futures = [it for it in statements if isinstance(it, ast.ImportFrom) and it.module == "__future__"]
    trials = trials_among(statements, call, folder)
    if trials and SKIPS_TRIALS:
        statements = [statement for statement in statements if statement not in trials]
    elif trials:
        note("tried-itself")
    usual = sys.stdin, sys.stdout, sys.stderr, time.sleep
    sys.stdin = StandIn("stdin", NoInput())
    sys.stdout, sys.stderr = StandIn("stdout", io.StringIO()), StandIn("stderr", io.StringIO())
    time.sleep = lambda _seconds: None
    try:
        for statement in statements:
            is_needed = isinstance(statement, (*DEFINITIONS, *IMPORTS))
            tree = ast.Module([*futures, statement], type_ignores=[])
            try:
                # The program's other files have top-level code too.
                for other in own_files_imported_by(statement, folder):
                    if module_name(other) not in sys.modules:
                        load(other, call)
                exec(compile(tree, path, "exec", dont_inherit=True), names)  # noqa: S102
            except (Interrupted, SystemExit):
                sys.settrace(None)
            except Exception:
                sys.settrace(None)
                if is_needed:
                    raise
            if isinstance(statement, DEFINITIONS) and statement.name in names:
                defined[statement.name] = names[statement.name]
    finally:
        sys.stdin, sys.stdout, sys.stderr, time.sleep = usual
    # As after `area = area(3)` in a test of the student's own, or a late `from math import *`.
    for name, definition in defined.items():
        if not callable(names.get(name)) or is_a_librarys(names[name], folder):
            names[name] = definition
    # The same goes for `len = 5`, where a function calls Python's own `len`.
    calls = [node for tree in statements if isinstance(tree, DEFINITIONS) for node in ast.walk(tree)]
    for name in {node.func.id for node in calls if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)}:
        if hasattr(builtins, name) and not callable(names.get(name, print)):
            del names[name]
    return names


def module_name(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def names_for(call: ast.Module, path: str, required: set[str]) -> dict[str, Any]:
    """The program's names, and those that the call needs from the files beside it or the library."""
    folder = os.path.dirname(path)
    names = dict(load(path, call))
    for name, value in list(names.items()):
        if name in required:
            is_meant = not is_a_librarys(value, folder)
        else:
            # Once it is known what the program defines, `sum` in a call is not the student's helper.
            is_meant = not hasattr(builtins, name) or (callable(value) and not required)
        if not is_meant:
            del names[name]
    wanted = (names_in(call, ast.Load) - set(vars(builtins)) | required) - set(names)
    for file in sorted(os.listdir(folder)) if wanted else []:
        other, stem = os.path.join(folder, file), module_name(file)
        try:
            body = parse(other).body if file.endswith(".py") else []
        except (SyntaxError, ValueError):
            continue
        found = wanted & {it.name for it in body if isinstance(it, DEFINITIONS)}
        if found or (body and stem in wanted):
            theirs = vars(sys.modules[stem]) if stem in sys.modules else load(other, call)
            names.update({name: theirs[name] for name in found if name in theirs})
            names.setdefault(stem, sys.modules[stem])
            wanted -= found
    for name in sorted(required - set(names)):
        note("unfit", f"error: name '{name}' is not defined")
        sys.exit(2)
    # A call may use a module that the reference imports, and this program has no need of.
    for name in (needed_by(call) - set(names)).intersection(getattr(sys, "stdlib_module_names", ())):
        if any(isinstance(node, ast.Attribute) and name in names_in(node, ast.Load) for node in ast.walk(call)):
            names[name] = importlib.import_module(name)
    names.setdefault("print", print_values)
    return names


def as_plain_number(value: Any) -> Any:
    """A library's number as Python's own equal one, unless the expected output shows such numbers."""
    kind = type(value)
    if kind.__module__ == "numpy" and isinstance(value, sys.modules["numpy"].generic):
        return value if "np." in FORMS else value.item()
    if kind.__module__ in ("fractions", "decimal") and not IS_REFERENCE and f"{kind.__name__}(" not in FORMS:
        with contextlib.suppress(ArithmeticError, TypeError, ValueError):
            return next((number for number in (int(value), float(value)) if number == value), value)
    return value


def with_plain_numbers(value: Any, enclosing: tuple[int, ...] = ()) -> Any:
    """The very same collection, unless a number in it has to be replaced."""
    if type(value) not in (list, tuple, set, dict) or id(value) in enclosing or len(enclosing) > DEEPEST:
        return as_plain_number(value) if enclosing else value
    items = [*value, *value.values()] if isinstance(value, dict) else list(value)
    plain = [with_plain_numbers(item, (*enclosing, id(value))) for item in items]
    if all(new is old for new, old in zip(plain, items)):
        return value
    return dict(zip(plain, plain[len(value) :])) if isinstance(value, dict) else type(value)(plain)


def print_values(*values: object, **options: Any) -> None:
    """The `print` of the call itself."""
    print(*map(with_plain_numbers, values), **options)


def has_no_text(value: object) -> bool:
    """Whether the reference's class of this name defines none, so that the student's does not count."""
    return f"<{type(value).__name__}" in FORMS


def shown(value: object, depth: int = 0) -> str:
    """Like repr, but the same for values that are equal, and for floats that nearly are."""
    if depth > DEEPEST:
        return "..."
    if has_no_text(value):
        return f"<{type(value).__name__} object>"
    value = as_plain_number(value)
    if isinstance(value, float):
        return repr(float(f"{value:.12g}") + 0.0)
    if isinstance(value, dict):
        pairs = (f"{shown(key, depth + 1)}: {shown(it, depth + 1)}" for key, it in value.items())
        return "{" + ", ".join(sorted(pairs, key=naturally)) + "}"
    if isinstance(value, (set, frozenset)) and value:
        return "{" + ", ".join(sorted((shown(it, depth + 1) for it in value), key=naturally)) + "}"
    if isinstance(value, (list, tuple)):
        items = ", ".join(shown(it, depth + 1) for it in value)
        return f"[{items}]" if isinstance(value, list) else f"({items}{',' * (len(value) == 1)})"
    text = repr(value)
    return text if isinstance(value, str) else re.sub(r"<(?:\w+\.)*([^<>]*) at 0x\w+>", r"<\1>", text)


def naturally(text: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text)


def run(path: str, code: str, required: set[str]) -> None:
    call = ast.parse(code, CALL_FILE)
    names = names_for(call, path, required & names_in(call, ast.Load))
    if "difftester_seed" in sys.modules:
        sys.modules["difftester_seed"].restart()
    last = call.body[-1] if call.body else None
    if isinstance(last, ast.Expr):
        call.body.pop()
    screen = sys.stdout = Screen(sys.stdout)
    exec(compile(call, CALL_FILE, "exec", dont_inherit=True), names)  # noqa: S102
    if isinstance(last, ast.Expr):
        value = eval(compile(ast.Expression(last.value), CALL_FILE, "eval", dont_inherit=True), names)
        value = as_plain_number(value)
        is_plain = isinstance(value, PLAIN_TYPES) and not has_no_text(value)
        note("value" if is_plain else "object", type(value).__name__)
        if value is not None or not screen.last:
            print("\n" * (screen.last not in ("", "\n")) + shown(value))
    note("returned")


def main() -> None:
    _, path, code, required = sys.argv
    sys.argv, sys.path[0] = [path], os.path.dirname(path)
    try:
        run(path, code, set(required.split()))
    except Exception as error:  # noqa: BLE001
        trace = error.__traceback__
        while trace and trace.tb_frame.f_code.co_filename == __file__:
            trace = trace.tb_next
        is_in_call = trace and not trace.tb_next and trace.tb_frame.f_code.co_filename == CALL_FILE
        is_unfit = isinstance(error, (NameError, AttributeError, ImportError)) or "argument" in str(error)
        if is_in_call and is_unfit:
            note("unfit", f"error: {error}")
            sys.exit(2)
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        sys.exit(1)


if __name__ == "__main__":
    main()
