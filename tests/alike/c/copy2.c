// Tables assignment
#include <stdio.h>

// used to recieve the input and check it
int read_size(char word[])
{
	int entry = 0;
	int chance = 1;
	int ok = 0;
	while (chance <= 3 && ok == 0)
	{
		printf("Enter number of %s from 1-9 (attempts %d/3): ", word, chance);
		scanf("%d", &entry);
		if (entry >= 1 && entry <= 9)
		{
			ok = 1;
		}
		else
		{
			printf("Invalid number of %s. Must be 1-9. Please try Again.\n", word);
			chance++;
		}
	}
	return entry * ok;
}

// output
void show_grid(int height, int width, int mode)
{
	int y;
	int x;
	for (y = 1; y <= height; y++)
	{
		for (x = 1; x <= width; x++)
		{
			if (mode == 1)
			{
				printf("%3d", y);
			}
			else if (mode == 2)
			{
				printf("%3d", x);
			}
			else
			{
				printf("%3d", y * x);
			}
		}
		printf("\n");
	}
}

int main()
{
	int height = 0;
	int width = 0;
	printf("This program prints three tables for the rows and columns that you choose.\n\n");
	height = read_size("rows");
	if (height > 0)
	{
		width = read_size("columns");
	}
	if (width > 0)
	{
		printf("\nTable 1: Row#\n");
		show_grid(height, width, 1);
		printf("\nTable 2: Column#\n");
		show_grid(height, width, 2);
		printf("\nTable 3: Row# x Column#\n");
		show_grid(height, width, 3);
		printf("\nCongrats\n");
	}
	else
	{
		printf("Exceeded Attempts.\n");
	}
	return 0;
}
