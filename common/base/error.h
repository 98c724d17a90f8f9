/* Why an operation failed, as one line for a person: the place, the cause and the remedy. */
#pragma once

#include <stdbool.h>

/* To gcc, plain "printf" means the target's own, and Microsoft's has no %zu. We link MinGW's. */
#ifdef __clang__
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#endif

/* Process exit statuses, shared by every program. */
enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

typedef struct {
    char message[768]; /* valid UTF-8 with no control codes, whatever was formatted into it */
} error_info;

void error_format(error_info *error, const char *format, ...) PRINTF_LIKE(2, 3);
void error_format_prefix(error_info *error, const char *format, ...) PRINTF_LIKE(2, 3);

static inline bool error_false(void)
{
    return false;
}

/* Both are false, so that a function can `return error_set(...)`. They are macros so that static
 * analysis sees that. A prefix is joined to the message with ": ". */
#define error_set(...) (error_format(__VA_ARGS__), error_false())
#define error_prefix(...) (error_format_prefix(__VA_ARGS__), error_false())
