// Tables with everything in main: a flag and a while loop for each number.
#include <iostream>
using namespace std;

int main() {
    int rows = 0, cols = 0;
    int tries = 1;
    bool rowsOk = false, colsOk = false;

    cout << "Lab 6.1\nGive me 2 numbers from 1-9 and I will make 3 tables.\n";

    while (!rowsOk && tries <= 3) {
        cout << "Enter number of rows from 1-9 (attempts " << tries << "/3): ";
        cin >> rows;
        if (rows >= 1 && rows <= 9) {
            rowsOk = true;
        } else {
            cout << "Invalid number of rows. Must be 1-9. Please try Again.\n";
            tries++;
        }
    }

    tries = 1; // start again for the columns
    while (rowsOk && !colsOk && tries <= 3) {
        cout << "Enter number of columns from 1-9 (attempts " << tries << "/3): ";
        cin >> cols;
        if (cols >= 1 && cols <= 9) {
            colsOk = true;
        } else {
            cout << "Invalid number of columns. Must be 1-9. Please try Again.\n";
            tries++;
        }
    }

    if (rowsOk && colsOk) {
        cout << "\nRow numbers\n";
        for (int r = 1; r <= rows; r++) {
            for (int c = 1; c <= cols; c++) cout << r << " ";
            cout << "\n";
        }
        cout << "\nColumn numbers\n";
        for (int r = 1; r <= rows; r++) {
            for (int c = 1; c <= cols; c++) cout << c << " ";
            cout << "\n";
        }
        cout << "\nA " << rows << " by " << cols << " times table\n";
        for (int r = 1; r <= rows; r++) {
            for (int c = 1; c <= cols; c++) cout << r * c << " ";
            cout << "\n";
        }
        cout << "Congrats\n";
    } else {
        cout << "Exceeded Attempts.\n";
    }
    return 0;
}
