// A solver that tries the moves backwards and prefers three moves to fewer,
// so its answers are right but are seldom the reference's.
#include <cstdio>

const char NAMES[6][3] = {"CB", "CA", "BC", "BA", "AC", "AB"};

bool apply(int piles[], int move) {
    int from = NAMES[move][0] - 'A';
    int to = NAMES[move][1] - 'A';
    if (piles[from] < piles[to]) return false;
    piles[from] -= piles[to];
    piles[to] *= 2;
    return true;
}

bool works(const int start[], const int moves[], int length) {
    int piles[3] = {start[0], start[1], start[2]};
    for (int i = 0; i < length; i++) {
        if (!apply(piles, moves[i])) return false;
    }
    return piles[0] == piles[1] && piles[1] == piles[2];
}

int main() {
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
    printf("In this version you choose the number of toothpicks in each stack and then\n");
    printf("the computer figures out the answer for you.\n\n");

    int piles[3] = {0, 0, 0};
    printf("Please enter the starting number of toothpicks in each stack: ");
    scanf("%d %d %d", &piles[0], &piles[1], &piles[2]);
    printf("\n                 Stack:   A   B   C\n");
    printf("  Number of Toothpicks:%4d%4d%4d\n\n", piles[0], piles[1], piles[2]);

    for (int length = 3; length >= 1; length--) {
        for (int code = 0; code < 6 * 6 * 6; code++) {
            int moves[3] = {code / 36, code / 6 % 6, code % 6};
            if (!works(piles, moves, length)) continue;
            for (int i = 0; i < length; i++) {
                const char *name = NAMES[moves[i]];
                apply(piles, moves[i]);
                printf(" %d. From %c to %c, giving:", i + 1, name[0], name[1]);
                printf(" %2d %3d %3d\n", piles[0], piles[1], piles[2]);
            }
            printf("\nEnding program...\n");
            return 0;
        }
    }
    printf("No solution is possible.\n");
    printf("\nEnding program...\n");
    return 0;
}
