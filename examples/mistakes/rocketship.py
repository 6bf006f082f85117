"""Draws a rocket ship of the size that the user asks for.

Author: J. Doe
"""


def draw_cone(size: int) -> None:
    """Draw the cone that serves as both the nose and the exhaust."""
    row = 1
    while row < 2 * size:
        print(" " * (2 * size - row) + "/" * row + "**" + "\\" * row)
        row += 1


def draw_divider(size: int) -> None:
    """Draw the line between two sections."""
    print("*" + "==" * (2 * size - 1) + "*")


def draw_body_row(size: int, count: int, shape: str) -> None:
    """Draw one row of the body: two groups of count shapes, padded with dots."""
    dots = "." * (size - count)
    half = dots + shape * count + dots
    print("|" + half + half + "|")


def draw_peaks(size: int) -> None:
    """Draw two triangles that point up."""
    count = 1
    while count <= size:
        draw_body_row(size, count, "/\\")
        count += 1


def draw_valleys(size: int) -> None:
    """Draw two triangles that point down."""
    count = size
    while count >= 1:
        draw_body_row(size, count, "\\/")
        count -= 1


def main() -> None:
    """Read the size and draw the rocket from top to bottom."""
    size = int(input("Enter rocket size: "))
    draw_cone(size)
    draw_divider(size)
    draw_peaks(size)
    draw_valleys(size)
    draw_divider(size)
    draw_valleys(size)
    draw_peaks(size)
    draw_divider(size)
    draw_cone(size)


main()
