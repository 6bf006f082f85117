// Tables with do-while loops, no titles and tabs between the numbers. It follows
// steps 5 and 10 to the letter, so it says twice that the attempts ran out.
#include <iostream>
#include <string>
using namespace std;

int ask(string what)
{
   int value = 0;
   int attempt = 0;
   bool bad;
   do
   {
      attempt++;
      cout << "Enter number of " << what << " from 1-9 (attempts " << attempt << "/3):";
      cin >> value;
      bad = value < 1 || value > 9;
      if (bad && attempt < 3)
         cout << "Invalid number of " << what << ". Must be 1-9. Please try Again." << endl;
   } while (bad && attempt < 3);

   if (bad)
      cout << "Exceeded Attempts." << endl;
   return bad ? 0 : value;
}

int main()
{
   cout << "Table maker" << endl;
   int rows = ask("rows");
   int columns = rows > 0 ? ask("columns") : 0;

   if (columns > 0)
   {
      for (int table = 1; table <= 3; table++)
      {
         cout << endl;
         for (int i = 1; i <= rows; i++)
         {
            for (int j = 1; j <= columns; j++)
            {
               switch (table)
               {
                  case 1: cout << i << '\t'; break;
                  case 2: cout << j << '\t'; break;
                  default: cout << i * j << '\t'; break;
               }
            }
            cout << endl;
         }
      }
      cout << "Congrats" << endl;
   }
   else
      cout << "Exceeded Attempts" << endl;
   return 0;
}
