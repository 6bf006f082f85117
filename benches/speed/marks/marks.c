/* Reads some marks, and prints each one's grade and their mean. */
#include <stdio.h>

static const char *grade(int mark) {
    if (mark >= 70) {
        return "A";
    }
    if (mark >= 50) {
        return "B";
    }
    return "F";
}

int main(void) {
    int count = 0, total = 0;
    printf("How many marks? ");
    scanf("%d", &count);
    for (int number = 1; number <= count; number++) {
        int mark = 0;
        printf("Mark %d: ", number);
        scanf("%d", &mark);
        total += mark;
        printf("Grade: %s\n", grade(mark));
    }
    printf("Mean: %.2f\n", (double)total / count);
    return 0;
}
