package difftester;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;

/** Under a `seed`, every generator that a program makes is one of these, and all are one. */
public class Seeded extends Random {
    private static final long serialVersionUID = 1;
    private static final int CALLS_SHOWN = 3;
    private static final long SEED = Long.parseLong(System.getenv().getOrDefault("DIFFTESTER_SEED", "1"));
    private static final Source SOURCE = new Source();
    private static final Set<String> CALLS = new LinkedHashSet<>();
    private static int count;
    private static int digest;

    private static final class Source extends Random {
        private static final long serialVersionUID = 1;

        Source() {
            super(SEED);
        }

        int bits(int bits) {
            return next(bits);
        }
    }

    public Seeded() {}

    /** A constant or the time, given again, gives the same numbers again. */
    public Seeded(long seed) {
        if (count > 0) {
            noting("a new seed in between").setSeed(SEED);
        }
    }

    private static synchronized Source noting(String call) {
        if (count++ == 0) {
            Runtime.getRuntime().addShutdownHook(new Thread(Seeded::report));
        }
        digest = digest * 31 + call.hashCode();
        if (CALLS.size() < CALLS_SHOWN) {
            CALLS.add(call);
        }
        return SOURCE;
    }

    private static synchronized void report() {
        String calls = String.join(" and ", CALLS);
        String sign = System.getenv("DIFFTESTER_NOTE");
        if (sign != null) {
            System.err.println(sign + " draws " + count + " to " + calls + " #" + digest);
        }
    }

    public static Seeded current() {
        return new Seeded();
    }

    public static Seeded getInstanceStrong() {
        return new Seeded();
    }

    public static double random() {
        return noting("Math.random()").nextDouble();
    }

    public static void shuffle(List<?> list) {
        Collections.shuffle(list, noting("shuffle(a list of " + list.size() + ")"));
    }

    public static void shuffle(List<?> list, Object generator) {
        shuffle(list);
    }

    @Override
    public void setSeed(long seed) {}

    @Override
    protected int next(int bits) {
        return noting(bits + " bits").bits(bits);
    }

    @Override
    public int nextInt(int bound) {
        return noting("nextInt(" + bound + ")").nextInt(bound);
    }

    /** Random has this method from Java 17, so it is looked up. Before, only ThreadLocalRandom had it. */
    public int nextInt(int origin, int bound) {
        Random source = noting("nextInt(" + origin + ", " + bound + ")");
        if (origin >= bound) {
            throw new IllegalArgumentException("bound must be greater than origin");
        }
        try {
            return (Integer) Random.class.getMethod("nextInt", int.class, int.class).invoke(source, origin, bound);
        } catch (ReflectiveOperationException beforeJava17) {
            return origin + source.nextInt(bound - origin);
        }
    }

    @Override
    public double nextGaussian() {
        return noting("nextGaussian()").nextGaussian();
    }

    @Override
    public double nextDouble() {
        return noting("nextDouble()").nextDouble();
    }

    @Override
    public boolean nextBoolean() {
        return noting("nextBoolean()").nextBoolean();
    }
}
