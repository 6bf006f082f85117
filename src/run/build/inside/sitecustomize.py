"""Python runs this before a submission. It does for Python what flush.c does for C."""

# The public module takes milliseconds to import, and this one is already loaded.
import _signal  # type: ignore[import-not-found]
import gc
import os
import sys


def flush_and_die(number: int, _frame: object) -> None:
    """Keep what was printed before a hang."""
    try:
        sys.stdout.flush()
    finally:
        # By now the sandbox passes on no signal. The time that was used decides the verdict.
        os._exit(128 + number)


def collect_before_the_script(event: str, _arguments: object) -> None:
    """When garbage is collected, and so when `__del__` runs, depends on what was allocated before.

    After a full collection that count starts from nothing, whether Python was started anew or forked.
    """
    if event == "cpython.run_file":
        gc.collect()


if "DIFFTESTER_SEED" in os.environ:
    __import__("difftester_seed")

# Windows has no signal on which to flush, so there Python stays unbuffered.
if "DIFFTESTER_UNBUFFERED" not in os.environ and os.name != "nt":
    # As on a terminal. With no buffer at all, a print of one character is a system call.
    sys.stdout = open(1, "w", buffering=1, encoding="utf-8", closefd=False)  # noqa: SIM115
    # A script that wraps the buffer anew must not close it by dropping the last reference.
    sys.__stdout__ = sys.stdout  # type: ignore[misc]
    _signal.signal(_signal.SIGXCPU, flush_and_die)

if hasattr(sys, "addaudithook"):
    sys.addaudithook(collect_before_the_script)
