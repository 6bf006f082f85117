/*
 * Lab 6.1 - Tables
 */
#include <iostream>
#include <vector>
using namespace std;

bool inRange(int n);
int askUser(char which);
void print(vector<vector<int>> table);

int main() {
	cout << "You choose the rows and columns and three tables are printed." << endl;
	int rowCount = askUser('r');
	int colCount = inRange(rowCount) ? askUser('c') : 0;

	if (inRange(colCount) == false) {
		cout << "Exceeded Attempts." << endl;
	}
	else {
		vector<vector<int>> byRow, byCol, product;
		for (int i = 0; i < rowCount; i++) {
			vector<int> counting, times;
			for (int j = 0; j < colCount; j++) {
				counting.push_back(j + 1);
				times.push_back((i + 1) * (j + 1));
			}
			byRow.push_back(vector<int>(colCount, i + 1));
			byCol.push_back(counting);
			product.push_back(times);
		}
		print(byRow);
		print(byCol);
		print(product);
		cout << "Congrats" << endl;
	}
	return 0;
}

bool inRange(int n) {
	return (n >= 1) && (n <= 9);
}

int askUser(char which) {
	string noun = "rows";
	if (which == 'c')
		noun = "columns";
	int choice = 0;
	for (int turn = 1; turn <= 3 && !inRange(choice); turn++) {
		cout << "Enter number of " << noun << " from 1-9 (attempts " << turn << "/3): ";
		cin >> choice;
		if (!inRange(choice))
			cout << "Invalid number of " << noun << ". Must be 1-9. Please try Again." << endl;
	}
	return choice;
}

void print(vector<vector<int>> table) {
	for (vector<int> line : table) {
		for (int item : line)
			cout << item << "  ";
		cout << endl;
	}
	cout << endl;
}
