// Rocket ship program
// Draws a rocket that is as big as the user wants
import java.util.Scanner;

class Rocket {
    public static void main(String[] args) {
        Scanner console = new Scanner(System.in);
        // recieve the size from the user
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

    // prints the same text many times
    static void printMany(String text, int times) {
        for (int i = 0; i < times; i++) {
            System.out.print(text);
        }
    }

    // the cone is also the tail
    static void drawCone(int size) {
        for (int row = 1; row < size * 2; row++) {
            printMany(" ", size * 2 - row);
            printMany("/", row);
            System.out.print("**");
            printMany("\\", row);
            System.out.println();
        }
    }

    // line between the sections
    static void drawDivider(int size) {
        System.out.print("*");
        printMany("=", size * 4);
        System.out.println("*");
    }

    // half of a section, pointing up or down
    static void drawHalf(int size, boolean up) {
        for (int row = 0; row < size; row++) {
            int dots;
            String shape;
            if (up) {
                dots = size - row - 1;
                shape = "/\\";
            } else {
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
