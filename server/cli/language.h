/* The language in which the server speaks to people. JSON is never translated. */
#pragma once

#include "common/base/error.h"

#include <stdint.h>

typedef enum { CLI_ENGLISH, CLI_CHINESE } cli_language;

extern const char *const language_ids[];

/* Of the log too. It starts as the user's own. Call it before starting threads. */
void language_choose(cli_language language);
cli_language language_chosen(void);
/* Prints a line on standard output. */
void language_print(const char *format, ...) PRINTF_LIKE(1, 2);
