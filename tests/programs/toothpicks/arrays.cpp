// Toothpicks with the stacks in an array, indexed by letter.
#include <cctype>
#include <iomanip>
#include <iostream>
using namespace std;

void show(const int stacks[]) {
    cout << "\n" << setw(23) << "Stack:";
    for (char name = 'A'; name <= 'C'; name++) cout << setw(4) << name;
    cout << "\n" << setw(23) << "Number of Toothpicks:";
    for (int i = 0; i < 3; i++) cout << setw(4) << stacks[i];
    cout << "\n\n";
}

int main() {
    int stacks[3] = {11, 7, 6};

    cout << "Program #1: Toothpicks\n"
         << "Class: CS 141\n"
         << "Author: Your name\n"
         << "Lab: Your lab\n"
         << "System: C++\n"
         << "\n";
    cout << "Welcome to the Toothpick Puzzle, where the goal is to get an equal\n"
         << "number of toothpicks in each stack, in three moves.\n";
    show(stacks);
    cout << "A move consists of moving toothpicks from one stack to a second stack,\n"
         << "where the number of toothpicks moved is exactly the number that is in the\n"
         << "destination stack.  In other words, to move from stack B (7 toothpicks)\n"
         << "to stack C (6) as shown above, we would move 6 from B to C, leaving us\n"
         << "with 1 in B and 12 in stack C.\n"
         << "\n";
    cout << "Here we go...\n";
    show(stacks);

    for (int turn = 1; turn <= 3; turn++) {
        char first = 'a', second = 'a';
        cout << turn << ". Enter FROM and TO stack letters: ";
        if (!(cin >> first >> second)) return 1;
        int from = tolower(first) - 'a';
        int to = tolower(second) - 'a';
        if (from < 0 || from > 2 || to < 0 || to > 2) {
            cout << "Use the letters A, B and C.\n";
            turn--;
            continue;
        }

        if (stacks[from] < stacks[to]) {
            cout << "   Sorry, not enough toothpicks in " << char('A' + from) << ". Retry...\n\n";
            turn--; // try this move again
            continue;
        }
        stacks[from] -= stacks[to];
        stacks[to] *= 2;
        show(stacks);
    }

    bool won = stacks[0] == 8 && stacks[1] == 8;
    if (won) cout << "Congratulations!  You did it!  Great job!\n";
    if (!won) cout << "Nope, sorry, that's not it.  Try again.\n";
    cout << "Ending program...\n";
}
