// Program: tables
#include <iostream>
using namespace std;

int R, C;

void get_rows(int chance) {
    if (chance > 3) {
        R = 0;
        return;
    }
    cout << "Enter number of rows from 1-9 (attempts " << chance << "/3): ";
    cin >> R;
    if (R <= 0 || R >= 10) {
        cout << "Invalid number of rows. Must be 1-9. Please try Again.\n";
        get_rows(chance + 1); // ask again
    }
}

void get_columns(int chance) {
    if (chance > 3) {
        C = 0;
        return;
    }
    cout << "Enter number of columns from 1-9 (attempts " << chance << "/3): ";
    cin >> C;
    if (C <= 0 || C >= 10) {
        cout << "Invalid number of columns. Must be 1-9. Please try Again.\n";
        get_columns(chance + 1); // ask again
    }
}

int value_at(char mode, int down, int across) {
    switch (mode) {
        case 'A': return down;
        case 'B': return across;
        default: return down * across;
    }
}

int main() {
    cout << "Hello, this program makes some number tables.\n";
    get_rows(1);
    if (R != 0) get_columns(1);
    if (R == 0 || C == 0) {
        cout << "Exceeded Attempts.\n";
        return 0;
    }
    for (char mode = 'A'; mode <= 'C'; mode++) {
        cout << "\nTable " << mode << "\n";
        for (int down = 1; down <= R; down++) {
            for (int across = 1; across <= C; across++) {
                cout.width(4);
                cout << value_at(mode, down, across);
            }
            cout << "\n";
        }
    }
    cout << "\nCongrats\n";
    return 0;
}
