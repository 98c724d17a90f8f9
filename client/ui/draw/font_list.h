/* The system's fonts that suit the interface, the best first. Each system has its own file. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct font_list font_list;

typedef struct {
    const char *path; /* lives as long as the list */
    int index;        /* of the face in the file */
} font_file;

font_list *font_list_create(void); /* never fails, but may be empty */
void font_list_destroy(font_list *list);

size_t font_list_count(const font_list *list);
font_file font_list_file(const font_list *list, size_t number);
/* False if the system knows that the font lacks the character, which saves opening it. */
bool font_list_may_have(const font_list *list, size_t number, uint32_t code_point);
