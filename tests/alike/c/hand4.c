#include <stdio.h>

int is_bad(int x) {
	return x <= 0 || x >= 10;
}

// prints a line that starts at start and goes up by step
void one_line(int start, int step, int how_many) {
	while (how_many > 0) {
		printf("%d\t", start);
		start += step;
		how_many--;
	}
	printf("\n");
}

int main() {
	int num_rows = -1, num_cols = -1;
	int row_try = 1, col_try = 1;
	int k;

	printf("Welcome! This program shows tables of numbers.\n");

	while (is_bad(num_rows) && row_try < 4) {
		printf("Enter number of rows from 1-9 (attempts %d/3): ", row_try++);
		scanf(" %d", &num_rows);
		if (is_bad(num_rows)) {
			printf("Invalid number of rows. Must be 1-9. Please try Again.\n");
		}
	}
	while (!is_bad(num_rows) && is_bad(num_cols) && col_try < 4) {
		printf("Enter number of columns from 1-9 (attempts %d/3): ", col_try++);
		scanf(" %d", &num_cols);
		if (is_bad(num_cols)) {
			printf("Invalid number of columns. Must be 1-9. Please try Again.\n");
		}
	}

	if (is_bad(num_cols)) {
		printf("Exceeded Attempts\n");
	}
	else {
		printf("\nRows\n");
		for (k = 1; k <= num_rows; k++) one_line(k, 0, num_cols);
		printf("\nColumns\n");
		for (k = 1; k <= num_rows; k++) one_line(1, 1, num_cols);
		printf("\nProducts\n");
		for (k = 1; k <= num_rows; k++) one_line(k, k, num_cols);
		printf("\nCongrats\n");
	}
	return 0;
}
