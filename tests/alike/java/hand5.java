/* Lab 4 - rocket. We just learned arrays so I used them */
import java.util.Scanner;

class Lab4 {
    static void show(String[] part) {
        for (String s : part) {
            System.out.println(s);
        }
    }

    static String pad(String s, int len) {
        while (s.length() < len) {
            s = "." + s + ".";
        }
        return s;
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        System.out.print("Enter rocket size: ");
        int num = sc.nextInt();

        String[] cap = new String[2 * num - 1];
        cap[0] = String.format("%" + (2 * num + 3) + "s", "/**\\");
        for (int x = 1; x < cap.length; x++) {
            cap[x] = cap[x - 1].replace(" /", "//") + "\\";
        }

        String[] diamond = new String[2 * num];
        String[] glass = new String[2 * num];
        String hill = "", valley = "", belt = "*";
        for (int x = 0; x < num; x++) {
            hill = hill.concat("/\\");
            valley = valley.concat("\\/");
            belt = belt.concat("====");
            diamond[x] = "|" + pad(hill, 2 * num) + pad(hill, 2 * num) + "|";
            diamond[2 * num - 1 - x] = "|" + pad(valley, 2 * num) + pad(valley, 2 * num) + "|";
        }
        // the second part is the first one with the halves switched
        for (int x = 0; x < glass.length; x++) {
            glass[x] = diamond[(x + num) % glass.length];
        }

        show(cap);
        System.out.println(belt + "*");
        show(diamond);
        System.out.println(belt + "*");
        show(glass);
        System.out.println(belt + "*");
        show(cap);
    }
}
