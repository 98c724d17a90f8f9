/* The encodings behind text.h. */
#include "common/base/text.h"

enum { REPLACEMENT = 0xfffd };

static bool is_scalar_value(uint32_t code_point)
{
    return code_point <= 0x10ffff && (code_point < 0xd800 || code_point > 0xdfff);
}

uint32_t utf8_next(const char *text, size_t size, size_t *at)
{
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
    uint8_t lead = (uint8_t)text[(*at)++];
    if (lead < 0x80)
        return lead;
    size_t more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
    if (lead < 0xc0 || lead > 0xf4 || size - *at < more)
        return UTF8_INVALID;
    uint32_t code_point = lead & (0x3fu >> more);
    for (size_t i = 0; i < more; i++) {
        uint8_t next = (uint8_t)text[*at + i];
        if ((next & 0xc0) != 0x80)
            return UTF8_INVALID;
        code_point = code_point << 6 | (next & 0x3f);
    }
    if (code_point < least[more] || !is_scalar_value(code_point))
        return UTF8_INVALID;
    *at += more;
    return code_point;
}

size_t utf8_encode(char out[4], uint32_t code_point)
{
    static const uint8_t leads[] = {0, 0xc0, 0xe0, 0xf0};
    if (!is_scalar_value(code_point))
        code_point = REPLACEMENT;
    size_t more = (size_t)(code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
    for (size_t i = more; i > 0; i--, code_point >>= 6)
        out[i] = (char)(0x80 | (code_point & 0x3f));
    out[0] = (char)(leads[more] | code_point);
    return more + 1;
}

bool utf8_valid(const char *text, size_t size)
{
    for (size_t at = 0; at < size;)
        if (utf8_next(text, size, &at) == UTF8_INVALID)
            return false;
    return true;
}

typedef struct {
    size_t unit_bytes;
    bool big_endian;
} encoding;

static uint32_t unit_at(const byte_buffer *text, size_t at, encoding form)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < form.unit_bytes; i++)
        unit = unit << 8 | text->data[at + (form.big_endian ? i : form.unit_bytes - 1 - i)];
    return unit;
}

/* Without a mark, the formats that we read all start with an ASCII character. */
static encoding detect_encoding(const byte_buffer *text)
{
    static const encoding wide[] = {{4, false}, {4, true}, {2, false}, {2, true}};
    for (size_t i = 0; i < 4; i++) {
        if (text->size < wide[i].unit_bytes)
            continue;
        uint32_t first = unit_at(text, 0, wide[i]);
        if (first == 0xfeff || (first >= '\t' && first < 0x7f))
            return wide[i];
    }
    return (encoding){1, false};
}

static void narrow_to_utf8(byte_buffer *text, encoding form)
{
    byte_buffer out = {0};
    for (size_t at = 0; at + form.unit_bytes <= text->size; at += form.unit_bytes) {
        uint32_t code_point = unit_at(text, at, form);
        if (form.unit_bytes == 2 && code_point >> 10 == 0x36 && at + 4 <= text->size &&
            unit_at(text, at + 2, form) >> 10 == 0x37) {
            at += 2;
            code_point = 0x10000 + ((code_point & 0x3ff) << 10 | (unit_at(text, at, form) & 0x3ff));
        }
        char encoded[4];
        bytes_append(&out, encoded, utf8_encode(encoded, code_point));
    }
    bytes_free(text);
    *text = out;
}

void text_decode(byte_buffer *text)
{
    encoding form = detect_encoding(text);
    if (form.unit_bytes > 1)
        narrow_to_utf8(text, form);
    size_t marks = 0;
    while (text->size - marks >= 3 && memcmp(text->data + marks, "\xef\xbb\xbf", 3) == 0)
        marks += 3;
    if (marks) {
        memmove(text->data, text->data + marks, text->size - marks);
        bytes_truncate(text, text->size - marks);
    }
}
