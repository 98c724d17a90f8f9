#include "client/present/phrases.h"

#include "common/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const phrases[TEXT_COUNT][LANGUAGE_COUNT] = {
#define PHRASE(id, english, chinese) {english, chinese},
#include "client/present/phrase_table.h"
#undef PHRASE
};

const char *phrase_text(language spoken, phrase id)
{
    return phrases[id][spoken];
}

sentence phrase_fill(language spoken, int id, ...)
{
    sentence filled;
    va_list blanks;
    va_start(blanks, id);
    vsnprintf(filled.text, sizeof filled.text, phrases[id][spoken], blanks);
    va_end(blanks);
    return filled;
}

language language_of_locale(void)
{
    static const char *const variables[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG", NULL};
    for (const char *const *name = variables; *name; name++) {
        const char *value = getenv(*name);
        if (value && value[0])
            return strncmp(value, "zh", 2) == 0 ? LANGUAGE_CHINESE : LANGUAGE_ENGLISH;
    }
    return LANGUAGE_ENGLISH;
}

sentence phrase_clock(double seconds)
{
    sentence clock;
    unsigned whole = seconds > 0 ? (unsigned)seconds : 0;
    if (whole >= 3600)
        snprintf(clock.text, sizeof clock.text, "%u:%02u:%02u", whole / 3600, whole / 60 % 60,
                 whole % 60);
    else
        snprintf(clock.text, sizeof clock.text, "%u:%02u", whole / 60, whole % 60);
    return clock;
}
