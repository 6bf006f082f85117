// Tables assignment
#include <iostream>
#include <iomanip>
#include <string>
using namespace std;

// function to recieve the input
bool readSize(string label, int &amount)
{
  int tries = 0;
  bool valid = false;
  while (!valid && tries < 3)
  {
    tries++;
    cout << "Enter number of " << label << " from 1-9 (attempts " << tries << "/3): ";
    cin >> amount;
    if (amount < 1 || amount > 9)
    {
      cout << "Invalid number of " << label << ". Must be 1-9. Please try Again." << endl;
    }
    else
    {
      valid = true;
    }
  }
  return valid;
}

// function for the output
void showTable(string title, int rows, int cols, bool useRow, bool useCol)
{
  cout << endl << title << endl;
  for (int i = 1; i <= rows; i++)
  {
    for (int j = 1; j <= cols; j++)
    {
      int cell = 1;
      if (useRow)
      {
        cell *= i;
      }
      if (useCol)
      {
        cell *= j;
      }
      cout << setw(3) << cell;
    }
    cout << endl;
  }
}

int main()
{
  int rows = 0;
  int cols = 0;
  cout << "This program prints three tables for the rows and columns that you choose." << endl << endl;
  bool ready = readSize("rows", rows);
  if (ready)
  {
    ready = readSize("columns", cols);
  }
  if (ready)
  {
    showTable("Table 1: Row#", rows, cols, true, false);
    showTable("Table 2: Column#", rows, cols, false, true);
    showTable("Table 3: Row# x Column#", rows, cols, true, true);
    cout << endl << "Congrats" << endl;
  }
  else
  {
    cout << "Exceeded Attempts." << endl;
  }
  return 0;
}
