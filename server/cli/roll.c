#include "common/bake/level_source.h"
#include "common/base/memory.h"
#include "common/platform/log.h"
#include "common/platform/progress.h"
#include "server/bobing/rank.h"
#include "server/cli/commands.h"
#include "server/cli/roll_summary.h"
#include "server/cli/settings.h"

#include <stdlib.h>
#include <uv.h>

#define THROWS_MAX 1000000000

typedef struct {
    settings_flags settings;
    uint32_t count;
    double strength;
    const char *bowl_path;
    bool summary;
} roll_flags;

/* Either a model or the built-in table. */
typedef struct {
    loaded_level *model;
    table_prop *table;
    bowl_site site;
} roll_bowl;

static bool load_bowl(const char *path, float die_size_m, roll_bowl *bowl, error_info *error)
{
    bowl->model =
        level_source_load_with(path, &(level_source_options){.no_floor = true}, LEVEL_DRAWN, error);
    if (!bowl->model)
        return false;
    const level *mesh = &bowl->model->contents;
    if (mesh->bowl_count > 0)
        bowl->site = mesh->bowls[0];
    else if (!bowl_measure(mesh->positions, mesh->indices, mesh->triangle_count, &bowl->site))
        return error_set(error, "%s: the model has no width, so it cannot hold dice", path);

    if (bowl->site.radius_m < 2 * die_size_m)
        log_warning("%s: the bowl is %.3g m across, which is small for dice of %.3g m; "
                    "set dice.size in a --config file",
                    path, 2.0 * bowl->site.radius_m, (double)die_size_m);
    return true;
}

static bool open_bowl(const char *path, float die_size_m, roll_bowl *bowl, error_info *error)
{
    if (path)
        return load_bowl(path, die_size_m, bowl, error);
    bowl->table = table_create(die_size_m, BOWL_TABLE);
    bowl->site = table_site(bowl->table, (v3){0, -bowl->table->rim_height_m, 0});
    return true;
}

/* The sum is a double, to a tenth of a micron: far from the origin a float would blur it. */
static cJSON *coordinate_json(float origin, float local)
{
    return cJSON_CreateNumber(round(((double)origin + (double)local) * 1e7) / 1e7);
}

static cJSON *die_json(const die_pose *die, v3 origin)
{
    cJSON *object = cJSON_CreateObject();
    cJSON *position = cJSON_AddArrayToObject(object, "pos");
    cJSON_AddItemToArray(position, coordinate_json(origin.x, die->position.x));
    cJSON_AddItemToArray(position, coordinate_json(origin.y, die->position.y));
    cJSON_AddItemToArray(position, coordinate_json(origin.z, die->position.z));
    const float rotation[] = {die->rotation.x, die->rotation.y, die->rotation.z, die->rotation.w};
    cJSON_AddItemToObject(object, "quat", json_create_floats(rotation, COUNT_OF(rotation)));
    return object;
}

static cJSON *throw_json(const dice_state *state, const dice_report *result, v3 origin,
                         rank_table table)
{
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "outcome", throw_outcome_ids[result->outcome]);
    cJSON *faces = cJSON_AddArrayToObject(line, "faces");
    for (int i = 0; i < DICE_COUNT; i++)
        cJSON_AddItemToArray(faces, cJSON_CreateNumber(result->faces[i]));
    if (result->outcome == THROW_SCORED)
        cJSON_AddStringToObject(line, "rank", rank_ids[rank_of(result->faces, table)]);
    cJSON_AddNumberToObject(line, "ticks", state->ticks);
    cJSON_AddNumberToObject(line, "taps", result->taps);

    dice_poses poses;
    dice_view(state, &poses);
    cJSON *dice = cJSON_AddArrayToObject(line, "dice");
    for (int i = 0; i < DICE_COUNT; i++)
        cJSON_AddItemToArray(dice, die_json(&poses.dice[i], origin));
    return line;
}

static void roll(const roll_flags *flags, const room_settings *settings, const roll_bowl *bowl)
{
    dice_solver *solver = dice_solver_create(&settings->world.dice);
    dice_solver_set_bowl(solver, &bowl->site, bowl->model ? bowl->model->solid : NULL, bowl->table);
    throw_source source = settings_throw_source(settings);
    uint16_t strength = (uint16_t)round(flags->strength * STRENGTH_FULL);
    rank_table table = settings->world.evening.rules.ranks;

    roll_summary summary = {0};
    /* Lines that scroll on a terminal are their own sign of progress. */
    bool show_bar = flags->summary || uv_guess_handle(fileno(stdout)) != UV_TTY;
    progress_bar bar = progress_start("Throwing");
    for (uint32_t serial = 0; serial < flags->count && !ferror(stdout); serial++) {
        command order = throw_source_command(&source, serial, 0, strength);
        dice_state state;
        dice_report report = {0};
        dice_throw(solver, &state, order.throw.strength, order.throw.seed);
        while (!report.finished)
            dice_step(solver, &state, &report);

        if (flags->summary)
            roll_summary_add(&summary, &report, state.ticks, table);
        else
            json_print_line(stdout, throw_json(&state, &report, bowl->site.origin, table));
        if (show_bar)
            progress_update(&bar, serial + 1, flags->count);
    }
    progress_finish(&bar);
    if (flags->summary)
        roll_summary_print(&summary, table, stdout);
    dice_solver_destroy(solver);
}

static bool run(const roll_flags *flags, error_info *error)
{
    room_settings settings;
    roll_bowl bowl = {0};
    bool ready = settings_load(&flags->settings, &settings, error) &&
                 open_bowl(flags->bowl_path, settings.world.dice.size_m, &bowl, error);
    if (ready)
        roll(flags, &settings, &bowl);
    loaded_level_release(bowl.model);
    table_destroy(bowl.table);
    return ready;
}

int roll_command(int argc, char **argv)
{
    roll_flags flags = {.strength = 0.5};
    bool json = false;
    const option options[] = {
        {"--count", "N", "how many throws (default: 1, or 1,000 with --summary)",
         .count = &flags.count, .min = 1, .max = THROWS_MAX},
        {"--strength", "0..1", "how hard to throw (default: 0.5)", .number = &flags.strength,
         .min = 0, .max = 1},
        {"--bowl", "FILE", "use this model as the bowl", .text = &flags.bowl_path},
        {"--summary", NULL, "print statistics for people, not a line a throw",
         .flag = &flags.summary},
        {"--json", NULL, "print a JSON object a throw (the default)", .flag = &json},
        SETTINGS_OPTIONS(flags.settings),
        {0},
    };
    const command_line line = {
        .program = "moonroom-server roll",
        .summary = "Throws six dice with the room's own physics, and prints how they land.",
        .examples = "moonroom-server roll\n"
                    "moonroom-server roll --count 10000 --summary\n"
                    "moonroom-server roll --bowl bowl.glb --config room.json --seed 7 --count 100",
        .options = options,
    };
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;
    if (json && flags.summary)
        return options_usage_error(line.program, "--summary is for people: leave out --json");
    if (flags.count == 0)
        flags.count = flags.summary ? 1000 : 1;

    error_info error;
    return run(&flags, &error) ? EXIT_DONE : error_report(&error);
}
