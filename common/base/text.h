/* UTF-8, and text as people save and type it. */
#pragma once

#include "common/base/bytes.h"

#define UTF8_INVALID UINT32_MAX

/* Decodes the character at *at, which is below `size`, and moves past it. A malformed byte gives
 * UTF8_INVALID and moves by one. */
uint32_t utf8_next(const char *text, size_t size, size_t *at);
size_t utf8_encode(char out[4], uint32_t code_point);
bool utf8_valid(const char *text, size_t size);

/* Rewrites a file's bytes as UTF-8 with no byte-order mark. Reads UTF-16 and UTF-32 by their marks.
 * Bytes of a legacy encoding stay as they are. */
void text_decode(byte_buffer *text);

/* Copies text that is safe to show: control codes and direction overrides go, line breaks and tabs
 * become spaces, malformed bytes become U+FFFD, and a cut falls between characters. Always ends
 * `out` with a NUL, and returns its length. `out` must not overlap `text`. */
size_t text_clean(char *out, size_t capacity, const char *text, size_t size);
/* True when text_clean would change nothing. */
bool text_is_clean(const char *text, size_t size);
/* Copies a string, cutting between characters if it does not fit. */
void text_copy(char *out, size_t capacity, const char *text);
/* Removes spaces from both ends, in place. */
void text_trim(char *text);

/* These fold ASCII letters only, whatever the locale. */
bool text_equal_nocase(const char *a, const char *b);
bool text_ends_with_nocase(const char *text, const char *suffix);
size_t text_common_length_nocase(const char *a, const char *b); /* in bytes, from the start */

/* One spelling for all that differ only in the case of any script's letters, or in whether accents
 * are characters of their own, as macOS stores them. NULL unless `text` is UTF-8. Free the result.
 */
char *text_fold(const char *text);
/* Whether both fold alike. Text that is not UTF-8 is compared as by text_equal_nocase. */
bool text_equal_folded(const char *a, const char *b);

/* The whole string must be the number: decimal, finite, with a point in any locale. */
bool text_to_number(const char *text, double *value);
bool text_to_u64(const char *text, uint64_t *value);

/* The entry of a NULL-terminated list that is the fewest edits from `word`; NULL if it is empty. */
const char *text_nearest(const char *word, const char *const *choices);
/* The index of `word` in a NULL-terminated list, in any letter case, or -1. */
int text_choice(const char *word, const char *const *choices);
/* Writes "a, b or c". */
void text_list_choices(char *out, size_t capacity, const char *const *choices);
