#include<stdio.h>
#include<stdlib.h>
int n,m;
int main(){
  int t;
  puts("I will make 3 tables for you");
  for(t=1;;t++){
    if(t==4){
      puts("Exceeded Attempts.");
      exit(0);
    }
    printf("Enter number of rows from 1-9 (attempts %i/3): ",t);
    scanf("%i",&n);
    if(n>0&&n<10) break;
    puts("Invalid number of rows. Must be 1-9. Please try Again.");
  }
  for(t=1;;t++){
    if(t==4){
      puts("Exceeded Attempts.");
      exit(0);
    }
    printf("Enter number of columns from 1-9 (attempts %i/3): ",t);
    scanf("%i",&m);
    if(m>0&&m<10) break;
    puts("Invalid number of columns. Must be 1-9. Please try Again.");
  }
  //tables
  for(t=0;t<3;t++){
    printf("\nTable %i\n",t+1);
    for(int x=0;x<n;x++){
      for(int y=0;y<m;y++){
        switch(t){
          case 0: printf("%i ",x+1); break;
          case 1: printf("%i ",y+1); break;
          case 2: printf("%i ",(x+1)*(y+1)); break;
        }
      }
      puts("");
    }
  }
  puts("Congrats!");
}
