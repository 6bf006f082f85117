/* The rocket in C, one piece of text at a time. */
#include <stdio.h>

void repeat(const char *text, int times) {
    while (times-- > 0) printf("%s", text);
}

void cone(int n) {
    for (int i = 1; i <= 2 * n - 1; i++) {
        repeat(" ", 2 * n - i);
        repeat("/", i);
        printf("**");
        repeat("\\", i);
        printf("\n");
    }
}

void divider(int n) {
    printf("*");
    repeat("=", 4 * n);
    printf("*\n");
}

void row(int n, int i, const char *shape) {
    printf("|");
    repeat(".", n - i);
    repeat(shape, i);
    repeat("..", n - i);
    repeat(shape, i);
    repeat(".", n - i);
    printf("|\n");
}

void up(int n) {
    for (int i = 1; i <= n; i++) row(n, i, "/\\");
}

void down(int n) {
    for (int i = n; i >= 1; i--) row(n, i, "\\/");
}

int main(void) {
    int n = 0;
    printf("Enter rocket size: ");
    scanf("%d", &n);
    cone(n);
    divider(n);
    up(n);
    down(n);
    divider(n);
    down(n);
    up(n);
    divider(n);
    cone(n);
    return 0;
}
