#include "server/import/obj/obj_text.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/* Stands where a line was continued: it is a space, but it still counts as a line. */
#define JOINED '\v'

static bool is_space(char c)
{
    return (unsigned char)c <= ' ';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static void unify_line_ends(char *text, const char *end)
{
    for (char *at = text; (at = memchr(at, '\r', (size_t)(end - at))); at++)
        *at = at[1] == '\n' || at[1] == '\r' ? ' ' : '\n';
}

/* A backslash may also end a comment, a Windows folder, or a Shift JIS, GBK or Big5 letter. */
static bool asks_to_continue(const char *start, const char *last)
{
    if (*last != '\\' || memchr(start, '#', (size_t)(last - start)))
        return false;
    const char *word = last;
    while (word > start && !is_space(word[-1]))
        word--;
    size_t size = (size_t)(last - word);
    return !memchr(word, '\\', size) && utf8_valid(word, size);
}

static void join_continued_lines(char *text, char *end)
{
    for (char *line = text, *slash; (slash = memchr(line, '\\', (size_t)(end - line)));) {
        char *line_end = memchr(slash, '\n', (size_t)(end - slash));
        if (!line_end)
            return;
        char *start = slash, *last = line_end;
        while (start > line && start[-1] != '\n')
            start--;
        while (is_space(*last))
            last--;
        if (asks_to_continue(start, last)) {
            *last = ' ';
            *line_end = JOINED;
        }
        line = line_end + 1;
    }
}

text_span obj_text_prepare(byte_buffer *file)
{
    text_decode(file);
    if (file->size == 0)
        return (text_span){0};
    char *text = (char *)file->data, *end = text + file->size;
    unify_line_ends(text, end);
    join_continued_lines(text, end);
    return (text_span){text, end};
}

size_t obj_line_number(text_span whole, const char *at)
{
    size_t number = 1;
    for (const char *c = whole.at; c < at; c++)
        number += *c == '\n' || *c == JOINED;
    return number;
}

bool obj_next_line(text_span *text, text_span *line)
{
    while (text->at != text->end && is_space(*text->at))
        text->at++;
    if (text->at == text->end)
        return false;
    const char *end = memchr(text->at, '\n', (size_t)(text->end - text->at));
    *line = (text_span){text->at, end ? end : text->end};
    text->at = line->end;
    /* Files that were joined end to end have byte-order marks in the middle. */
    if (line->end - line->at >= 3 && memcmp(line->at, "\xef\xbb\xbf", 3) == 0)
        line->at += 3;
    return true;
}

bool obj_next_word(text_span *line, text_span *word)
{
    const char *at = line->at;
    while (at < line->end && is_space(*at))
        at++;
    word->at = at;
    while (at < line->end && !is_space(*at) && *at != '#')
        at++;
    word->end = line->at = at;
    return at > word->at;
}

bool obj_word_is(text_span word, const char *keyword)
{
    for (; word.at < word.end; word.at++, keyword++)
        if (*word.at != *keyword && tolower((unsigned char)*word.at) != *keyword)
            return false;
    return *keyword == '\0';
}

/* Up to 15 digits with no exponent: the digits and the power of ten are both exact in a double, so
 * one division rounds correctly (Clinger, 1990). */
static bool read_plain_number(text_span word, double *value)
{
    static const double powers[] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *at = word.at + (*word.at == '-'), *point = NULL;
    uint64_t digits = 0;
    size_t count = 0;
    for (; at < word.end; at++) {
        if (is_digit(*at) && ++count < COUNT_OF(powers))
            digits = digits * 10 + (uint64_t)(*at - '0');
        else if (*at == '.' && !point)
            point = at;
        else
            return false;
    }
    double size = (double)digits / powers[point ? word.end - point - 1 : 0];
    *value = *word.at == '-' ? -size : size;
    return count > 0;
}

bool obj_word_to_number(text_span word, double *value)
{
    if (read_plain_number(word, value))
        return true;
    char text[400]; /* %f of the largest double */
    size_t length = (size_t)(word.end - word.at);
    if (length >= sizeof text)
        return false;
    memcpy(text, word.at, length);
    text[length] = '\0';
    char *comma = strchr(text, ','), *end;
    if (comma && is_digit(comma[1]))
        *comma = '.';
    *value = strtod(text, &end);
    return end == text + length && isfinite(*value) && !strpbrk(text, "xX");
}

size_t obj_next_numbers(text_span *line, double *values, size_t most)
{
    size_t count = 0;
    double value;
    for (text_span rest = *line, word;
         count < most && obj_next_word(&rest, &word) && obj_word_to_number(word, &value);) {
        values[count++] = value;
        *line = rest;
    }
    return count;
}

void obj_rest_as_name(text_span line, char name[OBJ_NAME_BYTES])
{
    while (line.at < line.end && is_space(*line.at))
        line.at++;
    while (line.at < line.end && is_space(line.end[-1]))
        line.end--;
    if (line.end - line.at >= 2 && *line.at == '"' && line.end[-1] == '"')
        line = (text_span){line.at + 1, line.end - 1};
    size_t length = MIN((size_t)(line.end - line.at), OBJ_NAME_BYTES - 1);
    memmove(name, line.at, length);
    name[length] = '\0';
}

bool obj_cut_comment(char name[OBJ_NAME_BYTES])
{
    const char *comment = strrchr(name, '#');
    if (comment)
        obj_rest_as_name((text_span){name, comment}, name);
    return comment != NULL;
}
