import java.util.*;

class RocketShip {
    static int n;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Enter rocket size: ");
        n = in.nextInt();
        nose();
        bar();
        top();
        bottom();
        bar();
        bottom();
        top();
        bar();
        nose();
    }

    public static void nose() {
        for (int i = 1; i <= 2 * n - 1; i++) {
            for (int j = 1; j <= 2 * n - i; j++) System.out.print(" ");
            for (int j = 1; j <= i; j++) System.out.print("/");
            System.out.print("**");
            for (int j = 1; j <= i; j++) System.out.print("\\");
            System.out.println();
        }
    }

    public static void bar() {
        System.out.print("*");
        for (int i = 1; i <= n; i++) System.out.print("====");
        System.out.println("*");
    }

    public static void top() {
        for (int i = 1; i <= n; i++) {
            System.out.print("|");
            for (int k = 1; k <= 2; k++) {
                for (int j = 1; j <= n - i; j++) System.out.print(".");
                for (int j = 1; j <= i; j++) System.out.print("/\\");
                for (int j = 1; j <= n - i; j++) System.out.print(".");
            }
            System.out.println("|");
        }
    }

    public static void bottom() {
        for (int i = n; i >= 1; i--) {
            System.out.print("|");
            for (int k = 1; k <= 2; k++) {
                for (int j = 1; j <= n - i; j++) System.out.print(".");
                for (int j = 1; j <= i; j++) System.out.print("\\/");
                for (int j = 1; j <= n - i; j++) System.out.print(".");
            }
            System.out.println("|");
        }
    }
}
