# CS 110 project 2

def nose(n):
    """Print the nose of the rocket."""
    i = 1
    while i <= 2 * n - 1:
        print(" " * (2 * n - i) + "/" * i + "**" + "\\" * i)
        i = i + 1

def bar(n):
    """Print a bar."""
    print("*" + "====" * n + "*")

def top_half(n):
    """Print the top of the diamonds."""
    i = 0
    while i < n:
        half = "." * (n - i - 1) + "/\\" * (i + 1) + "." * (n - i - 1)
        print("|" + half * 2 + "|")
        i = i + 1

def bottom_half(n):
    """Print the bottom of the diamonds."""
    i = 0
    while i < n:
        half = "." * i + "\\/" * (n - i) + "." * i
        print("|" + half * 2 + "|")
        i = i + 1

def main():
    n = int(input("Enter rocket size: "))
    nose(n)
    bar(n)
    top_half(n)
    bottom_half(n)
    bar(n)
    bottom_half(n)
    top_half(n)
    bar(n)
    nose(n)

if __name__ == "__main__":
    main()
