/* Errors and warnings in Chinese. It works on the finished English line, so it also serves lines
 * that come from the importer's process or over the network. */
#pragma once

#include <stddef.h>

/* What it does not know stays in English. `out` must not overlap `english`. */
void translate_to_chinese(char *out, size_t capacity, const char *english);
