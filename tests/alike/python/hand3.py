"""
rocketship.py
I put all the lines in lists and print them at the end.
"""

UP = "/\\"
DOWN = "\\/"


def make_booster(rocket_size):
    lines = []
    middle = "**"
    while len(lines) < rocket_size * 2 - 1:
        middle = "/" + middle + "\\"
        lines.append(middle.center(rocket_size * 4 + 2).rstrip())
    return lines


def make_triangles(rocket_size, shape):
    lines = []
    pattern = ""
    while len(lines) < rocket_size:
        pattern += shape
        piece = pattern.center(rocket_size * 2, ".")
        lines.append(f"|{piece}{piece}|")
    if shape == DOWN:
        lines.reverse()
    return lines


def show(picture):
    for line in picture:
        print(line)


def main():
    rocket_size = int(input("Enter rocket size: "))
    booster = make_booster(rocket_size)
    ups = make_triangles(rocket_size, UP)
    downs = make_triangles(rocket_size, DOWN)
    border = [f"*{'=' * 4 * rocket_size}*"]
    show(booster + border + ups + downs + border + downs + ups + border + booster)


main()
