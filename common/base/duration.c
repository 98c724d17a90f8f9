#include "common/base/duration.h"

#include "common/base/text.h"

#include <stdio.h>

#define DIGITS "0123456789"

enum { COLONS_MAX = 2, FIELD_DIGITS_MAX = 9 };

bool duration_parse(const char *text, double *seconds)
{
    if (!strchr(text, ':'))
        return text_to_number(text, seconds) && *seconds >= 0;

    double minutes = 0;
    for (int colons = 0; strchr(text, ':'); colons++) {
        size_t length = strspn(text, DIGITS);
        if (colons == COLONS_MAX || length == 0 || length > FIELD_DIGITS_MAX || text[length] != ':')
            return false;
        double field = 0;
        for (; *text != ':'; text++)
            field = field * 10 + (*text - '0');
        if (colons > 0 && field >= 60)
            return false;
        minutes = minutes * 60 + field;
        text++;
    }
    double last;
    if (text[strspn(text, DIGITS ".")] || !text_to_number(text, &last) || last >= 60)
        return false;
    *seconds = minutes * 60 + last;
    return true;
}

void duration_format(char out[DURATION_TEXT_BYTES], uint32_t seconds)
{
    if (seconds < 3600)
        snprintf(out, DURATION_TEXT_BYTES, "%u:%02u", seconds / 60, seconds % 60);
    else
        snprintf(out, DURATION_TEXT_BYTES, "%u:%02u:%02u", seconds / 3600, seconds / 60 % 60,
                 seconds % 60);
}
