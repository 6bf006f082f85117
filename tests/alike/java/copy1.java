// Project 2: ASCII art
import java.util.Scanner;

class Rocket
{
  public static void main(String[] args)
  {
    Scanner console = new Scanner(System.in);
    // here we recieve how big it is
    System.out.print("Enter rocket size: ");
    int size = console.nextInt();
    drawCone(size);
    drawDivider(size);
    drawHalf(size, true);
    drawHalf(size, false);
    drawDivider(size);
    drawHalf(size, false);
    drawHalf(size, true);
    drawDivider(size);
    drawCone(size);
  }

  // helper
  static void printMany(String text, int times)
  {
    for (int i = 0; i < times; i++)
    {
      System.out.print(text);
    }
  }

  // top and bottom of the ship
  static void drawCone(int size)
  {
    for (int row = 1; row < size * 2; row++)
    {
      printMany(" ", size * 2 - row);
      printMany("/", row);
      System.out.print("**");
      printMany("\\", row);
      System.out.println();
    }
  }

  static void drawDivider(int size)
  {
    System.out.print("*");
    printMany("=", size * 4);
    System.out.println("*");
  }

  // body of the ship
  static void drawHalf(int size, boolean up)
  {
    for (int row = 0; row < size; row++)
    {
      int dots;
      String shape;
      if (up)
      {
        dots = size - row - 1;
        shape = "/\\";
      }
      else
      {
        dots = row;
        shape = "\\/";
      }
      System.out.print("|");
      printMany(".", dots);
      printMany(shape, size - dots);
      printMany(".", dots * 2);
      printMany(shape, size - dots);
      printMany(".", dots);
      System.out.println("|");
    }
  }
}
