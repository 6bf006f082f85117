import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** Runs javac on one program after another, each in a folder of its own. See javac.rs. */
public final class Compiler {
    private static final DataInputStream IN = new DataInputStream(new BufferedInputStream(System.in));
    private static final DataOutputStream OUT = new DataOutputStream(new BufferedOutputStream(System.out));

    private Compiler() {}

    /** The arguments are javac's options. */
    public static void main(String[] options) throws IOException {
        for (int number = 0; ; number++) {
            Path folder = Path.of("program" + number);
            List<Path> given = new ArrayList<>();
            for (int left = IN.readInt(); left > 0; left--) {
                Path file = folder.resolve(readText());
                Files.createDirectories(file.getParent());
                given.add(Files.write(file, IN.readNBytes(IN.readInt())));
            }
            List<String> words = new ArrayList<>(List.of(options));
            words.addAll(List.of("-cp", folder.toString(), "-d", folder.toString()));
            for (int left = IN.readInt(); left > 0; left--) {
                words.add(folder.resolve(readText()).toString());
            }
            OutputStream unheard = OutputStream.nullOutputStream();
            int status = ToolProvider.getSystemJavaCompiler().run(null, unheard, unheard, words.toArray(new String[0]));
            List<Path> all;
            try (Stream<Path> found = Files.walk(folder)) {
                all = found.sorted(Comparator.reverseOrder()).collect(Collectors.toList());
            }
            for (Path path : all) {
                if (status == 0 && Files.isRegularFile(path) && !given.contains(path)) {
                    write(folder.relativize(path).toString().replace('\\', '/').getBytes(StandardCharsets.UTF_8));
                    write(Files.readAllBytes(path));
                }
                Files.delete(path);
            }
            write(new byte[0]);
            OUT.flush();
        }
    }

    private static String readText() throws IOException {
        return new String(IN.readNBytes(IN.readInt()), StandardCharsets.UTF_8);
    }

    private static void write(byte[] bytes) throws IOException {
        OUT.writeInt(bytes.length);
        OUT.write(bytes);
    }
}
