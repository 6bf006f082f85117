import java.util.Scanner;

/** The rocket in Java. */
public class Rocketship {
    public static void main(String[] args) {
        Scanner keyboard = new Scanner(System.in);
        System.out.print("Enter rocket size: ");
        int size = keyboard.nextInt();

        cone(size);
        divider(size);
        triangles(size, true);
        triangles(size, false);
        divider(size);
        triangles(size, false);
        triangles(size, true);
        divider(size);
        cone(size);
    }

    static void cone(int size) {
        for (int row = 1; row < 2 * size; row++) {
            String indent = " ".repeat(2 * size - row);
            System.out.println(indent + "/".repeat(row) + "**" + "\\".repeat(row));
        }
    }

    static void divider(int size) {
        System.out.println("*" + "====".repeat(size) + "*");
    }

    static void triangles(int size, boolean pointUp) {
        for (int row = 0; row < size; row++) {
            int count = pointUp ? row + 1 : size - row;
            String dots = ".".repeat(size - count);
            String half = dots + (pointUp ? "/\\" : "\\/").repeat(count) + dots;
            System.out.println("|" + half + half + "|");
        }
    }
}
