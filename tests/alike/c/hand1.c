#include <stdio.h>

int main(void)
{
    int row, column, i, j;
    int tries = 0;

    printf("This program prints three tables for the rows and columns that you choose.\n\n");

    do
    {
        tries++;
        printf("Enter number of rows from 1-9 (attempts %d/3): ", tries);
        scanf("%d", &row);
        if (row < 1 || row > 9)
            printf("Invalid number of rows. Must be 1-9. Please try Again.\n");
    } while ((row < 1 || row > 9) && tries < 3);

    if (row < 1 || row > 9)
        printf("Exceeded Attempts.\n");
    else
    {
        tries = 0;
        do
        {
            tries++;
            printf("Enter number of columns from 1-9 (attempts %d/3): ", tries);
            scanf("%d", &column);
            if (column < 1 || column > 9)
                printf("Invalid number of columns. Must be 1-9. Please try Again.\n");
        } while ((column < 1 || column > 9) && tries < 3);

        if (column < 1 || column > 9)
            printf("Exceeded Attempts.\n");
        else
        {
            printf("\nTable 1: Row#\n");
            for (i = 1; i <= row; i++)
            {
                for (j = 1; j <= column; j++)
                    printf("%3d", i);
                printf("\n");
            }
            printf("\nTable 2: Column#\n");
            for (i = 1; i <= row; i++)
            {
                for (j = 1; j <= column; j++)
                    printf("%3d", j);
                printf("\n");
            }
            printf("\nTable 3: Row# x Column#\n");
            for (i = 1; i <= row; i++)
            {
                for (j = 1; j <= column; j++)
                    printf("%3d", i * j);
                printf("\n");
            }
            printf("\nCongrats\n");
        }
    }
    return 0;
}
