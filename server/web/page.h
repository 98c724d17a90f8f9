/* The files of the page, ready to be served. */
#pragma once

#include "common/base/bytes.h"

typedef struct {
    const char *name;
    const uint8_t *data;
    size_t size;
} embedded_file;

extern const embedded_file embedded_page[]; /* written by the build; ends with a nameless entry */

/* One form of one file. It lasts as long as the page. */
typedef struct {
    const uint8_t *data;
    size_t size;
    const char *content_type;
    bool gzipped;
    char etag[40]; /* with its quotes */
} page_response;

typedef struct page page;

/* The embedded files, or those of `folder` unless it is NULL. */
page *page_load(const char *folder, error_info *error);
void page_destroy(page *self); /* accepts NULL */

bool page_exists(const page *self); /* it has an index.html */
/* `path` is a request's, from its first slash. A file is compressed when it is first asked for. */
bool page_find(page *self, const char *path, bool accepts_gzip, page_response *out);
