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
  k = scale
  while k > 0:
    holes = "\\/" * k
    fill = "." * (scale-k)
    print("|" + fill + holes + fill + fill + holes + fill + "|")
    k -= 1

def mountains(scale):
  k = 1
  while k <= scale:
    hills = "/\\" * k
    fill = "." * (scale-k)
    print("|" + fill + hills + fill + fill + hills + fill + "|")
    k += 1

# separator
def separator(scale):
  length = scale*4
  print("*" + "=" * length + "*")

# top and bottom of the ship
def nose_part(scale):
  level = 1
  while level < scale*2:
    padding = " " * (scale*2 - level)
    print(padding + "/" * level + "**" + "\\" * level)
    level += 1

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
