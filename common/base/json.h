/* JSON that people write (configs, scripts) and JSON lines that programs read.
 *
 * A file may have a byte-order mark, UTF-16, comments, trailing commas and quoted numbers. Anything
 * else that is wrong, duplicate keys included, is reported with its line, column and cause.
 *
 * Like a wire, a file stays failed after its first error, so read everything and ask once:
 *   json_known_keys(file, object, (const char *const[]){"size", NULL});
 *   json_float(file, object, "size", 0.016f, 0.2f, &config->size_m);
 *   return json_ok(file, error);
 * A key that is absent, or a NULL object, leaves the output as it was and returns false. */
#pragma once

#include "common/base/error.h"

#include <cjson/cJSON.h>
#include <stdint.h>
#include <stdio.h>

enum { JSON_BYTES_MAX = 64 << 20, JSON_DEPTH_MAX = 64 };

typedef struct json_file json_file;

/* Returns NULL and fills `error` unless the text is one JSON object. `name` is for messages. */
json_file *json_parse(const char *name, const void *bytes, size_t size, error_info *error);
/* The same in little memory, for a file of long lists. Only json_next_item sees their items. */
json_file *json_parse_lazily(const char *name, const void *bytes, size_t size, error_info *error);
void json_close(json_file *file); /* accepts NULL; frees every node and string read from it */

const cJSON *json_root(const json_file *file);
bool json_ok(const json_file *file, error_info *error);
/* Fails the file at `node`. The message follows the node's place and path. */
void json_fail(json_file *file, const cJSON *node, const char *format, ...) PRINTF_LIKE(3, 4);

/* Fails unless `object` is an object whose keys are all in the NULL-terminated list. */
void json_known_keys(json_file *file, const cJSON *object, const char *const *keys);
const cJSON *json_member(const cJSON *object, const char *key); /* NULL if absent */
const cJSON *json_object(json_file *file, const cJSON *object, const char *key);
const cJSON *json_array(json_file *file, const cJSON *object, const char *key);
/* The item after `previous`, which may then be freed, or with NULL the first. NULL at the end, for
 * a NULL list, and once the file has failed. Visit a list only once. */
const cJSON *json_next_item(json_file *file, const cJSON *list, const cJSON *previous);

bool json_bool(json_file *file, const cJSON *object, const char *key, bool *out);
bool json_float(json_file *file, const cJSON *object, const char *key, float min, float max,
                float *out);
/* An array of exactly `count` numbers. */
bool json_floats(json_file *file, const cJSON *object, const char *key, size_t count, float min,
                 float max, float *out);
bool json_uint(json_file *file, const cJSON *object, const char *key, uint32_t min, uint32_t max,
               uint32_t *out);
/* A number up to 2^53, or any 64-bit value in quotes. */
bool json_u64(json_file *file, const cJSON *object, const char *key, uint64_t *out);
bool json_string(json_file *file, const cJSON *object, const char *key, const char **out);
/* A string to show to people, cleaned and trimmed; one that does not fit is an error. */
bool json_label(json_file *file, const cJSON *object, const char *key, char *out, size_t capacity);
/* The index of the string in a NULL-terminated list. */
bool json_choice(json_file *file, const cJSON *object, const char *key, const char *const *choices,
                 uint32_t *out);

/* A number with just the digits that bring `value` back exactly. */
cJSON *json_create_float(float value);
cJSON *json_create_floats(const float *values, size_t count);
void json_add_float(cJSON *object, const char *key, float value);
void json_add_hash(cJSON *object, const char *key, uint64_t hash); /* 16 hex digits */
/* Prints `value` on one line, and deletes it. */
void json_print_line(FILE *out, cJSON *value);
