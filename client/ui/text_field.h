/* One line of text being edited. It is always clean UTF-8, whatever is typed or pasted. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { FIELD_BYTES = 4096, COMPOSITION_BYTES = 256 };

typedef struct {
    size_t limit; /* in bytes with the NUL, at most FIELD_BYTES */
    bool secret;  /* shown as dots, and never copied */
    char text[FIELD_BYTES];
    size_t cursor, anchor;               /* the selection lies between them */
    char composition[COMPOSITION_BYTES]; /* what an input method has yet to commit */
} text_field;

void text_field_set(text_field *field, const char *text);
/* Replaces the selection with as much of `text` as fits. Line breaks at its end are dropped. */
void text_field_insert(text_field *field, const char *text);
/* Removes the selection, or else one character on that side (-1 or 1) of the cursor. */
void text_field_erase(text_field *field, int direction);
/* The position one character from `at`, or `at` itself at an end. */
size_t text_field_step(const text_field *field, size_t at, int direction);
void text_field_move(text_field *field, size_t to, bool selecting);
/* Copies the selection, unless it is secret. */
void text_field_selection(const text_field *field, char out[FIELD_BYTES]);
