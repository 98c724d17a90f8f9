/* A lantern with its number over each table, when there are several. */
#pragma once

#include "client/render/gpu/pass.h"

typedef struct {
    GLuint program;
    shape lantern, digits[10];
} table_signs;

bool table_signs_create(table_signs *signs, error_info *error);
void table_signs_destroy(table_signs *signs);
void table_signs_draw(const table_signs *signs, render_pass *pass, const table_layout *layout);
