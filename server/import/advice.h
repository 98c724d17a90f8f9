/* Spots the usual mistakes of an export from a model's measurements, and says what to try. */
#pragma once

#include "server/import/assembly/survey.h"
#include "server/import/warnings.h"

/* `scale` and `z_up` are what the model was measured with. */
void advise_on_shape(const survey *measured, double scale, bool z_up, warning_list *warnings);
/* Fails when the triangles that are kept go farther from the origin than a level may. */
bool advise_on_reach(bounds extent, double scale, error_info *error);
