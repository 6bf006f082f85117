/* Tables in C, counting the attempts with a for loop. */
#include <stdio.h>

int read_size(const char *name) {
    int size = 0;
    int attempt;
    for (attempt = 1; attempt <= 3 && size == 0; attempt++) {
        printf("Enter number of %s from 1-9 (attempts %d/3): ", name, attempt);
        scanf("%d", &size);
        if (size < 1 || size > 9) {
            printf("Invalid number of %s. Must be 1-9. Please try Again.\n", name);
            size = 0;
        }
    }
    return size;
}

void print_table(int number, int rows, int columns) {
    int row, column;
    printf("--- Table %d ---\n", number);
    for (row = 1; row <= rows; row++) {
        for (column = 1; column <= columns; column++) {
            int cell = row * column;
            if (number == 1) cell = row;
            if (number == 2) cell = column;
            printf("%5d", cell);
        }
        printf("\n");
    }
}

int main(void) {
    int rows, columns = 0;

    printf("Prints tables of row numbers, column numbers and their products.\n\n");
    rows = read_size("rows");
    if (rows != 0) columns = read_size("columns");

    if (columns != 0) {
        print_table(1, rows, columns);
        print_table(2, rows, columns);
        print_table(3, rows, columns);
        printf("Congrats\n");
    } else {
        printf("Exceeded Attempts\n");
    }
    return 0;
}
