// Follows <random> under a `seed`. Every engine that the program makes, whatever its type and its
// seed, draws from one mt19937.
#ifndef DIFFTESTER_ENGINES
#define DIFFTESTER_ENGINES
#include <cstdio>
#include <cstdlib>
#include <random>
#include <type_traits>

#ifndef DIFFTESTER_WAYS
#define DIFFTESTER_WAYS ""
#endif

namespace std {
struct difftester_source {
    mt19937 engine;
    unsigned long draws;
    bool seeds_again;
    // The latest draws that a device made in a row, and the engine as it was before them.
    unsigned long device_draws;
    mt19937 before_device;

    difftester_source() : engine(), draws(0), seeds_again(false), device_draws(0), before_device() { restart(); }

    unsigned draw(bool is_by_a_device) {
        if (is_by_a_device && device_draws == 0) {
            before_device = engine;
        }
        device_draws = is_by_a_device ? device_draws + 1 : 0;
        draws++;
        return static_cast<unsigned>(engine());
    }

    // What a device gave just before an engine is seeded was that seed, and so no draw.
    void take_back_the_seed() {
        if (device_draws > 0) {
            engine = before_device;
            draws -= device_draws;
            device_draws = 0;
        }
    }

    void restart() {
        const char *seed = getenv("DIFFTESTER_SEED");
        engine.seed(static_cast<unsigned>(strtoul(seed ? seed : "1", nullptr, 10)));
        seeds_again = draws > 0;
    }

    static difftester_source &shared() {
        static difftester_source source;
        return source;
    }

    ~difftester_source() {
        const char *sign = getenv("DIFFTESTER_NOTE");
        if (draws > 0 && sign && *sign) {
            fprintf(stderr, "%s draws %lu to <random>%s%s\n", sign, draws, DIFFTESTER_WAYS,
                    seeds_again ? ", with a new seed in between" : "");
        }
    }
};

struct difftester_engine {
    typedef unsigned result_type;

    // A constant or the time gives the same numbers again. A device's value, which is unsigned, does not.
    difftester_engine() {}
    template <class Seed> difftester_engine(Seed &&value) { seed(value); }
    void seed() { difftester_source::shared().restart(); }
    template <class Seed> void seed(Seed &&) {
        difftester_source::shared().take_back_the_seed();
        if (is_signed<typename decay<Seed>::type>::value) {
            seed();
        }
    }
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return 0xffffffff; }

    result_type operator()() { return difftester_source::shared().draw(false); }
};

struct difftester_device {
    typedef unsigned result_type;

    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return 0xffffffff; }
    double entropy() const { return 0; }
    result_type operator()() { return difftester_source::shared().draw(true); }
};
}

#define mt19937 difftester_engine
#define mt19937_64 difftester_engine
#define default_random_engine difftester_engine
#define minstd_rand difftester_engine
#define minstd_rand0 difftester_engine
#define ranlux24 difftester_engine
#define ranlux48 difftester_engine
#define knuth_b difftester_engine
#define random_device difftester_device
#endif
