// Project 2: ASCII art
import java.util.Scanner;

class SpaceShip
{
  // body of the ship
  static void bodyPart(int scale, boolean rising)
  {
    int level = 0;
    while (scale > level)
    {
      String pattern;
      int fill;
      if (!rising)
      {
        pattern = "\\/";
        fill = level;
      }
      else
      {
        fill = scale - level - 1;
        pattern = "/\\";
      }
      bodyRow(scale, fill, pattern);
      level = level + 1;
    }
  }

  static void bodyRow(int scale, int fill, String pattern)
  {
    System.out.print("|");
    echo(".", fill);
    echo(pattern, scale - fill);
    echo(".", fill * 2);
    echo(pattern, scale - fill);
    echo(".", fill);
    System.out.println("|");
  }

  static void separator(int scale)
  {
    System.out.print("*");
    echo("=", scale * 4);
    System.out.println("*");
  }

  // helper
  static void echo(String piece, int amount)
  {
    int k = 0;
    while (amount > k)
    {
      System.out.print(piece);
      k = k + 1;
    }
  }

  // top and bottom of the ship
  static void nosePart(int scale)
  {
    int level = 1;
    while (scale * 2 > level)
    {
      echo(" ", scale * 2 - level);
      echo("/", level);
      System.out.print("**");
      echo("\\", level);
      System.out.println();
      level = level + 1;
    }
  }

  public static void main(String[] argv)
  {
    // here we recieve how big it is
    System.out.print("Enter rocket size: ");
    Scanner keyboard = new Scanner(System.in);
    int scale;
    scale = keyboard.nextInt();
    nosePart(scale);
    separator(scale);
    bodyPart(scale, true);
    bodyPart(scale, false);
    separator(scale);
    bodyPart(scale, false);
    bodyPart(scale, true);
    separator(scale);
    nosePart(scale);
  }
}
