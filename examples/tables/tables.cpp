// Lab 6.1: reads a number of rows and columns, then prints three tables of that size.
// Author: J. Doe
#include <iomanip>
#include <iostream>
#include <string>
using namespace std;

const int MIN_SIZE = 1;
const int MAX_SIZE = 9;
const int MAX_ATTEMPTS = 3;


// Asks for the number of rows or columns until it is valid or the attempts run out.
// Receives the word for the prompt and where to store the number. Returns true if it is valid.
bool readSize(string label, int &size)
{
    int attempt = 1;
    bool valid = false;

    do {
        cout << "Enter number of " << label << " from 1-9 (attempts " << attempt << "/3): ";
        cin >> size;
        valid = size >= MIN_SIZE && size <= MAX_SIZE;
        if (!valid) {
            cout << "Invalid number of " << label << ". Must be 1-9. Please try Again." << endl;
        }
        attempt++;
    } while (!valid && attempt <= MAX_ATTEMPTS);

    return valid;
}


// Prints the three tables. Receives their size and returns nothing.
void printTables(int rows, int columns)
{
    // Each cell holds its row number
    cout << endl << "Table 1: Row#" << endl;
    for (int row = 1; row <= rows; row++) {
        for (int column = 1; column <= columns; column++) {
            cout << setw(3) << row;
        }
        cout << endl;
    }

    // Each cell holds its column number
    cout << endl << "Table 2: Column#" << endl;
    for (int row = 1; row <= rows; row++) {
        for (int column = 1; column <= columns; column++) {
            cout << setw(3) << column;
        }
        cout << endl;
    }

    // Each cell holds the product of the two
    cout << endl << "Table 3: Row# x Column#" << endl;
    for (int row = 1; row <= rows; row++) {
        for (int column = 1; column <= columns; column++) {
            cout << setw(3) << row * column;
        }
        cout << endl;
    }
}


// Runs the lab. Receives nothing and returns 0.
int main()
{
    int rows = 0;
    int columns = 0;

    cout << "This program prints three tables for the rows and columns that you choose." << endl;
    cout << endl;

    // The flag carries a failure down to the end, so there is no need to leave early
    bool success = readSize("rows", rows);
    if (success) {
        success = readSize("columns", columns);
    }

    // Print the tables, or say why there are none
    if (success) {
        printTables(rows, columns);
        cout << endl << "Congrats" << endl;
    } else {
        cout << "Exceeded Attempts." << endl;
    }

    return 0;
}
