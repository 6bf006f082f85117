# Project 2: ASCII art

# body of the ship
def body_part(scale, reverse):
  if reverse == True:
    valleys(scale)
    mountains(scale)
  else:
    mountains(scale)
    valleys(scale)
  separator(scale)

def valleys(scale):
  for k in range(scale, 0, -1):
    holes = "\\/" * k
    fill = "." * (scale-k)
    print("|" + fill + holes + fill + fill + holes + fill + "|")

def mountains(scale):
  for k in range(1, scale+1):
    hills = "/\\" * k
    fill = "." * (scale-k)
    print("|" + fill + hills + fill + fill + hills + fill + "|")

# separator
def separator(scale):
  length = scale*4
  print("*" + "=" * length + "*")

# top and bottom of the ship
def nose_part(scale):
  for level in range(1, scale*2):
    padding = " " * (scale*2 - level)
    print(padding + "/" * level + "**" + "\\" * level)

def launch(scale):
  nose_part(scale)
  separator(scale)
  body_part(scale, False)
  body_part(scale, True)
  nose_part(scale)

def run():
  # here we recieve how big it is
  typed = input("Enter rocket size: ")
  scale = int(typed)
  launch(scale)

run()
