// Tables assignment
#include <stdio.h>

// used to recieve the input and check it
int getNumber(char name[])
{
	int value = 0;
	int attempt = 1;
	int good = 0;
	while (attempt <= 3 && good == 0)
	{
		printf("Enter number of %s from 1-9 (attempts %d/3): ", name, attempt);
		scanf("%d", &value);
		if (value >= 1 && value <= 9)
		{
			good = 1;
		}
		else
		{
			printf("Invalid number of %s. Must be 1-9. Please try Again.\n", name);
			attempt++;
		}
	}
	return value * good;
}

// output
void printTable(int rows, int cols, int kind)
{
	int r;
	int c;
	for (r = 1; r <= rows; r++)
	{
		for (c = 1; c <= cols; c++)
		{
			if (kind == 1)
			{
				printf("%3d", r);
			}
			else if (kind == 2)
			{
				printf("%3d", c);
			}
			else
			{
				printf("%3d", r * c);
			}
		}
		printf("\n");
	}
}

int main()
{
	int rows = 0;
	int cols = 0;
	printf("This program prints three tables for the rows and columns that you choose.\n\n");
	rows = getNumber("rows");
	if (rows > 0)
	{
		cols = getNumber("columns");
	}
	if (cols > 0)
	{
		printf("\nTable 1: Row#\n");
		printTable(rows, cols, 1);
		printf("\nTable 2: Column#\n");
		printTable(rows, cols, 2);
		printf("\nTable 3: Row# x Column#\n");
		printTable(rows, cols, 3);
		printf("\nCongrats\n");
	}
	else
	{
		printf("Exceeded Attempts.\n");
	}
	return 0;
}
