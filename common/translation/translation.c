#include "common/translation/translation.h"

#include "common/base/text.h"
#include "common/translation/catalogue.h"

#include <assert.h>

enum { BLANKS_MAX = 6, DEPTH_MAX = 24 };

typedef struct {
    const char *start, *end;
} text_span;

static const char *find(text_span text, const char *word, size_t length)
{
    for (const char *at = text.start; (size_t)(text.end - at) >= length; at++)
        if (memcmp(at, word, length) == 0)
            return at;
    return NULL;
}

/* Each blank takes as little as it can, and the last takes the rest. */
static bool fits(const char *pattern, text_span text, text_span blanks[BLANKS_MAX])
{
    size_t length = strcspn(pattern, "*");
    if ((size_t)(text.end - text.start) < length || memcmp(text.start, pattern, length) != 0)
        return false;
    text.start += length;
    for (int count = 0; pattern[length]; count++) {
        pattern += length + 1;
        length = strcspn(pattern, "*");
        text_span searched = text;
        if (!pattern[length] && (size_t)(text.end - text.start) >= length)
            searched.start = text.end - length;
        const char *word = find(searched, pattern, length);
        if (!word)
            return false;
        assert(count < BLANKS_MAX);
        blanks[count] = (text_span){text.start, word};
        text.start = word + length;
    }
    return text.start == text.end;
}

static void translate(byte_buffer *out, text_span text, int depth);

static void fill_in(byte_buffer *out, const char *chinese, const text_span *blanks, int depth)
{
    for (const char *at = chinese; *at; at++) {
        if (*at != '{') {
            bytes_append(out, at, 1);
            continue;
        }
        translate(out, blanks[at[1] - '1'], depth + 1);
        at += strlen("1}");
    }
}

static bool translate_whole(byte_buffer *out, text_span text, int depth)
{
    const char *joint = find(text, ": ", 2);
    for (const catalogue_entry *entry = chinese_catalogue; entry->english; entry++) {
        text_span blanks[BLANKS_MAX] = {0};
        if (!fits(entry->english, text, blanks))
            continue;
        /* A blank at the start must not swallow the place that the line begins with. */
        if (entry->english[0] == '*' && joint && joint < blanks[0].end)
            continue;
        fill_in(out, entry->chinese, blanks, depth);
        return true;
    }
    return false;
}

/* A line is places and causes joined by colons, as error_prefix joins them. */
static void translate(byte_buffer *out, text_span text, int depth)
{
    if (depth < DEPTH_MAX && translate_whole(out, text, depth))
        return;
    const char *joint = depth < DEPTH_MAX ? find(text, ": ", 2) : NULL;
    if (!joint) {
        bytes_append(out, text.start, (size_t)(text.end - text.start));
        return;
    }
    translate(out, (text_span){text.start, joint}, depth + 1);
    bytes_append(out, joint, 2);
    translate(out, (text_span){joint + 2, text.end}, depth + 1);
}

void translate_to_chinese(char *out, size_t capacity, const char *english)
{
    byte_buffer chinese = {0};
    translate(&chinese, (text_span){english, english + strlen(english)}, 0);
    text_copy(out, capacity, chinese.size > 0 ? (const char *)chinese.data : "");
    bytes_free(&chinese);
}
