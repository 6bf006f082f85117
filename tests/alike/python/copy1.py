# Project 2: ASCII art

# top and bottom of the ship
def draw_cone(size):
  row = 1
  while row < size*2:
    gap = " " * (size*2 - row)
    print(gap + "/" * row + "**" + "\\" * row)
    row += 1

# separator
def draw_divider(size):
  width = size*4
  print("*" + "=" * width + "*")

def draw_up(size):
  count = 1
  while count <= size:
    dots = "." * (size-count)
    peaks = "/\\" * count
    print("|" + dots + peaks + dots + dots + peaks + dots + "|")
    count += 1

def draw_down(size):
  count = size
  while count > 0:
    dots = "." * (size-count)
    dips = "\\/" * count
    print("|" + dots + dips + dots + dots + dips + dots + "|")
    count -= 1

# body of the ship
def draw_section(size, flipped):
  if flipped == True:
    draw_down(size)
    draw_up(size)
  else:
    draw_up(size)
    draw_down(size)
  draw_divider(size)

def main():
  # here we recieve how big it is
  size = int(input("Enter rocket size: "))
  draw_cone(size)
  draw_divider(size)
  draw_section(size, False)
  draw_section(size, True)
  draw_cone(size)

main()
