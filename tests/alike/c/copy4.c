// Tables assignment
#include <stdio.h>

// output
void show_grid(int height, int width, int mode)
{
	int x;
	int y;
	y = 1;
	while (y <= height)
	{
		x = 1;
		while (x <= width)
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
			x++;
		}
		printf("\n");
		y++;
	}
}

// used to recieve the input and check it
int read_size(char word[])
{
	int ok = 0;
	int entry = 0;
	int chance = 1;
	for (; chance <= 3 && ok == 0; )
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
	int result = entry * ok;
	return result;
}

void show_all(int height, int width)
{
	printf("\nTable 1: Row#\n");
	show_grid(height, width, 1);
	printf("\nTable 2: Column#\n");
	show_grid(height, width, 2);
	printf("\nTable 3: Row# x Column#\n");
	show_grid(height, width, 3);
}

int main()
{
	int width = 0;
	int height = 0;
	printf("This program prints three tables for the rows and columns that you choose.\n\n");
	height = read_size("rows");
	if (height > 0)
	{
		width = read_size("columns");
	}
	if (width > 0)
	{
		show_all(height, width);
		printf("\nCongrats\n");
	}
	else
	{
		printf("Exceeded Attempts.\n");
	}
	return 0;
}
