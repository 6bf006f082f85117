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

/* On Linux this does nothing to a pipe. Here it would throw the rest of the input away. */
int __real_fflush(FILE *stream);
int __wrap_fflush(FILE *stream) { return stream == stdin ? 0 : __real_fflush(stream); }

__attribute__((weak)) char *gets(char *line) {
    if (!fgets(line, INT32_MAX, stdin)) {
        return NULL;
    }
    line[strcspn(line, "\n")] = '\0';
    return line;
}

/* A merge sort, as on Linux, so that equal items keep their order. */
void __wrap_qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count < 2) {
        return;
    }
    char *left = items, *middle = left + count / 2 * size, *right = middle, *end = left + count * size;
    __wrap_qsort(left, count / 2, size, compare);
    __wrap_qsort(right, count - count / 2, size, compare);
    char *merged = malloc(count * size), *next = merged;
    for (; left < middle; next += size) {
        char **from = right == end || compare(left, right) <= 0 ? &left : &right;
        memcpy(next, *from, size);
        *from += size;
    }
    memcpy(items, merged, (size_t)(next - merged));
    free(merged);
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
