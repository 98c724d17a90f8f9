/* Everything that a client says, in each language. */
#pragma once

#include "common/model/player.h"

#include <stdarg.h>

typedef enum { LANGUAGE_ENGLISH, LANGUAGE_CHINESE, LANGUAGE_COUNT } language;

typedef enum {
#define PHRASE(id, english, chinese) TEXT_##id,
#include "client/present/phrase_table.h"
#undef PHRASE
    TEXT_COUNT,
} phrase;

/* A phrase with its blanks filled. As a temporary, it lasts to the end of its statement:
 *   label_draw(c, b, phrase_fill(spoken, TEXT_ROUND, 3u).text, style); */
typedef struct {
    char text[2 * CHAT_BYTES];
} sentence;

const char *phrase_text(language spoken, phrase id);
sentence phrase_fill(language spoken, int id, ...);
/* An error or a warning, which comes in English. */
sentence translated(language spoken, const char *english);
sentence phrase_fill_list(language spoken, phrase id, va_list blanks);

/* "1:05", or "1:02:03". */
sentence phrase_clock(double seconds);
