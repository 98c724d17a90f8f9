/* bench_bake_stages MODEL bakes with --scale auto, and prints each stage's processor time. */
#include "common/platform/log.h"
#include "server/import/import.h"

#include <stdio.h>
#include <time.h>

enum { PERCENTS = 101 };

static double processor_s(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static void note_time(void *times, uint32_t percent)
{
    ((double *)times)[percent] = processor_s();
}

int main(int argc, char **argv)
{
    if (argc != 2)
        return EXIT_USAGE;
    double at[PERCENTS] = {0};
    import_options options = {.fit.automatic = true, .progress = {note_time, at}};
    import_result result;
    byte_buffer file = {0};
    error_info error;
    if (!import_model(argv[1], &options, &result, &error) ||
        !level_write(&result.level, &file, &error))
        return error_report(&error);
    printf("{\"read_s\":%g,\"fit_s\":%g,\"collision_s\":%g,\"place_s\":%g,\"write_s\":%g,"
           "\"spawns\":%u}\n",
           at[PERCENT_BUILT], at[PERCENT_FITTED] - at[PERCENT_BUILT],
           at[PERCENT_SIMPLIFIED] - at[PERCENT_FITTED], at[PERCENT_PLACED] - at[PERCENT_SIMPLIFIED],
           processor_s() - at[PERCENT_PLACED], result.level.spawn_count);
    level_free(&result.level);
    bytes_free(&file);
    return EXIT_DONE;
}
