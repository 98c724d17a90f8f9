#include "iconv.h"

#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

enum { CHARACTER_BYTES_MAX = 4, CP_GB18030 = 54936, CP_BIG5 = 950 };

typedef struct {
    const char *name;
    UINT code_page; /* 0 for the wide forms of Unicode, which the system does not convert */
    int unit_bytes;
    bool big_endian;
} encoding;

struct converter {
    encoding to, from;
};

static bool find_encoding(const char *name, encoding *out)
{
    static const encoding named[] = {
        {"UTF-8", CP_UTF8}, {"GB18030", CP_GB18030},  {"BIG5", CP_BIG5},        {"UTF-16LE", 0, 2},
        {"UTF-32LE", 0, 4}, {"UTF-16BE", 0, 2, true}, {"UTF-32BE", 0, 4, true},
    };
    for (size_t i = 0; i < ARRAYSIZE(named); i++)
        if (strcmp(name, named[i].name) == 0) {
            *out = named[i];
            return true;
        }
    *out = (encoding){name, strncmp(name, "CP", 2) == 0 ? strtoul(name + 2, NULL, 10) : 0};
    return out->code_page != 0 && IsValidCodePage(out->code_page);
}

iconv_t iconv_open(const char *to, const char *from)
{
    iconv_t converter = malloc(sizeof *converter);
    if (converter && find_encoding(to, &converter->to) && converter->to.code_page != 0 &&
        find_encoding(from, &converter->from))
        return converter;
    free(converter);
    errno = EINVAL;
    return (iconv_t)-1;
}

int iconv_close(iconv_t converter)
{
    free(converter);
    return 0;
}

static uint32_t unit_at(const encoding *form, const char *bytes)
{
    uint32_t unit = 0;
    for (int i = 0; i < form->unit_bytes; i++)
        unit = unit << 8 | (uint8_t)bytes[form->big_endian ? i : form->unit_bytes - 1 - i];
    return unit;
}

/* Returns how many UTF-16 units the `size` bytes make, or 0 unless they are a whole character. */
static int decode(const encoding *form, const char *bytes, int size, WCHAR units[2])
{
    if (form->code_page != 0)
        return MultiByteToWideChar(form->code_page, MB_ERR_INVALID_CHARS, bytes, size, units, 2);
    if (size % form->unit_bytes != 0)
        return 0;
    uint32_t first = unit_at(form, bytes);
    if (first > 0xffff) {
        units[0] = (WCHAR)(HIGH_SURROGATE_START + ((first - 0x10000) >> 10));
        units[1] = (WCHAR)(LOW_SURROGATE_START + (first & 0x3ff));
        return first <= 0x10ffff ? 2 : 0;
    }
    units[0] = (WCHAR)first;
    if (size == form->unit_bytes)
        return !IS_HIGH_SURROGATE(first) && !IS_LOW_SURROGATE(first);
    units[1] = (WCHAR)unit_at(form, bytes + 2);
    return IS_SURROGATE_PAIR(units[0], units[1]) ? 2 : 0;
}

/* Returns the size of the character, or 0 if the encoding lacks it. */
static int encode(UINT code_page, const WCHAR *units, int count, char bytes[CHARACTER_BYTES_MAX])
{
    bool has_all = code_page == CP_UTF8 || code_page == CP_GB18030;
    BOOL replaced = FALSE;
    int size = WideCharToMultiByte(code_page, has_all ? 0 : WC_NO_BEST_FIT_CHARS, units, count,
                                   bytes, CHARACTER_BYTES_MAX, NULL, has_all ? NULL : &replaced);
    return replaced ? 0 : size;
}

size_t iconv(iconv_t converter, char **in, size_t *in_left, char **out, size_t *out_left)
{
    while (*in_left > 0) {
        WCHAR units[2];
        int taken = 0, count = 0;
        while (count == 0 && taken < CHARACTER_BYTES_MAX && (size_t)taken < *in_left)
            count = decode(&converter->from, *in, ++taken, units);
        char bytes[CHARACTER_BYTES_MAX];
        size_t size = count ? (size_t)encode(converter->to.code_page, units, count, bytes) : 0;
        if (size == 0 || size > *out_left) {
            errno = size == 0 ? EILSEQ : E2BIG;
            return (size_t)-1;
        }
        memcpy(*out, bytes, size);
        *out += size;
        *out_left -= size;
        *in += taken;
        *in_left -= (size_t)taken;
    }
    return 0;
}
