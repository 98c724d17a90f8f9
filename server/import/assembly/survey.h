/* The measurements of a model, in the world, before any triangle is dropped. */
#pragma once

#include "server/import/assembly/affine.h"

/* Zero is empty. */
typedef struct {
    uint32_t triangles, dropped;
    d3 min, max;
    double area;
} survey;

/* Returns d3_face of the corners. */
d3 survey_add(survey *measured, const d3 corners[3]);
/* `change` keeps to the axes, and scales alike along each. */
void survey_transform(survey *measured, const affine *change);
