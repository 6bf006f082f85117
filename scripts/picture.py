"""Draws the README's picture from a real run.

python3 scripts/picture.py target/release/difftester > docs/diff.svg
"""

import html
import os
import re
import subprocess
import sys
from pathlib import Path

COMMAND = ["check", "-a", "rocketship", "rocketship.py"]
FOLDER = Path(__file__).resolve().parent.parent / "examples" / "mistakes"
COLUMNS, CELL_WIDTH, LINE_HEIGHT, MARGIN = 80, 8.4, 18, 16
PAGE, INK, QUIET = "#14171b", "#e6e9ed", "#9aa5b1"
COLOURS = {"31": "#ff8a80", "32": "#8ddb8c", "33": "#eac55f", "36": "#76e3ea", "2": QUIET}


def draw_line(line: str, row: int) -> str:
    """Return the shapes for one line, each run of text pinned to its columns."""
    shapes: list[str] = []
    codes: list[str] = []
    column, top = 0, MARGIN + row * LINE_HEIGHT
    for code, text in re.findall(r"\x1b\[(\d*)m|([^\x1b]+)", line):
        if not text:
            codes = [] if code in ("", "0") else [*codes, code]
            continue
        colour = next((COLOURS[code] for code in codes if code in COLOURS), INK)
        left, width = MARGIN + column * CELL_WIDTH, len(text) * CELL_WIDTH
        if "7" in codes:
            box = f'x="{left:.1f}" y="{top}" width="{width:.1f}" height="{LINE_HEIGHT}"'
            shapes.append(f'<rect {box} fill="{colour}"/>')
            colour = PAGE
        weight = ' font-weight="bold"' if "1" in codes else ""
        place = f'x="{left:.1f}" y="{top + 14}" textLength="{width:.1f}"'
        # Browsers collapse plain spaces in SVG.
        content = html.escape(text).replace(" ", "&#160;")
        shapes.append(f'<text {place} fill="{colour}"{weight}>{content}</text>')
        column += len(text)
    return "".join(shapes)


def main() -> None:
    """Run difftester on the sample with a mistake, and print what it shows as SVG."""
    report = subprocess.run(
        [Path(sys.argv[1]).resolve(), *COMMAND, "--color", "always"],
        cwd=FOLDER,
        env={**os.environ, "COLUMNS": str(COLUMNS)},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=False,
    )
    lines = ["$ difftester " + " ".join(COMMAND), *report.stdout.splitlines()]
    width, height = round(2 * MARGIN + COLUMNS * CELL_WIDTH), 2 * MARGIN + len(lines) * LINE_HEIGHT
    print(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="14">'
    )
    print(f'<rect width="{width}" height="{height}" rx="8" fill="{PAGE}"/>')
    print("\n".join(draw_line(line, row) for row, line in enumerate(lines)))
    print("</svg>")


main()
