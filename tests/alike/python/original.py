# Rocket ship program
# Draws a rocket that is as big as the user wants

# prints the cone, it is also used for the tail
def draw_cone(size):
    row = 1
    while row < size * 2:
        gap = " " * (size * 2 - row)
        print(gap + "/" * row + "**" + "\\" * row)
        row += 1

# prints the line between the sections
def draw_divider(size):
    width = size * 4
    print("*" + "=" * width + "*")

# triangles that point up
def draw_up(size):
    count = 1
    while count <= size:
        dots = "." * (size - count)
        peaks = "/\\" * count
        print("|" + dots + peaks + dots + dots + peaks + dots + "|")
        count += 1

# triangles that point down
def draw_down(size):
    count = size
    while count > 0:
        dots = "." * (size - count)
        dips = "\\/" * count
        print("|" + dots + dips + dots + dots + dips + dots + "|")
        count -= 1

# one section of the body, flipped is for the lower one
def draw_section(size, flipped):
    if flipped == True:
        draw_down(size)
        draw_up(size)
    else:
        draw_up(size)
        draw_down(size)
    draw_divider(size)

def main():
    # recieve the size from the user
    size = int(input("Enter rocket size: "))
    draw_cone(size)
    draw_divider(size)
    draw_section(size, False)
    draw_section(size, True)
    draw_cone(size)

main()
