// Tables assignment
#include <iostream>
#include <iomanip>
#include <string>
using namespace std;

int number_at(int y, int x, bool with_y, bool with_x)
{
  int number = 1;
  if (with_x)
  {
    number = number * x;
  }
  if (with_y)
  {
    number = number * y;
  }
  return number;
}

// function for the output
void draw_grid(string heading, int height, int width, bool with_y, bool with_x)
{
  cout << endl;
  cout << heading << endl;
  int y = 1;
  while (height >= y)
  {
    int x = 1;
    while (width >= x)
    {
      int number = number_at(y, x, with_y, with_x);
      cout << setw(3) << number;
      x = x + 1;
    }
    cout << endl;
    y = y + 1;
  }
}

// function to recieve the input
bool get_input(string word, int &entry)
{
  bool accepted = false;
  int chances = 0;
  for (; !accepted && 3 > chances; )
  {
    chances = chances + 1;
    cout << "Enter number of " << word << " from 1-9 (attempts " << chances << "/3): ";
    cin >> entry;
    if (1 <= entry && 9 >= entry)
    {
      accepted = true;
    }
    else
    {
      cout << "Invalid number of " << word << ". Must be 1-9. Please try Again." << endl;
    }
  }
  return accepted;
}

int main()
{
  int width = 0;
  int height = 0;
  cout << "This program prints three tables for the rows and columns that you choose." << endl << endl;
  bool fine = get_input("rows", height);
  if (fine)
  {
    fine = get_input("columns", width);
  }
  if (!fine)
  {
    cout << "Exceeded Attempts." << endl;
  }
  else
  {
    draw_grid("Table 1: Row#", height, width, true, false);
    draw_grid("Table 2: Column#", height, width, false, true);
    draw_grid("Table 3: Row# x Column#", height, width, true, true);
    cout << endl << "Congrats" << endl;
  }
  return 0;
}
