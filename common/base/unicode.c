/* The parts of text.h that utf8proc does. */
#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { REPLACEMENT = 0xfffd, DECOMPOSED_MAX = 8 };

uint32_t utf8_next(const char *text, size_t size, size_t *at)
{
    utf8proc_int32_t code_point;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)text + *at,
                                               (utf8proc_ssize_t)(size - *at), &code_point);
    *at += (size_t)MAX(length, 1);
    return length > 0 ? (uint32_t)code_point : UTF8_INVALID;
}

size_t utf8_encode(char out[4], uint32_t code_point)
{
    bool valid = utf8proc_codepoint_valid((utf8proc_int32_t)code_point);
    return (size_t)utf8proc_encode_char(valid ? (utf8proc_int32_t)code_point : REPLACEMENT,
                                        (utf8proc_uint8_t *)out);
}

bool utf8_valid(const char *text, size_t size)
{
    for (size_t at = 0; at < size;)
        if (utf8_next(text, size, &at) == UTF8_INVALID)
            return false;
    return true;
}

char *text_fold(const char *text)
{
    utf8proc_uint8_t *folded = NULL;
    if (utf8proc_map((const utf8proc_uint8_t *)text, 0, &folded,
                     UTF8PROC_NULLTERM | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD) ==
        UTF8PROC_ERROR_NOMEM)
        memory_exhausted();
    return (char *)folded;
}

/* The first character of text_fold(text), or -1 for an accent, whose place depends on the rest. */
static int32_t first_folded(const char *text)
{
    utf8proc_int32_t parts[DECOMPOSED_MAX];
    uint32_t first = utf8_next(text, strnlen(text, 3) + 1, &(size_t){0});
    if (first == UTF8_INVALID ||
        utf8proc_decompose_char((utf8proc_int32_t)first, parts, DECOMPOSED_MAX,
                                UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD, &(int){0}) < 1)
        return -1;
    return utf8proc_get_property(parts[0])->combining_class == 0 ? parts[0] : -1;
}

bool text_equal_folded(const char *a, const char *b)
{
    /* A search compares many names with a long start in common, and folding it would be slow. */
    size_t same = text_common_length_nocase(a, b);
    if (!a[same] && !b[same])
        return true;
    while (same > 0 && (a[same] & 0xc0) == 0x80)
        same--;
    int32_t next_a = first_folded(a + same), next_b = first_folded(b + same);
    if (next_a >= 0 && next_b >= 0 && next_a != next_b)
        return false;

    char *folded_a = text_fold(a), *folded_b = folded_a ? text_fold(b) : NULL;
    bool equal = folded_b && strcmp(folded_a, folded_b) == 0;
    free(folded_a);
    free(folded_b);
    return equal;
}
