/* Added to the end of a program under a `seed`, in place of the C library's random numbers. They
 * are those of glibc after srand(seed) and srand48(seed), on every system. It has to compile as C or C++, under
 * any standard, and after any code, so every name of ours has a prefix. */
#include <stdio.h>
#include <stdlib.h>

#ifndef DIFFTESTER_WAYS
#define DIFFTESTER_WAYS ""
#endif
#define DIFFTESTER_QUOTED(text) #text
#define DIFFTESTER_PREFIX(prefix) DIFFTESTER_QUOTED(prefix)
/* Defines the library's name without having to match the library's declaration of it. */
#define DIFFTESTER_AS(name, type, parameters)                                                     \
    type difftester_##name parameters __asm__(DIFFTESTER_PREFIX(__USER_LABEL_PREFIX__) #name);    \
    type difftester_##name parameters

static unsigned difftester_state[31];
static unsigned long difftester_steps, difftester_draws, difftester_draws48;
static int difftester_seeds_again;
__attribute__((unused)) static int difftester_has_state48;
static const char *difftester_function48;

static unsigned difftester_step(void) {
    unsigned *difftester_sum = &difftester_state[(difftester_steps + 3) % 31];
    *difftester_sum += difftester_state[difftester_steps++ % 31];
    return *difftester_sum >> 1;
}

static unsigned difftester_given_seed(void) {
    const char *difftester_seed = getenv("DIFFTESTER_SEED");
    return (unsigned)strtoul(difftester_seed ? difftester_seed : "1", NULL, 10);
}

static unsigned difftester_draw(void) {
    difftester_draws++;
    if (difftester_steps == 0) {
        /* glibc takes the seed as a signed word, so from 2^31 on it is negative. */
        long difftester_word = (int)difftester_given_seed();
        int difftester_index;
        difftester_word += difftester_word == 0;
        for (difftester_index = 0; difftester_index < 31; difftester_index++) {
            difftester_state[difftester_index] = (unsigned)difftester_word;
            /* Times 16807 modulo 2^31 - 1, without overflow. */
            difftester_word = 16807 * (difftester_word % 127773) - 2836 * (difftester_word / 127773);
            difftester_word += difftester_word < 0 ? 2147483647 : 0;
        }
        while (difftester_steps < 310) {
            difftester_step();
        }
    }
    return difftester_step();
}

/* Within one second the clock gives the same seed, and so the same numbers again. */
static void difftester_restart(void) {
    difftester_seeds_again |= difftester_draws > 0;
    difftester_steps = 0;
}

#if defined DIFFTESTER_USES_drand48 || defined DIFFTESTER_USES_lrand48 || defined DIFFTESTER_USES_mrand48
__extension__ typedef unsigned long long difftester_wide;
static difftester_wide difftester_state48;

/* The 48-bit generator of POSIX. */
static difftester_wide difftester_draw48(const char *difftester_function) {
    difftester_function48 = difftester_function;
    if (!difftester_has_state48) {
        difftester_state48 = (difftester_wide)difftester_given_seed() << 16 | 0x330E;
        difftester_has_state48 = 1;
    }
    difftester_draws48++;
    difftester_state48 = difftester_state48 * ((difftester_wide)5 << 32 | 0xDEECE66DU) + 0xB;
    return difftester_state48 &= ((difftester_wide)1 << 48) - 1;
}
#endif

static void difftester_note_draws(unsigned long difftester_count, const char *difftester_function) {
    const char *difftester_sign = getenv("DIFFTESTER_NOTE");
    if (difftester_count && difftester_sign && *difftester_sign) {
        fprintf(stderr, "%s draws %lu to %s%s%s\n", difftester_sign, difftester_count, difftester_function,
                DIFFTESTER_WAYS, difftester_seeds_again ? ", with a new seed in between" : "");
    }
}

__attribute__((destructor)) static void difftester_report_draws(void) {
    difftester_note_draws(difftester_draws, "rand()");
    difftester_note_draws(difftester_draws48, difftester_function48);
}

DIFFTESTER_AS(rand, int, (void)) { return (int)(difftester_draw() & RAND_MAX); }
DIFFTESTER_AS(srand, void, (unsigned difftester_seed)) {
    (void)difftester_seed;
    difftester_restart();
}
#ifdef DIFFTESTER_USES_random
DIFFTESTER_AS(random, long, (void)) { return (long)difftester_draw(); }
#endif
#ifdef DIFFTESTER_USES_srandom
DIFFTESTER_AS(srandom, void, (unsigned difftester_seed)) {
    (void)difftester_seed;
    difftester_restart();
}
#endif
#ifdef DIFFTESTER_USES_srand48
DIFFTESTER_AS(srand48, void, (long difftester_seed)) {
    (void)difftester_seed;
    difftester_seeds_again |= difftester_draws48 > 0;
    difftester_has_state48 = 0;
}
#endif
#ifdef DIFFTESTER_USES_drand48
DIFFTESTER_AS(drand48, double, (void)) { return (double)difftester_draw48("drand48()") / 281474976710656.0; }
#endif
#ifdef DIFFTESTER_USES_lrand48
DIFFTESTER_AS(lrand48, long, (void)) { return (long)(difftester_draw48("lrand48()") >> 17); }
#endif
#ifdef DIFFTESTER_USES_mrand48
DIFFTESTER_AS(mrand48, long, (void)) { return (int)(difftester_draw48("mrand48()") >> 16); }
#endif
#ifdef DIFFTESTER_USES_arc4random
DIFFTESTER_AS(arc4random, unsigned, (void)) { return difftester_draw(); }
#endif
#ifdef DIFFTESTER_USES_arc4random_uniform
DIFFTESTER_AS(arc4random_uniform, unsigned, (unsigned difftester_count)) {
    return difftester_count ? difftester_draw() % difftester_count : 0;
}
#endif
