// tables lab
// step 0 = rows, step 1 = columns, step 2 = done asking
#include <stdio.h>

int main()
{
   char words[2][10] = {"rows", "columns"};
   int size[2];
   int step = 0;
   int wrong = 0;

   printf("The purpose of this program is to print 3 tables.\n\n");

   while (step != 2 && wrong != 3) {
      printf("Enter number of %s from 1-9 ", words[step]);
      printf("(attempts %d/3): ", wrong + 1);
      scanf("%d", &size[step]);
      if (size[step] > 9 || size[step] < 1) {
         printf("Invalid number of %s. ", words[step]);
         printf("Must be 1-9. Please try Again.\n");
         wrong = wrong + 1;
      }
      else {
         step = step + 1;
         wrong = 0;
      }
   }

   if (wrong == 3) {
      printf("Exceeded Attempts.\n");
   }
   if (step == 2) {
      int table = 1;
      while (table < 4) {
         int cell = 0;
         printf("\nTable %d:\n", table);
         while (cell < size[0] * size[1]) {
            int number = 1;
            if (table != 2) number = number * (cell / size[1] + 1);
            if (table != 1) number = number * (cell % size[1] + 1);
            printf("%4d", number);
            cell = cell + 1;
            if (cell % size[1] == 0) printf("\n");
         }
         table = table + 1;
      }
      printf("\nCongrats.\n");
   }

   return 0;
}
