/* For LD_PRELOAD. Says that the kernel has version 1 of Landlock, as Linux 5.13 to 5.18 do. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdarg.h>
#include <sys/syscall.h>

enum { ARGUMENTS = 6, ASKS_FOR_VERSION = 1 };

static long (*real_syscall)(long, ...);

/* Before any child shares our memory, since looking a name up allocates. */
__attribute__((constructor)) static void find_real_syscall(void) {
    *(void **)&real_syscall = dlsym(RTLD_NEXT, "syscall");
}

long syscall(long number, ...) {
    long word[ARGUMENTS];
    va_list given;
    va_start(given, number);
    for (int index = 0; index < ARGUMENTS; index++) {
        word[index] = va_arg(given, long);
    }
    va_end(given);
    if (number == SYS_landlock_create_ruleset && (int)word[2] == ASKS_FOR_VERSION) {
        return 1;
    }
    return real_syscall(number, word[0], word[1], word[2], word[3], word[4], word[5]);
}
