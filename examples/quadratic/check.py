"""Accepts the roots in any order, which plain comparison cannot."""

import json
import math
import re
import sys


def roots_in(output: str) -> list[float]:
    """Return the printed roots, smallest first."""
    return sorted(map(float, re.findall(r"Root: (-?\d+(?:\.\d+)?)$", output, re.MULTILINE)))


def rule_on(case: dict[str, str]) -> dict[str, object]:
    """Decide one case. Where no roots are expected, plain comparison is right."""
    wanted, printed = roots_in(case["expected"]), roots_in(case["output"])
    if not wanted:
        return {"name": case["name"]}
    if len(wanted) == len(printed) and all(
        math.isclose(a, b, abs_tol=1e-4) for a, b in zip(wanted, printed, strict=True)
    ):
        return {"name": case["name"], "passed": True}
    hint = {"kind": "wrong-roots", "message": f"The roots are {wanted}, not {printed}."}
    return {"name": case["name"], "passed": False, "hints": [hint]}


json.dump({"cases": [rule_on(case) for case in json.load(sys.stdin)["cases"]]}, sys.stdout)
