#include "common/base/memory.h"
#include "common/base/text.h"

#include <iconv.h>

#define UTF8_MARK "\xef\xbb\xbf"
#define UTF8_REPLACEMENT "\xef\xbf\xbd"

typedef struct {
    const char *name, *mark;
    size_t unit_bytes;
} wide_encoding;

/* UTF-32 comes first, since its little-endian mark starts with UTF-16's. */
static const wide_encoding wide_encodings[] = {{"UTF-32LE", "\xff\xfe\0\0", 4},
                                               {"UTF-32BE", "\0\0\xfe\xff", 4},
                                               {"UTF-16LE", "\xff\xfe", 2},
                                               {"UTF-16BE", "\xfe\xff", 2}};

static void convert_to_utf8(byte_buffer *text, const wide_encoding *from)
{
    /* Every C library has these encodings, so only memory can be lacking. */
    iconv_t converter = iconv_open("UTF-8", from->name);
    if ((intptr_t)converter == -1)
        memory_exhausted();
    byte_buffer utf8 = {0};
    char *in = (char *)text->data;
    size_t left = text->size, room = text->size / 2 * 3;
    char *out = (char *)bytes_extend(&utf8, room);
    while (iconv(converter, &in, &left, &out, &room) == (size_t)-1 && left >= from->unit_bytes) {
        for (int i = 0; i < 3; i++)
            *out++ = UTF8_REPLACEMENT[i];
        room -= 3;
        in += from->unit_bytes;
        left -= from->unit_bytes;
    }
    iconv_close(converter);
    bytes_truncate(&utf8, utf8.size - room);
    bytes_free(text);
    *text = utf8;
}

void text_decode(byte_buffer *text)
{
    for (size_t i = 0; i < COUNT_OF(wide_encodings); i++) {
        const wide_encoding *wide = &wide_encodings[i];
        if (text->size >= wide->unit_bytes &&
            memcmp(text->data, wide->mark, wide->unit_bytes) == 0) {
            convert_to_utf8(text, wide);
            break;
        }
    }
    size_t marks = 0;
    while (text->size - marks >= 3 && memcmp(text->data + marks, UTF8_MARK, 3) == 0)
        marks += 3;
    if (marks) {
        memmove(text->data, text->data + marks, text->size - marks);
        bytes_truncate(text, text->size - marks);
    }
}
