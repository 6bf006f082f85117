"""Holds Python just before it runs its script, and forks it for each run. See fork_server.rs.

This runs as `sitecustomize`, and any exception ends the process. The server never returns from it;
each child does, and Python then runs the script by its usual road. Only a child reads a plan, so of
a student the server knows just the script's path, and of a case nothing.
"""

import sys

LOADED = set(sys.modules)

import _socket
import ctypes
import os

LIBC = ctypes.CDLL(None)
LIBC.syscall.argtypes = [ctypes.c_void_p] * 6
LIBC.syscall.restype = ctypes.c_long
PR_SET_CHILD_SUBREAPER = 36
WARMING_CALLS = 20
LARGEST_PLAN = 1 << 16
# A `struct rusage`, and then the status.
USAGE_BYTES = 144


class Filter(ctypes.Structure):
    """A `struct sock_fprog`."""

    _fields_ = (("length", ctypes.c_ushort), ("steps", ctypes.c_char_p))


def serve() -> "list[int]":
    """Return only in a child, with the descriptors that were sent for it."""
    control = _socket.socket(fileno=0)
    ending = ctypes.create_string_buffer(USAGE_BYTES + 4)
    LIBC.prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(0))
    control.send(b"ready")
    # What Python sets up at its first use is then there for every child.
    for _ in range(WARMING_CALLS):
        make_call([b"-1", b"d0", b"b00", b"f00"], [0])
    while True:
        descriptors = list(memoryview(control.recvmsg(1, 256)[1][0][2]).cast("i"))
        pid = os.fork()
        if pid == 0:
            control.detach()
            return descriptors
        for descriptor in descriptors:
            os.close(descriptor)
        control.send(b"%d" % pid)
        # Until we are told to reap it, its number cannot go to another process.
        control.recv(1)
        if LIBC.wait4(pid, ctypes.byref(ending, USAGE_BYTES), 0, ending) != pid:
            raise ChildProcessError
        control.send(ending)
        ctypes.memset(ending, 0, len(ending))


def make_call(words: "list[bytes]", descriptors: "list[int]") -> int:
    """Each word is a number, or a letter and then a descriptor's place, bytes or a filter."""
    values: list[object] = [0] * 6
    for place, word in enumerate(words):
        if word[0] == ord("d"):
            values[place] = descriptors[int(word[1:])]
        elif word[0] in b"bf":
            data = bytes.fromhex(word[1:].decode())
            values[place] = data if word[0] == ord("b") else ctypes.byref(Filter(len(data) // 8, data))
        else:
            values[place] = int(word)
    return int(LIBC.syscall(*values))


def become_the_run(descriptors: "list[int]") -> None:
    """Follow the plan: each field is a letter, then an argument, a variable or a system call."""
    channel, result = _socket.socket(fileno=descriptors[0]), 0
    for field in channel.recv(LARGEST_PLAN).split(b"\0"):
        kind, text = field[:1], field[1:]
        if kind == b"a":
            sys.argv.append(os.fsdecode(text))
            getattr(sys, "orig_argv", []).append(sys.argv[-1])
        elif kind == b"e":
            name, _, os.environb[name] = text.partition(b"=")
        else:
            result = make_call(text.split(), descriptors)
            if result < 0 and kind != b"?":
                raise PermissionError
    # The last call made the filter's listener, which difftester takes before the script may start.
    channel.send(b"%d" % result)
    if channel.recv(2) != b"go":
        raise ConnectionError
    channel.detach()
    os.closerange(3, max(result, *descriptors) + 1)


del os.environ["LD_BIND_NOW"]
# Every run has the same one, so it is compiled here.
with open(os.path.join(os.environ.pop("REAL_SITE_FOLDER"), "sitecustomize.py"), "rb") as source:
    SITE_CODE = compile(source.read(), "sitecustomize.py", "exec")
SITE = type(sys)("sitecustomize")
# A script may well have a file of its own by one of these names.
for loaded_for_us in set(sys.modules) - LOADED:
    del sys.modules[loaded_for_us]
OURSELVES, sys.modules["sitecustomize"] = sys.modules["sitecustomize"], SITE
become_the_run(serve())
sys.path[0] = os.environ["PYTHONPATH"]
exec(SITE_CODE, vars(SITE))  # noqa: S102
