"""Under a `seed`, all of a program's random numbers come from one generator, which notes its calls."""

from __future__ import annotations

import atexit
import os
import random
import zlib
from collections.abc import Callable
from typing import Any

CALLS_SHOWN = 3
NOTE_SIGN = os.environ.get("DIFFTESTER_NOTE")
NOT_DRAWS = {"seed", "getstate", "setstate", "Random", "SystemRandom"}

source = random.Random(int(os.environ["DIFFTESTER_SEED"]))
calls: list[str] = []
count = digest = 0


def shown(value: object) -> str:
    """The same for two arguments that make a call mean the same."""
    if isinstance(value, (list, tuple, str)):
        return f"[{', '.join(map(str if isinstance(value, str) else shown, value[:64]))}]" + "…" * (len(value) > 64)
    return repr(value) if isinstance(value, (int, float, range)) else type(value).__name__


def noting(name: str) -> Callable[..., Any]:
    def draw(*args: Any, **options: Any) -> Any:
        global count, digest
        call = f"{name}({', '.join(map(shown, [*args, *options.values()]))})"
        count, digest = count + 1, zlib.crc32(call.encode(errors="replace"), digest)
        if len(calls) < CALLS_SHOWN and call not in calls:
            calls.append(call)
        return getattr(source, name)(*args, **options)

    return draw


@atexit.register
def report() -> None:
    if count and NOTE_SIGN:
        brief = (call if len(call) < 40 else call[:36] + "…)" for call in calls)
        words = " ".join(" and ".join(brief).split())
        os.write(2, f"{NOTE_SIGN} draws {count} to {words} #{digest}\n".encode(errors="replace"))


def seed(a: object = None, *_rest: object) -> None:
    """A constant or the time, given again, gives the same numbers again."""
    if count and a is not None:
        noting("seed")(int(os.environ["DIFFTESTER_SEED"]))


functions: dict[str, Any] = {name: noting(name) for name in random.__all__ if name not in NOT_DRAWS}
functions["seed"] = seed
vars(random).update(functions)
Seeded = type("Random", (random.Random,), {name: staticmethod(it) for name, it in functions.items()})
vars(random).update(Random=Seeded, SystemRandom=Seeded)


def restart() -> None:
    """Forget what has been drawn so far."""
    global count, digest
    source.seed(int(os.environ["DIFFTESTER_SEED"]))
    calls.clear()
    count = digest = 0
