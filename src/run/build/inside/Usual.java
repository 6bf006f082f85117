import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.InputMismatchException;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

/** Uses what first programs use, so that those classes go into an archive. See quick_java.rs. */
public final class Usual {
    private Usual() {}

    public static void main(String[] arguments) throws IOException {
        byte[] typed = "12 2.5 word\nsome words\n".getBytes(StandardCharsets.UTF_8);
        Scanner scanner = new Scanner(new ByteArrayInputStream(typed));
        int whole = scanner.nextInt();
        double part = scanner.nextDouble();
        try {
            scanner.nextInt();
        } catch (InputMismatchException expected) {
            scanner.next();
        }
        scanner.nextLine();
        String line = new BufferedReader(new InputStreamReader(new ByteArrayInputStream(typed))).readLine();
        List<String> words = new ArrayList<>(Arrays.asList(line.split("\\s+")));
        Collections.shuffle(words, new Random(1));
        Collections.sort(words);

        System.out.printf("%d %,d %.2f %-8s %c%n", whole, whole, part, line, 'c');
        System.out.println(new DecimalFormat("0.00").format(Double.parseDouble("2.5")));
        System.out.println("one " + whole);
        System.out.println("one " + line);
        System.out.println("one " + part + " more");
        System.out.println(whole + " and " + whole + " and " + line + words);
    }
}
