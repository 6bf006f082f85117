// Toothpicks by someone who learnt C first. The table is shown at the top of the loop.
#include <ctype.h>
#include <stdio.h>

int main(void) {
  int piles[3] = {11, 7, 6};
  int move = 1;
  int changed = 1;
  char from = 'A', to = 'B';

  printf("Program #1: Toothpicks\n");
  printf("Class: CS 141\n");
  printf("Author: Your name\n");
  printf("Lab: Your lab\n");
  printf("System: C++\n");
  printf("\n");
  printf("Welcome to the Toothpick Puzzle, where the goal is to get an equal\n");
  printf("number of toothpicks in each stack, in three moves.\n");
  printf("\n");
  printf("                 Stack:   A   B   C\n");
  printf("  Number of Toothpicks:  11   7   6\n");
  printf("\n");
  printf("A move consists of moving toothpicks from one stack to a second stack,\n");
  printf("where the number of toothpicks moved is exactly the number that is in the\n");
  printf("destination stack.  In other words, to move from stack B (7 toothpicks)\n");
  printf("to stack C (6) as shown above, we would move 6 from B to C, leaving us\n");
  printf("with 1 in B and 12 in stack C.\n");
  printf("\n");
  printf("Here we go...\n");

  for (;;) {
    if (changed) {
      printf("\n                 Stack:   A   B   C\n");
      printf("  Number of Toothpicks:%4d%4d%4d\n\n", piles[0], piles[1], piles[2]);
    }
    if (move > 3) break;

    printf("%d. Enter FROM and TO stack letters: ", move);
    scanf(" %c %c", &from, &to);
    from = toupper(from);
    to = toupper(to);

    changed = 0;
    if (from < 'A' || from > 'C' || to < 'A' || to > 'C') {
      printf("   No such stack.\n\n");
    } else if (piles[from - 'A'] >= piles[to - 'A']) {
      int amount = piles[to - 'A'];
      piles[from - 'A'] -= amount;
      piles[to - 'A'] += amount;
      changed = 1;
      move++;
    } else {
      printf("   Sorry, not enough toothpicks in %c. Retry...\n\n", from);
    }
  }

  if (piles[0] == piles[1] && piles[1] == piles[2]) {
    printf("Congratulations!  You did it!  Great job!\n");
  } else {
    printf("Nope, sorry, that's not it.  Try again.\n");
  }
  printf("Ending program...\n");
  return 0;
}
