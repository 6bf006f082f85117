import java.util.Scanner;

/** Prints a rocket by deciding what goes in each column. */
class Project2 {

    /** The pointy part. */
    private static void booster(int width) {
        int middle = width / 2;
        for (int r = 1; r < middle; r++) {
            for (int c = 0; c <= middle + 1 + r; c++) {
                if (c < middle - r) {
                    System.out.print(' ');
                } else if (c < middle) {
                    System.out.print('/');
                } else if (c <= middle + 1) {
                    System.out.print('*');
                } else {
                    System.out.print('\\');
                }
            }
            System.out.print('\n');
        }
    }

    /** One row between two edge characters. */
    private static void stripe(int width, int blank, char edge, char even, char odd) {
        String out = "" + edge;
        for (int c = 0; c < width; c++) {
            int spot = c % (width / 2);
            if (spot < blank || spot >= width / 2 - blank) {
                out += '.';
            } else if ((spot - blank) % 2 == 0) {
                out += even;
            } else {
                out += odd;
            }
        }
        System.out.println(out + edge);
    }

    public static void main(String[] args) {
        System.out.print("Enter rocket size: ");
        Scanner scan = new Scanner(System.in);
        int rocketSize = scan.nextInt();
        int width = 4 * rocketSize;

        booster(width);
        stripe(width, 0, '*', '=', '=');
        for (int b = rocketSize - 1; b >= 0; b--)
            stripe(width, b, '|', '/', '\\');
        for (int b = 0; b < rocketSize; b++)
            stripe(width, b, '|', '\\', '/');
        stripe(width, 0, '*', '=', '=');
        for (int b = 0; b < rocketSize; b++)
            stripe(width, b, '|', '\\', '/');
        for (int b = rocketSize - 1; b >= 0; b--)
            stripe(width, b, '|', '/', '\\');
        stripe(width, 0, '*', '=', '=');
        booster(width);
    }
}
