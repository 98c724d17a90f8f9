#include "server/room/roster/names.h"

#include "common/base/text.h"

#include <stdio.h>

enum { LOW_NUMBERS = 9 };

static bool is_blank(uint32_t c)
{
    if (c < 0x80)
        return c == ' ';
    return c == 0xa0 || c == 0xad || c == 0x34f || c == 0x115f || c == 0x1160 || c == 0x180e ||
           (c >= 0x2000 && c <= 0x200f) || c == 0x202f || (c >= 0x205f && c <= 0x206f) ||
           c == 0x2800 || c == 0x3000 || c == 0x3164 || (c >= 0xfe00 && c <= 0xfe0f) ||
           c == 0xfeff || c == 0xffa0 || (c >= 0xe0000 && c <= 0xe0fff);
}

/* The next character that shows, with full-width forms and capitals folded; 0 at the end. */
static uint32_t next_visible(const char **text)
{
    while (**text) {
        uint32_t c = (uint8_t) * *text;
        size_t length = c < 0x80;
        if (c >= 0x80)
            c = utf8_next(*text, strnlen(*text, 4), &length);
        *text += length;
        if (c >= 0xff01 && c <= 0xff5e)
            c -= 0xff01 - '!';
        if (!is_blank(c))
            return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
    }
    return 0;
}

bool names_alike(const char *a, const char *b)
{
    for (;;) {
        uint32_t from_a = next_visible(&a);
        if (from_a != next_visible(&b))
            return false;
        if (from_a == 0)
            return true;
    }
}

static void number_name(char out[NAME_BYTES], const char *name, uint32_t number)
{
    char suffix[16];
    size_t length = (size_t)snprintf(suffix, sizeof suffix, " (%u)", number);
    text_copy(out, NAME_BYTES - length, name);
    memcpy(out + strlen(out), suffix, length + 1);
}

void name_make_unique(char out[NAME_BYTES], const char *wanted, uint32_t *serial, name_taken *taken,
                      const void *context)
{
    char plain[NAME_BYTES], name[NAME_BYTES];
    text_copy(plain, sizeof plain, names_alike(wanted, "") ? "Guest" : wanted);
    text_trim(plain);
    text_copy(name, sizeof name, plain);
    for (uint32_t number = 2; taken(context, name); number++)
        number_name(name, plain, number <= LOW_NUMBERS ? number : LOW_NUMBERS + ++*serial);
    memset(out, 0, NAME_BYTES);
    text_copy(out, NAME_BYTES, name);
}
