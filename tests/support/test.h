/* cmocka, with the headers that it needs first. SOURCE_DIR and BIN_DIR come from the build. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#define TEST(name) static void name(__attribute__((unused)) void **cmocka_state)

/* abort() is never reached: it tells static analysis that a failed check does not return. */
#define check(condition, ...)      \
    do {                           \
        if (!(condition)) {        \
            fail_msg(__VA_ARGS__); \
            abort();               \
        }                          \
    } while (0)

#define check_near(actual, expected, tolerance)                                                    \
    do {                                                                                           \
        double actual_ = (actual), expected_ = (expected);                                         \
        check(__builtin_fabs(actual_ - expected_) <= (tolerance), "%s is %.9g, not %.9g", #actual, \
              actual_, expected_);                                                                 \
    } while (0)

/* For the largest size of a test that also runs smaller, which sanitizers would take minutes on. */
#ifdef SANITIZED
#define skip_when_sanitized() skip()
#else
#define skip_when_sanitized() (void)0
#endif

#define check_contains(text, part) check(strstr(text, part), "\"%s\" lacks \"%s\"", text, part)
