#include <iostream>
#include <iomanip>
using namespace std;

int main()
{
    int numRows, numColumns;
    int attempts = 1;

    cout << "This program prints three tables for the rows and columns that you choose.\n\n";

    // rows
    cout << "Enter number of rows from 1-9 (attempts 1/3): ";
    cin >> numRows;
    while ((numRows < 1 || numRows > 9) && attempts < 3)
    {
        attempts++;
        cout << "Invalid number of rows. Must be 1-9. Please try Again.\n";
        cout << "Enter number of rows from 1-9 (attempts " << attempts << "/3): ";
        cin >> numRows;
    }

    // columns
    numColumns = 0;
    if (numRows >= 1 && numRows <= 9)
    {
        attempts = 1;
        cout << "Enter number of columns from 1-9 (attempts 1/3): ";
        cin >> numColumns;
        while ((numColumns < 1 || numColumns > 9) && attempts < 3)
        {
            attempts++;
            cout << "Invalid number of columns. Must be 1-9. Please try Again.\n";
            cout << "Enter number of columns from 1-9 (attempts " << attempts << "/3): ";
            cin >> numColumns;
        }
    }

    if (numColumns >= 1 && numColumns <= 9)
    {
        cout << "\nTable 1: Row#\n";
        for (int r = 1; r <= numRows; r++)
        {
            for (int c = 1; c <= numColumns; c++)
                cout << setw(3) << r;
            cout << "\n";
        }
        cout << "\nTable 2: Column#\n";
        for (int r = 1; r <= numRows; r++)
        {
            for (int c = 1; c <= numColumns; c++)
                cout << setw(3) << c;
            cout << "\n";
        }
        cout << "\nTable 3: Row# x Column#\n";
        for (int r = 1; r <= numRows; r++)
        {
            for (int c = 1; c <= numColumns; c++)
                cout << setw(3) << r * c;
            cout << "\n";
        }
        cout << "\nCongrats\n";
    }
    else
        cout << "Exceeded Attempts.\n";

    return 0;
}
