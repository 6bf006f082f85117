import java.util.Scanner;

/** Reads some marks, and prints each one's grade and their mean. */
public class Marks {
    static String grade(int mark) {
        if (mark >= 70) {
            return "A";
        }
        if (mark >= 50) {
            return "B";
        }
        return "F";
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        System.out.print("How many marks? ");
        int count = input.nextInt();
        int total = 0;
        for (int number = 1; number <= count; number++) {
            System.out.print("Mark " + number + ": ");
            int mark = input.nextInt();
            total += mark;
            System.out.println("Grade: " + grade(mark));
        }
        System.out.printf("Mean: %.2f%n", (double) total / count);
    }
}
