/* Counts the blocks that a program allocates, or is handed, and never frees. The linker sends its
 * calls here (--wrap), so what the standard library keeps for itself is not counted, and the
 * sanitizer tells us of every free. It has to compile as C or C++, under any standard. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#ifdef USES_LOCALES
#include <iostream>
#endif

#ifdef __cplusplus
extern "C" {
#endif

#ifndef OPTIONS
#define OPTIONS ""
#endif
#define BUCKETS (1 << 18)
#define MOST_BLOCKS (1 << 22)
#define BUCKET_OF(address) (&buckets[((size_t)(address) >> 4) % BUCKETS])
#define CALLER __builtin_return_address(0)

int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, size_t),
                                              void (*)(const volatile void *));
int __sanitizer_get_ownership(const volatile void *address);
size_t __sanitizer_get_allocated_size(const volatile void *address);
void __sanitizer_symbolize_pc(void *pc, const char *format, char *out, size_t size);
void __sanitizer_start_switch_fiber(void **saved, const void *bottom, size_t size);
void __sanitizer_finish_switch_fiber(void *saved, const void **old_bottom, size_t *old_size);
extern char **environ;

__attribute__((no_sanitize_address)) const char *__asan_default_options(void) { return OPTIONS; }

/* Block 0 stands for none. */
static struct {
    const volatile void *address;
    void *caller;
    size_t size;
    unsigned next;
    int is_from_new;
} blocks[MOST_BLOCKS];
static unsigned buckets[BUCKETS], used, spare;
static volatile int lock;
static int left_early, gave_up;
static char note_sign[32];

static void *remember(void *address, size_t size, void *caller, int is_from_new) {
    unsigned index;
    while (__sync_lock_test_and_set(&lock, 1)) {
    }
    if (address && (spare || used + 1 < MOST_BLOCKS)) {
        index = spare ? spare : ++used;
        spare = spare ? blocks[index].next : 0;
        blocks[index].address = address;
        blocks[index].caller = caller;
        blocks[index].size = size;
        blocks[index].is_from_new = is_from_new;
        blocks[index].next = *BUCKET_OF(address);
        *BUCKET_OF(address) = index;
    }
    __sync_lock_release(&lock);
    return address;
}

static void on_free(const volatile void *address) {
    unsigned *link, index;
    while (__sync_lock_test_and_set(&lock, 1)) {
    }
    for (link = BUCKET_OF(address); (index = *link) != 0; link = &blocks[index].next) {
        if (blocks[index].address == address) {
            *link = blocks[index].next;
            blocks[index].address = NULL;
            blocks[index].next = spare;
            spare = index;
            break;
        }
    }
    __sync_lock_release(&lock);
}

static void on_allocation(const volatile void *address, size_t size) {
    (void)address;
    (void)size;
}

/* Without /proc the sanitizer does not know where the stack is, and would take what a caught
 * exception leaves there for an overflow. The environment lies above every frame. */
__attribute__((constructor(101), no_sanitize_address)) static void start(void) {
    size_t top = ((size_t)environ | 0xfff) + 1, size = (size_t)1 << 30;
    struct rlimit stack;
    void *saved = NULL;
    /* The sign is taken out of the environment, so that the program cannot write a note itself. */
    char *sign = getenv("DIFFTESTER_NOTE");
    if (sign) {
        snprintf(note_sign, sizeof note_sign, "%s", sign);
        memset(sign, 0, strlen(sign));
    }
    if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur < size) {
        size = stack.rlim_cur;
    }
    __sanitizer_start_switch_fiber(&saved, (void *)(top - size), size);
    __sanitizer_finish_switch_fiber(saved, NULL, NULL);
    __sanitizer_install_malloc_and_free_hooks(on_allocation, on_free);
}

/* The lowest priority runs last, after the program's own destructors. */
__attribute__((destructor(101))) static void report(void) {
    char place[256] = "";
    unsigned long count = 0, bytes = 0;
    unsigned index;
#ifdef USES_LOCALES
    /* A locale owns its facets, and the standard streams never let go of their locales. */
    std::locale::global(std::locale::classic());
    std::cin.imbue(std::locale());
    std::cout.imbue(std::locale());
    std::cerr.imbue(std::locale());
#endif
    for (index = 1; index <= used; index++) {
        /* After exit(), no local object is destroyed, however well the program is written. */
        if (blocks[index].address && !(left_early && blocks[index].is_from_new)) {
            if (count < 20 && (!strchr(place, ':') || strstr(place, "/usr/"))) {
                __sanitizer_symbolize_pc(blocks[index].caller, "%s:%l", place, sizeof place);
            }
            count++;
            bytes += blocks[index].size;
        }
    }
    fprintf(stderr, "%s leaks %lu %lu %d %s\n", note_sign, count, bytes, gave_up, place);
}

/* For a block that the library has just handed to the program, perhaps not for the first time. */
static void *adopt(void *address, void *caller, int is_from_new) {
    if (!address || !__sanitizer_get_ownership(address)) {
        return address;
    }
    on_free(address);
    return remember(address, __sanitizer_get_allocated_size(address), caller, is_from_new);
}

/* Each stands in for a function that hands over a block, which is `block` once it has returned.
 * The real one is weak, since a name that the program defines itself is not wrapped. */
#define WRAP(type, name, parameters, arguments, block, is_from_new)                               \
    type __real_##name parameters __attribute__((weak));                                          \
    type __wrap_##name parameters {                                                               \
        type result = __real_##name arguments;                                                    \
        adopt(block, CALLER, is_from_new);                                                        \
        return result;                                                                            \
    }

WRAP(void *, malloc, (size_t size), (size), result, 0)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), result, 0)
WRAP(void *, realloc, (void *old, size_t size), (old, size), result, 0)
WRAP(void *, reallocarray, (void *old, size_t count, size_t size), (old, count, size), result, 0)
WRAP(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size), result, 0)
WRAP(void *, memalign, (size_t alignment, size_t size), (alignment, size), result, 0)
WRAP(void *, valloc, (size_t size), (size), result, 0)
WRAP(int, posix_memalign, (void **out, size_t alignment, size_t size), (out, alignment, size), result ? NULL : *out, 0)
WRAP(void *, strdup, (const char *text), (text), result, 0)
WRAP(void *, strndup, (const char *text, size_t most), (text, most), result, 0)
WRAP(void *, wcsdup, (const void *text), (text), result, 0)
WRAP(void *, realpath, (const char *path, char *out), (path, out), out ? NULL : result, 0)
WRAP(void *, getcwd, (char *out, size_t size), (out, size), out ? NULL : result, 0)
WRAP(long, getline, (char **line, size_t *size, FILE *file), (line, size, file), *line, 0)
WRAP(long, getdelim, (char **line, size_t *size, int end, FILE *file), (line, size, end, file), *line, 0)
WRAP(int, vasprintf, (char **out, const char *format, va_list values), (out, format, values), result < 0 ? NULL : *out, 0)

int __wrap_asprintf(char **out, const char *format, ...) {
    int length;
    va_list values;
    va_start(values, format);
    length = __real_vasprintf(out, format, values);
    va_end(values);
    adopt(length < 0 ? NULL : *out, CALLER, 0);
    return length;
}

/* `%ms` makes scanf allocate the string. `count` is how many conversions it stored. */
static void adopt_scanned(const char *format, va_list places, int count, void *caller) {
    while (count > 0 && (format = strchr(format, '%')) != NULL) {
        const char *flags = format + 1, *letter = flags + strspn(flags, "*'0123456789mhlLqjzt");
        void **place = *letter == '%' || *flags == '*' ? NULL : va_arg(places, void **);
        if (place && memchr(flags, 'm', (size_t)(letter - flags))) {
            adopt(*place, caller, 0);
        }
        count -= place && *letter != 'n';
        /* A set may hold a percent sign, and a bracket as its first member. */
        format = *letter == '[' ? strchr(letter + 2 + (letter[1] == '^'), ']') : letter;
        if (!format || !*format++) {
            return;
        }
    }
}

#define WRAP_SCAN(name, parameters, scan, from)                                                   \
    int __wrap_##name parameters {                                                                \
        int count;                                                                                \
        va_list places;                                                                           \
        va_start(places, format);                                                                 \
        count = scan(from, format, places);                                                       \
        va_end(places);                                                                           \
        va_start(places, format);                                                                 \
        adopt_scanned(format, places, count, CALLER);                                             \
        va_end(places);                                                                           \
        return count;                                                                             \
    }
/* glibc's headers give these functions a prefix that depends on the standard. */
#define WRAP_SCANS(prefix)                                                                        \
    WRAP_SCAN(prefix##scanf, (const char *format, ...), vfscanf, stdin)                           \
    WRAP_SCAN(prefix##fscanf, (FILE *file, const char *format, ...), vfscanf, file)               \
    WRAP_SCAN(prefix##sscanf, (const char *text, const char *format, ...), vsscanf, text)
WRAP_SCANS(__isoc99_)
WRAP_SCANS(__isoc23_)

void __real_exit(int) __attribute__((weak));

void __wrap_exit(int status) {
    left_early = 1;
    gave_up = status != 0;
    __real_exit(status);
}

#ifdef __cplusplus
/* operator new and new[]: plain, with std::nothrow, with an alignment, and with both. */
#define WRAP_NEWS(ending, parameters, arguments)                                                  \
    WRAP(void *, _Znwm##ending, parameters, arguments, result, 1)                                 \
    WRAP(void *, _Znam##ending, parameters, arguments, result, 1)
WRAP(void *, _Znwm, (size_t size), (size), result, 1)
WRAP(void *, _Znam, (size_t size), (size), result, 1)
WRAP_NEWS(RKSt9nothrow_t, (size_t size, void *tag), (size, tag))
WRAP_NEWS(St11align_val_t, (size_t size, size_t alignment), (size, alignment))
WRAP_NEWS(St11align_val_tRKSt9nothrow_t, (size_t size, size_t alignment, void *tag), (size, alignment, tag))
}
#endif
