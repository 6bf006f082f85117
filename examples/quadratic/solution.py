"""Prints the real roots of a quadratic equation."""

import math


def real_roots(a: float, b: float, c: float) -> set[float]:
    """Return the values of x for which a*x*x + b*x + c is zero."""
    discriminant = b * b - 4 * a * c
    if discriminant < 0:
        return set()
    spread = math.sqrt(discriminant)
    return {(spread - b) / (2 * a), (-spread - b) / (2 * a)}


def main() -> None:
    """Read the coefficients and print each root once."""
    a, b, c = map(float, input("Enter a, b and c: ").split())
    roots = real_roots(a, b, c)
    if not roots:
        print("No real roots.")
    for root in sorted(roots):
        print(f"Root: {root:.4f}")


main()
