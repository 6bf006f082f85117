"""The rocket as a list of lines, printed all at once."""

size = int(input("Enter rocket size: "))

cone = []
for row in range(1, 2 * size):
    cone.append(("/" * row).rjust(2 * size) + "**" + "\\" * row)

up = []
for row in range(1, size + 1):
    up.append("|" + ("/\\" * row).center(2 * size, ".") * 2 + "|")

down = [line.replace("/\\", "\\/") for line in reversed(up)]
divider = ["*" + "=" * (4 * size) + "*"]

lines = cone + divider + up + down + divider + down + up + divider + cone
print("\n".join(lines))
