#include "server/web/page.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/file.h"

#include <sodium.h>
#include <stdlib.h>
#define ZLIB_CONST
#include <zlib.h>

#define INDEX "index.html"

enum { FILES_MAX = 256, FILE_BYTES_MAX = 64 << 20, TAG_BYTES = 16, GZIP_WINDOW_BITS = 15 + 16 };

typedef struct {
    char *name;
    const uint8_t *data;
    size_t size;
    byte_buffer owned; /* `data`, when it came from a folder */
    byte_buffer gzipped;
    char tag[2 * TAG_BYTES + 1]; /* empty until the file is first asked for */
} page_file;

struct page {
    page_file files[FILES_MAX];
    uint32_t count;
};

typedef struct {
    page *into;
    const char *folder;
    error_info *error;
    bool failed;
} folder_reader;

static page_file *add_file(page *self, const char *name, error_info *error)
{
    if (self->count == FILES_MAX) {
        error_format(error, "the page has more than %d files", FILES_MAX);
        return NULL;
    }
    self->files[self->count].name = memory_copy_text(name);
    return &self->files[self->count++];
}

static bool read_folder_entry(void *context, const char *name)
{
    folder_reader *reader = context;
    char path[PATH_BYTES];
    file_info info;
    if (name[0] == '.' || !path_join(path, reader->folder, name) || file_stat(path, &info) != 0 ||
        info.kind != FILE_KIND_REGULAR)
        return true;
    page_file *file = add_file(reader->into, name, reader->error);
    reader->failed = !file || !file_read(path, FILE_BYTES_MAX, &file->owned, reader->error);
    if (!reader->failed) {
        file->data = file->owned.data;
        file->size = file->owned.size;
    }
    return !reader->failed;
}

static bool add_folder(page *self, const char *folder, error_info *error)
{
    folder_reader reader = {self, folder, error};
    int status = folder_list(folder, read_folder_entry, &reader);
    return status == 0 ? !reader.failed
                       : error_set(error, "cannot read %s: %s", folder, system_error_text(status));
}

static bool add_embedded(page *self, error_info *error)
{
    for (const embedded_file *from = embedded_page; from->name; from++) {
        page_file *file = add_file(self, from->name, error);
        if (!file)
            return false;
        file->data = from->data;
        file->size = from->size;
    }
    return true;
}

page *page_load(const char *folder, error_info *error)
{
    page *self = memory_zeroed(1, sizeof *self);
    if (folder ? add_folder(self, folder, error) : add_embedded(self, error))
        return self;
    page_destroy(self);
    return NULL;
}

void page_destroy(page *self)
{
    for (uint32_t i = 0; self && i < self->count; i++) {
        free(self->files[i].name);
        bytes_free(&self->files[i].owned);
        bytes_free(&self->files[i].gzipped);
    }
    free(self);
}

static uint32_t index_of(const page *self, const char *name)
{
    uint32_t index = 0;
    while (index < self->count && strcmp(self->files[index].name, name) != 0)
        index++;
    return index;
}

bool page_exists(const page *self)
{
    return index_of(self, INDEX) < self->count;
}

static const char *content_type_of(const char *name)
{
    static const char *const types[][2] = {
        {".html", "text/html; charset=utf-8"},
        {".js", "text/javascript; charset=utf-8"},
        {".css", "text/css; charset=utf-8"},
        {".txt", "text/plain; charset=utf-8"},
        {".wasm", "application/wasm"},
        {".json", "application/json"},
        {".webmanifest", "application/manifest+json"},
        {".svg", "image/svg+xml"},
        {".png", "image/png"},
    };
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (text_ends_with_nocase(name, types[i][0]))
            return types[i][1];
    }
    return "application/octet-stream";
}

static void prepare(page_file *file)
{
    uint8_t hash[TAG_BYTES];
    crypto_generichash(hash, sizeof hash, file->data, file->size, NULL, 0);
    bytes_to_hex(file->tag, hash, sizeof hash);

    z_stream stream = {.next_in = file->data, .avail_in = (uInt)file->size};
    if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        memory_exhausted();
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in);
    stream.next_out = bytes_extend(&file->gzipped, stream.avail_out);
    deflate(&stream, Z_FINISH);
    bytes_truncate(&file->gzipped, stream.total_out);
    deflateEnd(&stream);
}

bool page_find(page *self, const char *path, bool accepts_gzip, page_response *out)
{
    uint32_t index = path[0] == '/' ? index_of(self, path[1] ? path + 1 : INDEX) : self->count;
    if (index == self->count)
        return false;
    page_file *file = &self->files[index];
    if (!file->tag[0])
        prepare(file);
    bool gzipped = accepts_gzip && file->gzipped.size < file->size;
    *out = (page_response){gzipped ? file->gzipped.data : file->data,
                           gzipped ? file->gzipped.size : file->size, content_type_of(file->name),
                           gzipped};
    snprintf(out->etag, sizeof out->etag, "\"%s%s\"", file->tag, gzipped ? "-gz" : "");
    return true;
}
