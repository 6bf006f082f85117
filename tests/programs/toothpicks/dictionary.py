"""Toothpicks with the stacks in a dictionary."""

HEADER = """Program #1: Toothpicks
Class: CS 141
Author: Your name
Lab: Your lab
System: Python
"""

INSTRUCTIONS = """Welcome to the Toothpick Puzzle, where the goal is to get an equal
number of toothpicks in each stack, in three moves.

                 Stack:   A   B   C
  Number of Toothpicks:  11   7   6

A move consists of moving toothpicks from one stack to a second stack,
where the number of toothpicks moved is exactly the number that is in the
destination stack.  In other words, to move from stack B (7 toothpicks)
to stack C (6) as shown above, we would move 6 from B to C, leaving us
with 1 in B and 12 in stack C.
"""


def show(stacks: dict[str, int]) -> None:
    print()
    print("                 Stack:   A   B   C")
    print(f"  Number of Toothpicks:{stacks['A']:4}{stacks['B']:4}{stacks['C']:4}")
    print()


def main() -> None:
    stacks = {"A": 11, "B": 7, "C": 6}
    print(HEADER)
    print(INSTRUCTIONS)
    print("Here we go...")
    show(stacks)

    move = 1
    while move <= 3:
        typed = input(f"{move}. Enter FROM and TO stack letters: ")
        letters = typed.upper().replace(" ", "")
        source, target = letters[0], letters[1]
        if stacks[source] < stacks[target]:
            print(f"   Sorry, not enough toothpicks in {source}. Retry...\n")
            continue
        stacks[source] -= stacks[target]
        stacks[target] *= 2
        show(stacks)
        move += 1

    if stacks["A"] == stacks["B"] == stacks["C"]:
        print("Congratulations!  You did it!  Great job!")
    else:
        print("Nope, sorry, that's not it.  Try again.")
    print("Ending program...")


main()
