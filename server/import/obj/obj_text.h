/* The lines, words and numbers of OBJ and MTL files. */
#pragma once

#include "common/base/bytes.h"

/* A stretch of text that is used up from the front. */
typedef struct {
    const char *at, *end;
} text_span;

enum { OBJ_NAME_BYTES = 1024 };

/* Rewrites the file as UTF-8 in which every statement ends with one line feed. */
text_span obj_text_prepare(byte_buffer *file);
/* Counts from 1, as the file's editor would. */
size_t obj_line_number(text_span whole, const char *at);

bool obj_next_line(text_span *text, text_span *line);
/* False at the end of the line, or at a comment. */
bool obj_next_word(text_span *line, text_span *word);
/* `keyword` is in lower case, and the word may be in any. */
bool obj_word_is(text_span word, const char *keyword);
/* The whole word must be a finite number. It may have a decimal comma. */
bool obj_word_to_number(text_span word, double *value);
/* Takes up to `most` numbers from the line, stopping before any other word. Returns how many. */
size_t obj_next_numbers(text_span *line, double *values, size_t most);

/* The rest of the line, trimmed and unquoted. A name may hold spaces, and in "Material #25" even
 * what looks like a comment: so try it whole, and then after obj_cut_comment. */
void obj_rest_as_name(text_span line, char name[OBJ_NAME_BYTES]);
bool obj_cut_comment(char name[OBJ_NAME_BYTES]); /* false if there is none */
