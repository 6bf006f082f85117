// Toothpicks with a small function for each job, and a retry loop of its own.
#include <iomanip>
#include <iostream>
using namespace std;

void printHeader();
void printRules();
void printStacks(int a, int b, int c);
char capital(char letter);
int &pick(char letter, int &a, int &b, int &c);
void playMove(int number, int &a, int &b, int &c);

int main()
{
	int a = 11, b = 7, c = 6;
	printHeader();
	printRules();
	cout << "Here we go..." << endl;
	printStacks(a, b, c);
	for (int number = 1; number <= 3; number++)
	{
		playMove(number, a, b, c);
		printStacks(a, b, c);
	}
	if (a == b && a == c)
		cout << "Congratulations!  You did it!  Great job!" << endl;
	else
		cout << "Nope, sorry, that's not it.  Try again." << endl;
	cout << "Ending program..." << endl;
	return 0;
}

void printHeader()
{
	cout << "Program #1: Toothpicks" << endl;
	cout << "Class: CS 141" << endl;
	cout << "Author: Your name" << endl;
	cout << "Lab: Your lab" << endl;
	cout << "System: C++" << endl;
	cout << endl;
}

void printRules()
{
	cout << "Welcome to the Toothpick Puzzle, where the goal is to get an equal" << endl;
	cout << "number of toothpicks in each stack, in three moves." << endl;
	cout << endl;
	cout << "                 Stack:   A   B   C" << endl;
	cout << "  Number of Toothpicks:  11   7   6" << endl;
	cout << endl;
	cout << "A move consists of moving toothpicks from one stack to a second stack," << endl;
	cout << "where the number of toothpicks moved is exactly the number that is in the" << endl;
	cout << "destination stack.  In other words, to move from stack B (7 toothpicks)" << endl;
	cout << "to stack C (6) as shown above, we would move 6 from B to C, leaving us" << endl;
	cout << "with 1 in B and 12 in stack C." << endl;
	cout << endl;
}

void printStacks(int a, int b, int c)
{
	cout << endl << "                 Stack:   A   B   C" << endl;
	cout << "  Number of Toothpicks:" << setw(4) << a << setw(4) << b << setw(4) << c << endl;
	cout << endl;
}

char capital(char letter)
{
	if (letter >= 'a' && letter <= 'z')
		return letter - 32;
	return letter;
}

int &pick(char letter, int &a, int &b, int &c)
{
	if (letter == 'A')
		return a;
	if (letter == 'B')
		return b;
	return c;
}

void playMove(int number, int &a, int &b, int &c)
{
	char from = 'A', to = 'B';
	while (true)
	{
		cout << number << ". Enter FROM and TO stack letters: ";
		cin >> from >> to;
		from = capital(from);
		to = capital(to);
		int &giver = pick(from, a, b, c);
		int &taker = pick(to, a, b, c);
		if (giver >= taker)
		{
			giver = giver - taker;
			taker = taker + taker;
			return;
		}
		cout << "   Sorry, not enough toothpicks in " << from << ". Retry..." << endl << endl;
	}
}
