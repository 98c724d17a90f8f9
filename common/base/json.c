#include "common/base/json.h"

#include "common/base/json_scan.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdarg.h>
#include <stdlib.h>

struct json_file {
    char *name;
    byte_buffer text; /* as the user wrote it, for lines and columns */
    json_outline outline;
    cJSON *root;
    bool failed;
    error_info error;
};

static void fail_at(json_file *file, size_t offset, const char *path, const char *cause)
{
    const char *text = (const char *)file->text.data;
    size_t line = 1, column = 1;
    for (size_t at = 0; at < offset;) {
        uint32_t c = utf8_next(text, file->text.size, &at);
        bool ends_line = c == '\n' || (c == '\r' && text[at] != '\n');
        line += ends_line;
        column = ends_line ? 1 : column + 1;
    }
    file->failed = true;
    error_format(&file->error, "%s: line %zu, column %zu: %s%s%s", file->name, line, column, path,
                 *path ? ": " : "", cause);
}

/* Counts the values that come before `wanted`, and spells the path to it. */
static bool locate(const cJSON *node, const cJSON *wanted, size_t *ordinal, byte_buffer *path)
{
    if (node == wanted)
        return true;
    size_t index = 0, length = path->size;
    for (const cJSON *child = node->child; child; child = child->next, index++) {
        ++*ordinal;
        if (child->string)
            bytes_printf(path, "%s%s", length ? "." : "", child->string);
        else
            bytes_printf(path, "[%zu]", index);
        if (locate(child, wanted, ordinal, path))
            return true;
        bytes_truncate(path, length);
    }
    return false;
}

void json_fail(json_file *file, const cJSON *node, const char *format, ...)
{
    if (file->failed)
        return;
    char cause[sizeof file->error.message];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);

    size_t ordinal = 0;
    byte_buffer path = {0};
    bytes_extend(&path, 0);
    if (!locate(file->root, node, &ordinal, &path))
        ordinal = 0;
    fail_at(file, file->outline.starts[ordinal], (char *)path.data, cause);
    bytes_free(&path);
}

static void refuse_duplicate_keys(json_file *file, const cJSON *node)
{
    for (const cJSON *child = node->child; child; child = child->next) {
        if (child->string && json_member(node, child->string) != child)
            json_fail(file, child, "this key is given twice");
        refuse_duplicate_keys(file, child);
    }
}

json_file *json_parse(const char *name, const void *bytes, size_t size, error_info *error)
{
    if (size > JSON_BYTES_MAX) {
        error_format(error, "%s: larger than the limit of %d MiB", name, JSON_BYTES_MAX >> 20);
        return NULL;
    }
    json_file *file = memory_zeroed(1, sizeof *file);
    file->name = memory_copy_text(name);
    bytes_append(&file->text, bytes, size);
    text_decode(&file->text);

    byte_buffer strict = {0};
    bytes_append(&strict, file->text.data, file->text.size);
    file->outline = json_scan(&strict);
    if (file->outline.error) {
        fail_at(file, file->outline.error_at, "", file->outline.error);
    } else {
        file->root = cJSON_ParseWithLength((char *)strict.data, strict.size);
        if (file->root)
            refuse_duplicate_keys(file, file->root);
        else
            fail_at(file, 0, "", "too large for this machine's memory");
    }
    bytes_free(&strict);
    if (json_ok(file, error))
        return file;
    json_close(file);
    return NULL;
}

void json_close(json_file *file)
{
    if (!file)
        return;
    cJSON_Delete(file->root);
    free(file->outline.starts);
    bytes_free(&file->text);
    free(file->name);
    free(file);
}

const cJSON *json_root(const json_file *file)
{
    return file->root;
}

bool json_ok(const json_file *file, error_info *error)
{
    if (file->failed)
        *error = file->error;
    return !file->failed;
}
