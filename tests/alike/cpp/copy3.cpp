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
    number *= x;
  }
  if (with_y)
  {
    number *= y;
  }
  return number;
}

// function for the output
void draw_grid(string heading, int height, int width, bool with_y, bool with_x)
{
  cout << endl;
  cout << heading << endl;
  for (int y = 1; y <= height; y++)
  {
    for (int x = 1; x <= width; x++)
    {
      int number = number_at(y, x, with_y, with_x);
      cout << setw(3) << number;
    }
    cout << endl;
  }
}

// function to recieve the input
bool get_input(string word, int &entry)
{
  bool accepted = false;
  int chances = 0;
  while (!accepted && chances < 3)
  {
    chances++;
    cout << "Enter number of " << word << " from 1-9 (attempts " << chances << "/3): ";
    cin >> entry;
    if (entry < 1 || entry > 9)
    {
      cout << "Invalid number of " << word << ". Must be 1-9. Please try Again." << endl;
    }
    else
    {
      accepted = true;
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
  if (fine)
  {
    draw_grid("Table 1: Row#", height, width, true, false);
    draw_grid("Table 2: Column#", height, width, false, true);
    draw_grid("Table 3: Row# x Column#", height, width, true, true);
    cout << endl << "Congrats" << endl;
  }
  else
  {
    cout << "Exceeded Attempts." << endl;
  }
  return 0;
}
