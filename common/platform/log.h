/* Levelled lines on standard error, from any thread. Whatever is formatted in stays on one line. */
#pragma once

#include "common/base/error.h"

#include <stddef.h>

typedef enum { LOG_DEBUG, LOG_INFO, LOG_WARNING, LOG_ERROR } log_level;
typedef enum { LOG_PLAIN, LOG_TIMED, LOG_JSON } log_format;

/* NULL-terminated. The formats that a user picks from are "text" and "json". */
extern const char *const log_level_names[], *const log_format_names[];

/* Call before starting threads. Until then: LOG_INFO, LOG_PLAIN. */
void log_configure(log_level least, log_format format);
/* Rewrites each message, unless the format is LOG_JSON. NULL leaves them in English. */
typedef void log_translator(char *out, size_t capacity, const char *english);
void log_set_translator(log_translator *translator);
void log_write(log_level level, const char *format, ...) PRINTF_LIKE(2, 3);

#define log_debug(...) log_write(LOG_DEBUG, __VA_ARGS__)
#define log_info(...) log_write(LOG_INFO, __VA_ARGS__)
#define log_warning(...) log_write(LOG_WARNING, __VA_ARGS__)
#define log_error(...) log_write(LOG_ERROR, __VA_ARGS__)

/* Logs the error and returns EXIT_FAILED. */
int error_report(const error_info *error);
