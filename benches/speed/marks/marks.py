"""Reads some marks, and prints each one's grade and their mean."""


def grade(mark: int) -> str:
    """The letter for a mark."""
    if mark >= 70:
        return "A"
    if mark >= 50:
        return "B"
    return "F"


count = int(input("How many marks? "))
total = 0
for number in range(1, count + 1):
    mark = int(input(f"Mark {number}: "))
    total += mark
    print("Grade: " + grade(mark))
print(f"Mean: {total / count:.2f}")
