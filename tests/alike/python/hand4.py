# Homework: ASCII rocket

def repeat(text, times):
    # print something over and over on one line
    while times > 0:
        print(text, end='')
        times -= 1

def point(height):
    for level in range(1, height * 2):
        repeat(' ', height * 2 - level)
        repeat('/', level)
        print('**', end='')
        repeat('\\', level)
        print()

def separator(height):
    print('*', end='')
    repeat('==', height * 2)
    print('*')

def wall(height, amount, symbol):
    print('|', end='')
    for side in range(2):
        repeat('.', height - amount)
        repeat(symbol, amount)
        repeat('.', height - amount)
    print('|')

def diamond(height):
    for x in range(1, height + 1):
        wall(height, x, '/\\')
    for x in range(height, 0, -1):
        wall(height, x, '\\/')

def hourglass(height):
    for x in range(height, 0, -1):
        wall(height, x, '\\/')
    for x in range(1, height + 1):
        wall(height, x, '/\\')

height = int(input('Enter rocket size: '))
point(height)
separator(height)
diamond(height)
separator(height)
hourglass(height)
separator(height)
point(height)
