#include "common/base/json.h"

#include "common/base/json_scan.h"
#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdarg.h>
#include <stdlib.h>

/* In a file that is read lazily, a list is long from this many commas, and only so many values
 * are parsed at once: a node can take forty times the memory of its text. */
enum { LONG_FROM_COMMAS = 256, VALUES_AT_ONCE_MAX = 1 << 14 };

struct json_file {
    char *name;
    byte_buffer text; /* as the user wrote it, for lines and columns */
    byte_buffer strict;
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

/* A long list holds only the item that is being visited. Its node's valueint counts the items
 * before that one, and its valuedouble is the offset of the next. */
static bool is_long_list(const cJSON *node)
{
    return cJSON_IsArray(node) && node->valuedouble > 0;
}

typedef struct {
    byte_buffer text; /* such as players[2].spawn */
    size_t depth, indices[JSON_DEPTH_MAX];
} node_path;

static bool locate(const cJSON *node, const cJSON *wanted, node_path *path)
{
    if (node == wanted)
        return true;
    size_t index = is_long_list(node) ? (size_t)node->valueint : 0, length = path->text.size;
    for (const cJSON *child = node->child; child; child = child->next, index++) {
        if (child->string)
            bytes_printf(&path->text, "%s%s", length ? "." : "", child->string);
        else
            bytes_printf(&path->text, "[%zu]", index);
        path->indices[path->depth++] = index;
        if (locate(child, wanted, path))
            return true;
        path->depth--;
        bytes_truncate(&path->text, length);
    }
    return false;
}

static size_t token_after(const char *text, size_t at)
{
    size_t commas;
    return json_skip_separators(text, json_skip_value(text, at, &commas));
}

/* Where the node begins, or its key if it has one. */
static size_t offset_of(const char *text, const node_path *path)
{
    size_t at = json_skip_separators(text, 0);
    bool keyed = false;
    for (size_t level = 0; level < path->depth; level++) {
        at = keyed ? token_after(text, at) : at;
        keyed = text[at] == '{';
        at = json_skip_separators(text, at + 1);
        for (size_t tokens = path->indices[level] * (keyed ? 2 : 1); tokens > 0; tokens--)
            at = token_after(text, at);
    }
    return at;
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

    node_path path = {0};
    bytes_extend(&path.text, 0);
    locate(file->root, node, &path);
    fail_at(file, offset_of((const char *)file->strict.data, &path), (char *)path.text.data, cause);
    bytes_free(&path.text);
}

static void refuse_duplicate_keys(json_file *file, const cJSON *node)
{
    for (const cJSON *child = node->child; child; child = child->next) {
        if (child->string && json_member(node, child->string) != child)
            json_fail(file, child, "this key is given twice");
        refuse_duplicate_keys(file, child);
    }
}

/* Parses the value at *at, less its long lists, and moves on to what follows it. NULL once that has
 * used up *values_left. */
static cJSON *parse_lazily(const char *text, size_t *at, size_t *values_left)
{
    size_t start = *at, commas, end = json_skip_value(text, start, &commas);
    size_t inside = json_skip_separators(text, start + 1);
    *at = json_skip_separators(text, end);
    if (commas < LONG_FROM_COMMAS) {
        *values_left -= MIN(*values_left, commas + 1);
        return *values_left > 0 ? cJSON_ParseWithLength(text + start, end - start) : NULL;
    }
    cJSON *node = text[start] == '[' ? cJSON_CreateArray() : cJSON_CreateObject();
    if (cJSON_IsArray(node))
        node->valuedouble = (double)inside;
    while (cJSON_IsObject(node) && text[inside] != '}') {
        cJSON *key = parse_lazily(text, &inside, values_left);
        cJSON *value = key ? parse_lazily(text, &inside, values_left) : NULL;
        if (!value || !cJSON_AddItemToObject(node, key->valuestring, value)) {
            cJSON_Delete(node);
            node = NULL;
        }
        cJSON_Delete(key);
    }
    return node;
}

static cJSON *parse_part(json_file *file, size_t *at)
{
    size_t start = *at, values_left = VALUES_AT_ONCE_MAX;
    cJSON *node = parse_lazily((const char *)file->strict.data, at, &values_left);
    if (!node)
        fail_at(file, start, "", "this holds too many values that are not in a list");
    return node;
}

const cJSON *json_next_item(json_file *file, const cJSON *list, const cJSON *previous)
{
    if (!list || file->failed)
        return NULL;
    if (!is_long_list(list))
        return previous ? previous->next : list->child;
    cJSON *holder = (cJSON *)list;
    holder->valueint += holder->child != NULL;
    cJSON_DeleteItemFromArray(holder, 0);
    size_t at = (size_t)holder->valuedouble;
    cJSON *item = file->strict.data[at] == ']' ? NULL : parse_part(file, &at);
    holder->valuedouble = (double)at;
    if (item && cJSON_AddItemToArray(holder, item))
        refuse_duplicate_keys(file, item);
    return item;
}

static void parse_root(json_file *file, bool lazily)
{
    const char *text = (const char *)file->strict.data;
    size_t at = json_skip_separators(text, 0);
    file->root = lazily ? parse_part(file, &at) : cJSON_ParseWithLength(text, file->strict.size);
    if (file->root)
        refuse_duplicate_keys(file, file->root);
    else if (!lazily)
        fail_at(file, 0, "", "too large for this machine's memory");
}

static json_file *parse(const char *name, const void *bytes, size_t size, bool lazily,
                        error_info *error)
{
    if (size > JSON_BYTES_MAX) {
        error_format(error, "%s: larger than the limit of %d MiB", name, JSON_BYTES_MAX >> 20);
        return NULL;
    }
    json_file *file = memory_zeroed(1, sizeof *file);
    file->name = memory_copy_text(name);
    bytes_append(&file->text, bytes, size);
    text_decode(&file->text);

    bytes_append(&file->strict, file->text.data, file->text.size);
    json_fault fault = json_scan(&file->strict);
    if (fault.cause)
        fail_at(file, fault.at, "", fault.cause);
    else
        parse_root(file, lazily);
    if (json_ok(file, error))
        return file;
    json_close(file);
    return NULL;
}

json_file *json_parse(const char *name, const void *bytes, size_t size, error_info *error)
{
    return parse(name, bytes, size, false, error);
}

json_file *json_parse_lazily(const char *name, const void *bytes, size_t size, error_info *error)
{
    return parse(name, bytes, size, true, error);
}

void json_close(json_file *file)
{
    if (!file)
        return;
    cJSON_Delete(file->root);
    bytes_free(&file->strict);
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
