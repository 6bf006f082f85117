// Toothpicks with everything in main and one block for each direction.
#include <cctype>
#include <iomanip>
#include <iostream>
using namespace std;

int main() {
   cout << "Program #1: Toothpicks\n";
   cout << "Class: CS 141\n";
   cout << "Author: Your name\n";
   cout << "Lab: Your lab\n";
   cout << "System: C++\n";
   cout << "\n";
   cout << "Welcome to the Toothpick Puzzle, where the goal is to get an equal\n";
   cout << "number of toothpicks in each stack, in three moves.\n";
   cout << "\n";
   cout << "                 Stack:   A   B   C\n";
   cout << "  Number of Toothpicks:  11   7   6\n";
   cout << "\n";
   cout << "A move consists of moving toothpicks from one stack to a second stack,\n";
   cout << "where the number of toothpicks moved is exactly the number that is in the\n";
   cout << "destination stack.  In other words, to move from stack B (7 toothpicks)\n";
   cout << "to stack C (6) as shown above, we would move 6 from B to C, leaving us\n";
   cout << "with 1 in B and 12 in stack C.\n";
   cout << "\n";
   cout << "Here we go...\n\n";

   int a = 11, b = 7, c = 6;
   int turn = 1;
   char from = ' ', to = ' ';
   cout << "                 Stack:   A   B   C\n";
   cout << "  Number of Toothpicks:" << setw(4) << a << setw(4) << b << setw(4) << c << "\n\n";

   while (turn <= 3) {
      cout << turn << ". Enter FROM and TO stack letters: ";
      cin >> from >> to;
      from = toupper(from);
      to = toupper(to);

      if (from == 'A' && to == 'B') {
         if (a < b) {
            cout << "   Sorry, not enough toothpicks in A. Retry...\n\n";
            continue;
         }
         a -= b;
         b += b;
      }
      if (from == 'A' && to == 'C') {
         if (a < c) {
            cout << "   Sorry, not enough toothpicks in A. Retry...\n\n";
            continue;
         }
         a -= c;
         c += c;
      }
      if (from == 'B' && to == 'A') {
         if (b < a) {
            cout << "   Sorry, not enough toothpicks in B. Retry...\n\n";
            continue;
         }
         b -= a;
         a += a;
      }
      if (from == 'B' && to == 'C') {
         if (b < c) {
            cout << "   Sorry, not enough toothpicks in B. Retry...\n\n";
            continue;
         }
         b -= c;
         c += c;
      }
      if (from == 'C' && to == 'A') {
         if (c < a) {
            cout << "   Sorry, not enough toothpicks in C. Retry...\n\n";
            continue;
         }
         c -= a;
         a += a;
      }
      if (from == 'C' && to == 'B') {
         if (c < b) {
            cout << "   Sorry, not enough toothpicks in C. Retry...\n\n";
            continue;
         }
         c -= b;
         b += b;
      }

      cout << "\n                 Stack:   A   B   C\n";
      cout << "  Number of Toothpicks:" << setw(4) << a << setw(4) << b << setw(4) << c << "\n\n";
      turn++;
   }

   if (a == b && b == c)
      cout << "Congratulations!  You did it!  Great job!\n";
   else
      cout << "Nope, sorry, that's not it.  Try again.\n";
   return 0;
}
