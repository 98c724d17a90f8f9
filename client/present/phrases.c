#include "client/present/phrases.h"

#include "common/base/duration.h"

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

sentence phrase_fill_list(language spoken, phrase id, va_list blanks)
{
    sentence filled;
    vsnprintf(filled.text, sizeof filled.text, phrases[id][spoken], blanks);
    return filled;
}

sentence phrase_fill(language spoken, int id, ...)
{
    va_list blanks;
    va_start(blanks, id);
    sentence filled = phrase_fill_list(spoken, (phrase)id, blanks);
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
    duration_format(clock.text, seconds > 0 ? (uint32_t)seconds : 0);
    return clock;
}
