// Project 2: ASCII art
import java.util.Scanner;

class SpaceShip
{
  // body of the ship
  static void bodyPart(int scale, boolean rising)
  {
    for (int level = 0; level < scale; level++)
    {
      String pattern;
      int fill;
      if (rising)
      {
        fill = scale - level - 1;
        pattern = "/\\";
      }
      else
      {
        pattern = "\\/";
        fill = level;
      }
      bodyRow(scale, fill, pattern);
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
    for (int k = 0; k < amount; k++)
    {
      System.out.print(piece);
    }
  }

  // top and bottom of the ship
  static void nosePart(int scale)
  {
    for (int level = 1; level < scale * 2; level++)
    {
      echo(" ", scale * 2 - level);
      echo("/", level);
      System.out.print("**");
      echo("\\", level);
      System.out.println();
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
