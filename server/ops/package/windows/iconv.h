/* iconv for Windows, which has none, and for which Debian has none. It passes the work to the
 * system's code pages. It knows UTF-8, UTF-16 and UTF-32 with LE or BE, GB18030, BIG5 and CPnnn. */
#pragma once

#include <stddef.h>

typedef struct converter *iconv_t;

iconv_t iconv_open(const char *to, const char *from);
size_t iconv(iconv_t converter, char **in, size_t *in_left, char **out, size_t *out_left);
int iconv_close(iconv_t converter);
