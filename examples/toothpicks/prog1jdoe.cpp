/* ------------------------------------------------
   prog1jdoe.cpp

   Program #1: Toothpicks. Make three stacks equal in three moves.
   Class: CS 141
   Author: J. Doe
   Lab: Monday 9am
   System: C++ on Linux

   Grading Rubric:
      50 Execution points
          5 Header
          5 Instructions
          5 Output format
          3 Upper and lower case
          5 Spaces in the input
         15 Moves
         10 Errors
          2 End messages
      45 Programming Style
          5 File name
         10 Identifier names
         10 Comments
         10 Data and control structures
         10 Code layout
   ------------------------------------------------ */
#include <cctype>
#include <iomanip>
#include <iostream>
using namespace std;

const int START_A = 11;
const int START_B = 7;
const int START_C = 6;
const int TOTAL_MOVES = 3;


// Shows which program this is and who wrote it.
// Receives nothing and returns nothing.
void displayHeader()
{
    cout << "Program #1: Toothpicks" << endl;
    cout << "Class: CS 141" << endl;
    cout << "Author: J. Doe" << endl;
    cout << "Lab: Monday 9am" << endl;
    cout << "System: C++ on Linux" << endl;
    cout << endl;
}


// Shows the three stacks as a table.
// Receives the number of toothpicks in each stack and returns nothing.
void displayStacks(int stackA, int stackB, int stackC)
{
    cout << endl;
    cout << "                 Stack:   A   B   C" << endl;
    cout << "  Number of Toothpicks:";
    cout << setw(4) << stackA << setw(4) << stackB << setw(4) << stackC << endl;
    cout << endl;
}


// Explains the goal of the puzzle and how a move works.
// Receives nothing and returns nothing.
void displayInstructions()
{
    cout << "Welcome to the Toothpick Puzzle, where the goal is to get an equal" << endl;
    cout << "number of toothpicks in each stack, in three moves." << endl;
    displayStacks(START_A, START_B, START_C);
    cout << "A move consists of moving toothpicks from one stack to a second stack," << endl;
    cout << "where the number of toothpicks moved is exactly the number that is in the" << endl;
    cout << "destination stack.  In other words, to move from stack B (7 toothpicks)" << endl;
    cout << "to stack C (6) as shown above, we would move 6 from B to C, leaving us" << endl;
    cout << "with 1 in B and 12 in stack C." << endl;
    cout << endl;
}


// Doubles the destination stack with toothpicks from the source stack.
// Receives both stacks. Returns false, changing nothing, if the source is too small.
bool moveToothpicks(int &source, int &destination)
{
    if (source < destination) {
        return false;
    }
    source = source - destination;
    destination = destination * 2;
    return true;
}


// Plays one game. Receives nothing and returns 0.
int main()
{
    int stackA = START_A;
    int stackB = START_B;
    int stackC = START_C;
    int moveNumber = 1;
    char fromStack = ' ';
    char toStack = ' ';

    // Introduce the game
    displayHeader();
    displayInstructions();
    cout << "Here we go..." << endl;
    displayStacks(stackA, stackB, stackC);

    // Play until three legal moves have been made
    while (moveNumber <= TOTAL_MOVES) {
        // Read the two letters, in either case
        cout << moveNumber << ". Enter FROM and TO stack letters: ";
        cin >> fromStack >> toStack;
        fromStack = toupper(fromStack);
        toStack = toupper(toStack);

        // Try the move on the stacks that the letters name
        bool moved = false;
        if (fromStack == 'A' && toStack == 'B') {
            moved = moveToothpicks(stackA, stackB);
        } else if (fromStack == 'A' && toStack == 'C') {
            moved = moveToothpicks(stackA, stackC);
        } else if (fromStack == 'B' && toStack == 'A') {
            moved = moveToothpicks(stackB, stackA);
        } else if (fromStack == 'B' && toStack == 'C') {
            moved = moveToothpicks(stackB, stackC);
        } else if (fromStack == 'C' && toStack == 'A') {
            moved = moveToothpicks(stackC, stackA);
        } else if (fromStack == 'C' && toStack == 'B') {
            moved = moveToothpicks(stackC, stackB);
        }

        // An illegal move does not count, so ask again under the same number
        if (!moved) {
            cout << "   Sorry, not enough toothpicks in " << fromStack << ". Retry..." << endl;
            cout << endl;
            continue;
        }

        // Show the result and go on to the next move
        displayStacks(stackA, stackB, stackC);
        moveNumber++;
    }

    // Tell the player how the game ended
    if (stackA == stackB && stackB == stackC) {
        cout << "Congratulations!  You did it!  Great job!" << endl;
    } else {
        cout << "Nope, sorry, that's not it.  Try again." << endl;
    }
    cout << "Ending program..." << endl;

    return 0;
}
