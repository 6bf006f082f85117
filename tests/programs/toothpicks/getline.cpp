// Toothpicks that reads a whole line and picks the letters out of it.
#include <cctype>
#include <iomanip>
#include <iostream>
#include <map>
#include <string>

void display(std::map<char, int> &stacks) {
    std::cout << "\n                 Stack:   A   B   C\n  Number of Toothpicks:";
    for (auto &stack : stacks) {
        std::cout << std::setw(4) << stack.second;
    }
    std::cout << "\n\n";
}

int main() {
    std::map<char, int> stacks = {{'A', 11}, {'B', 7}, {'C', 6}};

    std::cout << "Program #1: Toothpicks\n"
                 "Class: CS 141\n"
                 "Author: Your name\n"
                 "Lab: Your lab\n"
                 "System: C++\n"
                 "\n";
    std::cout << "Welcome to the Toothpick Puzzle, where the goal is to get an equal\n"
                 "number of toothpicks in each stack, in three moves.\n"
                 "\n"
                 "                 Stack:   A   B   C\n"
                 "  Number of Toothpicks:  11   7   6\n"
                 "\n"
                 "A move consists of moving toothpicks from one stack to a second stack,\n"
                 "where the number of toothpicks moved is exactly the number that is in the\n"
                 "destination stack.  In other words, to move from stack B (7 toothpicks)\n"
                 "to stack C (6) as shown above, we would move 6 from B to C, leaving us\n"
                 "with 1 in B and 12 in stack C.\n"
                 "\n";
    std::cout << "Here we go...\n";
    display(stacks);

    int movesMade = 0;
    do {
        std::cout << movesMade + 1 << ". Enter FROM and TO stack letters: ";
        std::string line;
        std::getline(std::cin, line);

        std::string letters;
        for (char typed : line) {
            if (typed != ' ') letters += std::toupper(typed);
        }
        if (letters.size() < 2 || !stacks.count(letters[0]) || !stacks.count(letters[1])) {
            std::cout << "Please type two of the letters A, B and C.\n";
            continue;
        }

        char from = letters[0];
        char to = letters[1];
        if (stacks[to] > stacks[from]) {
            std::cout << "   Sorry, not enough toothpicks in " << from << ". Retry...\n\n";
        } else {
            stacks[from] -= stacks[to];
            stacks[to] *= 2;
            display(stacks);
            movesMade++;
        }
    } while (movesMade < 3);

    if (stacks['A'] == stacks['B'] && stacks['B'] == stacks['C']) {
        std::cout << "Congratulations!  You did it!  Great job!\n";
    } else {
        std::cout << "Nope, sorry, that's not it.  Try again.\n";
    }
    std::cout << "Ending program...\n";
    return 0;
}
