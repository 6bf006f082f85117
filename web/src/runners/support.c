/* Linked into every C and C++ program that the page builds. It supplies what first programs use
 * and WASI's libraries lack. `program.ts` is the other end. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define FROM_THE_PAGE(name) __attribute__((import_module("page"), import_name(name)))
FROM_THE_PAGE("command") void difftester_command(const char *text, size_t length);
FROM_THE_PAGE("grow") void difftester_grow(intptr_t bytes);

/* Before the program's own constructors, which may open files. */
__attribute__((constructor(101))) static void start(void) {
    static char line[BUFSIZ];
    chdir(getenv("PWD"));
    setvbuf(stdout, line, getenv("DIFFTESTER_UNBUFFERED") ? _IONBF : _IOLBF, sizeof line);
}

__attribute__((export_name("difftester_flush"))) void difftester_flush(void) { fflush(stdout); }

void *__real_sbrk(intptr_t bytes);
void *__wrap_sbrk(intptr_t bytes) {
    difftester_grow(bytes);
    return __real_sbrk(bytes);
}

__attribute__((weak)) int system(const char *command) {
    if (command) {
        difftester_command(command, strlen(command));
    }
    return 1;
}

/* With these, `try` and `throw` link. Nothing can be caught, so a throw ends the program. */
void *__cxa_allocate_exception(size_t size) { return malloc(size); }
void __cxa_free_exception(void *thrown) { free(thrown); }

/* The second word of a type_info is its name. */
_Noreturn void __cxa_throw(void *thrown, const char **type, void *(*destroy)(void *)) {
    (void)thrown;
    (void)destroy;
    fprintf(stderr, "terminate called after throwing an instance of '%s'\n", type[1]);
    abort();
}

_Noreturn void __cxa_rethrow(void) { abort(); }
void *__cxa_begin_catch(void *thrown) { return thrown; }
void __cxa_end_catch(void) {}
