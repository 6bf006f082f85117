// Tables assignment
#include <iostream>
#include <iomanip>
#include <string>
using namespace std;

// function to recieve the input
bool get_input(string word, int &entry)
{
  int chances = 0;
  bool accepted = false;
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

// function for the output
void draw_grid(string heading, int height, int width, bool with_y, bool with_x)
{
  cout << endl << heading << endl;
  for (int y = 1; y <= height; y++)
  {
    for (int x = 1; x <= width; x++)
    {
      int number = 1;
      if (with_y)
      {
        number *= y;
      }
      if (with_x)
      {
        number *= x;
      }
      cout << setw(3) << number;
    }
    cout << endl;
  }
}

int main()
{
  int height = 0;
  int width = 0;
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
