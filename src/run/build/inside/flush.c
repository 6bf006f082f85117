/* Linked into every C and C++ submission, so that its output reaches a pipe as it would
 * reach a terminal, and what it printed before a crash or a hang is not lost. It has to
 * compile as either language, under any standard that an assignment may choose. */
#if !defined(__cplusplus) && !defined(_XOPEN_SOURCE)
#define _XOPEN_SOURCE 700
#endif
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __cplusplus
#include <iostream>
#endif

#ifdef __cplusplus
extern "C"
#endif
void difftester_note_return(void);

/* A call that ends the program never gets here. */
void difftester_note_return(void) {
    const char *sign = getenv("DIFFTESTER_NOTE");
    if (sign && *sign) {
        fprintf(stderr, "%s returned\n", sign);
    }
}

#ifndef __wasi__ /* In a web page, web/src/runners/support.c does the rest. */
#ifndef _WIN32
#include <pthread.h>

/* Flushing is not safe in a handler, but the program is dying either way. */
static void flush_and_die(int signal_number) {
#ifdef __cplusplus
    std::cout.flush();
#endif
    fflush(stdout);
    /* Not raise(), which a payroll exercise may have taken as a name. */
    pthread_kill(pthread_self(), signal_number);
}

static void flush_on_fatal_signals(void) {
    static const int fatal[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT, SIGXCPU};
    /* Endless recursion leaves no room on the usual stack. */
    static char spare_stack[1 << 17];
    struct sigaction action;
    stack_t stack;
    size_t i;

    memset(&stack, 0, sizeof stack);
    stack.ss_sp = spare_stack;
    stack.ss_size = sizeof spare_stack;
    sigaltstack(&stack, NULL);
    memset(&action, 0, sizeof action);
    action.sa_handler = flush_and_die;
    action.sa_flags = (int)(SA_ONSTACK | SA_RESETHAND);
    for (i = 0; i < sizeof fatal / sizeof fatal[0]; i++) {
        sigaction(fatal[i], &action, NULL);
    }
}
#endif

__attribute__((constructor)) static void set_buffering(void) {
#ifdef __cplusplus
    std::ios_base::Init streams;
#endif
#ifndef _WIN32
    /* A sanitizer's own handlers say where the crash was. */
    if (!getenv("DIFFTESTER_CHECKED")) {
        flush_on_fatal_signals();
    }
    if (!getenv("DIFFTESTER_UNBUFFERED")) {
        setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
        return;
    }
#endif
    /* Windows has neither line buffering nor these signals. */
    setvbuf(stdout, NULL, _IONBF, 0);
#ifdef __cplusplus
    std::cout.setf(std::ios_base::unitbuf);
#endif
}
#endif
