#include "client/present/phrases.h"

#include "common/base/duration.h"
#include "common/base/text.h"
#include "common/translation/translation.h"

#include <stdio.h>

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

sentence translated(language spoken, const char *english)
{
    sentence words;
    if (spoken == LANGUAGE_CHINESE)
        translate_to_chinese(words.text, sizeof words.text, english);
    else
        text_copy(words.text, sizeof words.text, english);
    return words;
}

sentence phrase_clock(double seconds)
{
    sentence clock;
    duration_format(clock.text, seconds > 0 ? (uint32_t)seconds : 0);
    return clock;
}
