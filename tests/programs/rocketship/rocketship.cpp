// The rocket in C++: each part is built as a string once, then reused.
#include <iostream>
#include <string>
using namespace std;

int main() {
    int size = 0;
    cout << "Enter rocket size: ";
    cin >> size;

    string cone, up, down;
    for (int row = 1; row < 2 * size; row++) {
        cone += string(2 * size - row, ' ') + string(row, '/') + "**" + string(row, '\\') + "\n";
    }

    string peaks, valleys;
    for (int row = 1; row <= size; row++) {
        string dots(size - row, '.');
        peaks += "/\\";
        valleys += "\\/";
        up = up + "|" + dots + peaks + dots + dots + peaks + dots + "|\n";
        down = "|" + dots + valleys + dots + dots + valleys + dots + "|\n" + down;
    }

    string line = "*" + string(4 * size, '=') + "*\n";
    cout << cone << line << up << down << line << down << up << line << cone;
    return 0;
}
