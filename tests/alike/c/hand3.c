/* Lab 6.1: tables, stored in arrays */
#include <stdio.h>
#include <stdbool.h>

#define MAX 9
#define LIMIT 3

bool ask(const char *what, int *answer);
void display(const char *title, int grid[MAX][MAX], int height, int width);

int main(void) {
    int first[MAX][MAX], second[MAX][MAX], third[MAX][MAX];
    int height, width;

    printf("Pick a size and see a row table, a column table and a times table.\n");
    if (!ask("rows", &height) || !ask("columns", &width)) {
        printf("Exceeded Attempts.\n");
        return 0;
    }

    /* fill them all the way, the extra is not shown */
    for (int a = 0; a < MAX; ++a) {
        for (int b = 0; b < MAX; ++b) {
            first[a][b] = a + 1;
            second[a][b] = b + 1;
            third[a][b] = first[a][b] * second[a][b];
        }
    }
    display("Table 1: Row#", first, height, width);
    display("Table 2: Column#", second, height, width);
    display("Table 3: Row# x Column#", third, height, width);
    printf("\nCongrats\n");
    return 0;
}

bool ask(const char *what, int *answer) {
    for (int used = 0; used < LIMIT; ++used) {
        printf("Enter number of %s from 1-%d (attempts %d/%d): ", what, MAX, used + 1, LIMIT);
        scanf("%d", answer);
        if (0 < *answer && *answer <= MAX) {
            return true;
        }
        printf("Invalid number of %s. Must be 1-%d. Please try Again.\n", what, MAX);
    }
    return false;
}

void display(const char *title, int grid[MAX][MAX], int height, int width) {
    printf("\n%s\n", title);
    for (int a = 0; a < height; ++a) {
        for (int b = 0; b < width; ++b) {
            printf(" %2d", grid[a][b]);
        }
        putchar('\n');
    }
}
