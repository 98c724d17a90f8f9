#include "common/base/text.h"

#include "common/base/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static bool is_break(uint32_t c)
{
    return (c >= '\t' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029;
}

/* Control codes, and the invisible characters that reorder or disguise text. The joiners stay:
 * emoji and several scripts need them. */
static bool is_hidden(uint32_t c)
{
    return c < 0x20 || (c >= 0x7f && c <= 0x9f) || c == 0x61c || c == 0x200b || c == 0x200e ||
           c == 0x200f || (c >= 0x202a && c <= 0x202e) || (c >= 0x2060 && c <= 0x206f) ||
           c == 0xfeff;
}

size_t text_clean(char *out, size_t capacity, const char *text, size_t size)
{
    size_t length = 0;
    for (size_t at = 0; at < size;) {
        uint32_t c = utf8_next(text, size, &at);
        if (is_break(c))
            c = ' ';
        if (is_hidden(c))
            continue;
        char encoded[4];
        size_t count = utf8_encode(encoded, c);
        if (length + count >= capacity)
            break;
        memcpy(out + length, encoded, count);
        length += count;
    }
    out[length] = 0;
    return length;
}

bool text_is_clean(const char *text, size_t size)
{
    for (size_t at = 0; at < size;) {
        uint32_t c = utf8_next(text, size, &at);
        if (c == UTF8_INVALID || is_break(c) || is_hidden(c))
            return false;
    }
    return true;
}

void text_copy(char *out, size_t capacity, const char *text)
{
    size_t length = strnlen(text, capacity - 1);
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    memmove(out, text, length);
    out[length] = 0;
}

void text_trim(char *text)
{
    static const char spaces[] = " \t\r\n";
    const char *start = text + strspn(text, spaces);
    size_t length = strlen(start);
    while (length > 0 && strchr(spaces, start[length - 1]))
        length--;
    memmove(text, start, length);
    text[length] = 0;
}

static int fold(char c)
{
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}

size_t text_common_length_nocase(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && fold(a[length]) == fold(b[length]))
        length++;
    return length;
}

bool text_equal_nocase(const char *a, const char *b)
{
    size_t same = text_common_length_nocase(a, b);
    return a[same] == b[same];
}

bool text_ends_with_nocase(const char *text, const char *suffix)
{
    size_t length = strlen(text), tail = strlen(suffix);
    return length >= tail && text_equal_nocase(text + length - tail, suffix);
}

/* No program of ours leaves the "C" numeric locale, so strtod reads a point. */
bool text_to_number(const char *text, double *value)
{
    if (text[strspn(text, "0123456789+-.eE")])
        return false;
    char *end;
    *value = strtod(text, &end);
    return end != text && !*end && isfinite(*value);
}

bool text_to_u64(const char *text, uint64_t *value)
{
    uint64_t sum = 0;
    for (const char *c = text; *c; c++)
        if (*c < '0' || *c > '9' || __builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, (uint64_t)(*c - '0'), &sum))
            return false;
    *value = sum;
    return *text != 0;
}

/* Levenshtein distance over the first bytes of each word, ignoring case. */
static size_t edit_distance(const char *a, const char *b)
{
    enum { LONGEST = 63 };
    size_t a_length = strnlen(a, LONGEST), b_length = strnlen(b, LONGEST);
    size_t row[LONGEST + 1];
    for (size_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b_length; j++) {
            size_t replace = diagonal + (fold(a[i]) != fold(b[j - 1]));
            diagonal = row[j];
            row[j] = MIN(replace, MIN(row[j], row[j - 1]) + 1);
        }
    }
    return row[b_length];
}

static bool swaps_two_letters(const char *a, const char *b)
{
    for (; *a && fold(*a) == fold(*b); a++)
        b++;
    return a[0] && b[0] && fold(a[0]) == fold(b[1]) && fold(a[1]) == fold(b[0]) &&
           text_equal_nocase(a + 2, b + 2);
}

const char *text_nearest(const char *word, const char *const *choices)
{
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (; *choices; choices++) {
        size_t distance = swaps_two_letters(word, *choices) ? 2 : 2 * edit_distance(word, *choices);
        /* "slope" means "max_slope", however many letters that adds. */
        if (strlen(word) >= 3 && (strstr(*choices, word) || strstr(word, *choices)))
            distance = MIN(distance, 5);
        if (distance < least) {
            least = distance;
            nearest = *choices;
        }
    }
    return nearest;
}

int text_choice(const char *word, const char *const *choices)
{
    for (int i = 0; choices[i]; i++)
        if (text_equal_nocase(word, choices[i]))
            return i;
    return -1;
}

void text_list_choices(char *out, size_t capacity, const char *const *choices)
{
    out[0] = 0;
    for (size_t i = 0; choices[i]; i++) {
        size_t length = strlen(out);
        const char *joint = i == 0 ? "" : choices[i + 1] ? ", " : " or ";
        snprintf(out + length, capacity - length, "%s%s", joint, choices[i]);
    }
}
