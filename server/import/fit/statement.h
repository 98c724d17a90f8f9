/* What a file, or the program that wrote it, says about its units and axes. */
#pragma once

#include "common/level/level_fit.h"

/* Zero says nothing. */
typedef struct {
    bool format_is_metres_y_up; /* glTF and FBX, though exporters do not always keep to it */
    double metres_a_unit;       /* or 0 */
    bool unit_is_customary;     /* the file names only its program, which mostly uses that unit */
    bool has_tool_brushes;
    uint32_t up;        /* an up_axis */
    const char *source; /* "the file says feet", for the report */
} file_statement;
