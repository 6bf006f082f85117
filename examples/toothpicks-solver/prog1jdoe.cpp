/* ------------------------------------------------
   prog1jdoe.cpp

   Program #1: Toothpicks. Extra credit: the computer finds the moves.
   Class: CS 141
   Author: J. Doe
   Lab: Monday 9am
   System: C++ on Linux

   Grading Rubric:
      50 Execution points
         50 Shows a solution, or says that there is none
      45 Programming Style
          5 File name
         10 Identifier names
         10 Comments
         10 Data and control structures
         10 Code layout
   ------------------------------------------------ */
#include <iomanip>
#include <iostream>
using namespace std;

const int START_A = 11;
const int START_B = 7;
const int START_C = 6;
const int STACK_COUNT = 3;
const int MAX_MOVES = 3;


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


// Doubles one stack with toothpicks from another.
// Receives the stacks and the positions of those two. Returns nothing.
void makeMove(int stacks[], int source, int destination)
{
    stacks[source] = stacks[source] - stacks[destination];
    stacks[destination] = stacks[destination] * 2;
}


// Looks for moves that make the stacks equal, and records them in sources and destinations.
// Receives the stacks, the moves made so far and the number to make. Returns true if it finds them.
bool findMoves(int stacks[], int sources[], int destinations[], int movesMade, int moveCount)
{
    // With no moves left, the stacks have to be equal
    if (movesMade == moveCount) {
        return stacks[0] == stacks[1] && stacks[1] == stacks[2];
    }

    // Try each legal move on a copy of the stacks
    for (int source = 0; source < STACK_COUNT; source++) {
        for (int destination = 0; destination < STACK_COUNT; destination++) {
            if (source != destination && stacks[source] >= stacks[destination]) {
                int nextStacks[STACK_COUNT] = {stacks[0], stacks[1], stacks[2]};
                makeMove(nextStacks, source, destination);
                sources[movesMade] = source;
                destinations[movesMade] = destination;
                if (findMoves(nextStacks, sources, destinations, movesMade + 1, moveCount)) {
                    return true;
                }
            }
        }
    }
    return false;
}


// Makes the recorded moves and shows the stacks after each.
// Receives the starting stacks, the moves and how many there are. Returns nothing.
void displaySolution(int stacks[], int sources[], int destinations[], int moveCount)
{
    for (int step = 0; step < moveCount; step++) {
        char fromStack = 'A' + sources[step];
        char toStack = 'A' + destinations[step];
        makeMove(stacks, sources[step], destinations[step]);
        cout << " " << step + 1 << ". From " << fromStack << " to " << toStack << ", giving:";
        cout << " " << setw(2) << stacks[0];
        cout << " " << setw(3) << stacks[1];
        cout << " " << setw(3) << stacks[2] << endl;
    }
}


// Solves one puzzle. Receives nothing and returns 0.
int main()
{
    int stacks[STACK_COUNT] = {0, 0, 0};
    int sources[MAX_MOVES];
    int destinations[MAX_MOVES];

    // Introduce the puzzle
    displayHeader();
    displayInstructions();
    cout << "In this version you choose the number of toothpicks in each stack and then" << endl;
    cout << "the computer figures out the answer for you." << endl;
    cout << endl;

    // Read the starting stacks
    cout << "Please enter the starting number of toothpicks in each stack: ";
    cin >> stacks[0] >> stacks[1] >> stacks[2];
    displayStacks(stacks[0], stacks[1], stacks[2]);

    // Try one move, then two, then three, so that the shortest answer wins
    int moveCount = 0;
    bool solved = false;
    while (!solved && moveCount < MAX_MOVES) {
        moveCount++;
        solved = findMoves(stacks, sources, destinations, 0, moveCount);
    }

    // Show the answer
    if (solved) {
        displaySolution(stacks, sources, destinations, moveCount);
    } else {
        cout << "No solution is possible." << endl;
    }
    cout << endl;
    cout << "Ending program..." << endl;

    return 0;
}
