/* How a model is placed in the world: what the host chose, and what the importer made of it. Plain
 * data, so that the window, the page and the command line correct a level in the same way. */
#pragma once

#include "common/base/error.h"
#include "common/base/wire.h"
#include "common/math/vector.h"

#define FIT_SCALE_MIN 1e-9
#define FIT_SCALE_MAX 1e9
enum { FIT_TEXT_BYTES = 384, FIT_CANDIDATES_MAX = 4 };

/* The model's axis that points up. */
typedef enum { UP_UNSET, UP_Y, UP_Z, UP_X, UP_MINUS_Y, UP_MINUS_Z, UP_MINUS_X } up_axis;

/* A point p of the model goes to scale * upright(p - origin). Zero chooses nothing: the model stays
 * as it is, unless it could not be hosted so. */
typedef struct {
    bool automatic; /* the importer chooses whichever of the next three is not set */
    double scale;   /* or 0 */
    uint32_t up;    /* an up_axis */
    bool has_origin;
    double origin[3]; /* in the model's own units and axes */

    /* These are in the baked level's metres, and overrule the model's marks. */
    bool has_start, has_table;
    v3 start, table;
    float start_degrees; /* from +Z toward +X */

    bool exact_collision; /* players collide with the drawn triangles, however many */
} level_fit;

typedef struct {
    double scale;
    uint32_t up;
} fit_candidate;

/* What the uploader is told. */
typedef struct {
    level_fit applied; /* with the scale, the axis and the origin all set */
    bool confident;    /* if not, offer the candidates */
    uint32_t candidate_count;
    fit_candidate candidates[FIT_CANDIDATES_MAX]; /* the best first */
    char reason[256];                             /* why the best is best, in English */
    uint32_t warning_count;                       /* of which the first few are kept */
    char warnings[4][160];
} fit_report;

const char *up_axis_name(uint32_t up); /* "y", "-z" and so on; `up` is not UP_UNSET */

/* Sets one choice as its flag does. The names are "scale" (a number or auto), "up", "origin",
 * "start" and "table" (X,Y,Z; a start may add degrees), and "collision" (exact or simplified). */
bool level_fit_set(level_fit *fit, const char *name, const char *value, error_info *error);
/* As flags, such as "--scale=0.01 --up=z": to show, to store for the file's next export, or to
 * send. Zero gives empty text. */
void level_fit_format(const level_fit *fit, char text[FIT_TEXT_BYTES]);
bool level_fit_parse(const char *text, level_fit *fit, error_info *error);
/* True when the fit leaves a baked level as it is. */
bool level_fit_changes_nothing(const level_fit *fit);

/* Corrections to a report's `applied`. The start and the table keep their places in the model when
 * it is scaled, and are forgotten when it is turned. To undo, bake with the earlier value. */
level_fit level_fit_scaled(level_fit fit, double factor);
level_fit level_fit_turned(level_fit fit); /* to the next axis; six turns come back */

bool level_fit_serialize(wire *w, level_fit *fit);
bool fit_report_serialize(wire *w, fit_report *report);
enum { FIT_REPORT_BYTES_MAX = 1400 };
