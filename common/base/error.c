#include "common/base/error.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>

/* A message that outgrows its room loses its middle: the cause and the remedy come last. */
static void keep_both_ends(error_info *error, const char *text)
{
    enum { HALF = sizeof error->message / 2 - 4 };
    size_t size = strlen(text);
    if (size < sizeof error->message) {
        text_clean(error->message, sizeof error->message, text, size);
        return;
    }
    size_t at = text_clean(error->message, HALF, text, size);
    memcpy(error->message + at, "...", 4);
    const char *tail = text + size - HALF;
    while ((*tail & 0xc0) == 0x80)
        tail++;
    text_clean(error->message + at + 3, sizeof error->message - at - 3, tail, strlen(tail));
}

void error_format(error_info *error, const char *format, ...)
{
    char text[8192];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    keep_both_ends(error, text);
}

void error_format_prefix(error_info *error, const char *format, ...)
{
    char prefix[6144];
    va_list values;
    va_start(values, format);
    vsnprintf(prefix, sizeof prefix, format, values);
    va_end(values);
    error_format(error, "%s: %s", prefix, error->message);
}
