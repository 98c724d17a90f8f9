#include "server/import/warnings.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void warning_add(warning_list *list, const char *format, ...)
{
    error_info warning;
    char text[sizeof warning.message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    error_format(&warning, "%s", text);

    for (uint32_t i = 0; i < list->count; i++)
        if (strcmp(list->items[i].message, warning.message) == 0)
            return;
    if (list->count < WARNINGS_MAX - 1) {
        list->items[list->count++] = warning;
        return;
    }
    list->count = WARNINGS_MAX;
    error_format(&list->items[WARNINGS_MAX - 1], "and %u more", ++list->left_out);
}
