#include "common/bake/fit_options.h"

#include "common/base/memory.h"

bool fit_flags_apply(const fit_flags *flags, level_fit *fit, error_info *error)
{
    const char *const given[][2] = {{"scale", flags->scale},   {"up", flags->up},
                                    {"origin", flags->origin}, {"start", flags->start},
                                    {"table", flags->table},   {"collision", flags->collision}};
    for (size_t i = 0; i < COUNT_OF(given); i++)
        if (given[i][1] && !level_fit_set(fit, given[i][0], given[i][1], error))
            return false;
    return true;
}
