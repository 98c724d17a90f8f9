#include "server/cli/commands.h"

#include "common/platform/file.h"
#include "common/platform/log.h"
#include "common/platform/progress.h"
#include "common/platform/system.h"
#include "server/cli/script.h"
#include "server/cli/trace.h"
#include "server/recording/recorder.h"

/* Tells the designer what the trace does not, and returns whom the timer wants to throw. */
static uint16_t report_events(world_events events)
{
    uint16_t forced = SLOT_NONE;
    for (const room_event *e = events.items; e < events.items + events.count; e++) {
        const uint8_t *faces = e->result.faces;
        if (e->kind == EVENT_THROW_WANTED)
            forced = e->slot;
        else if (e->kind == EVENT_REFUSED)
            log_warning("tick %u: players[%u] was refused: %s", e->tick - 1, e->slot,
                        refusal_text(e->refusal));
        else if (e->kind == EVENT_RESULT && e->result.outcome == THROW_SCORED)
            log_info("tick %u: %s threw %u%u%u%u%u%u: %s", e->tick, e->name, faces[0], faces[1],
                     faces[2], faces[3], faces[4], faces[5], rank_ids[e->result.rank]);
        else if (e->kind == EVENT_RESULT)
            log_info("tick %u: %s threw: %s", e->tick, e->name,
                     throw_outcome_ids[e->result.outcome]);
    }
    return forced;
}

static void run(script *s, const room_settings *settings, world *w, recorder *recording)
{
    throw_source throws = settings_throw_source(settings);
    uint32_t ticks = script_ticks(s);
    uint16_t forced = SLOT_NONE;
    /* On a terminal the lines themselves show the progress. */
    bool show_bar = !system_is_terminal(stdout);
    progress_bar bar = progress_start("Simulating");
    for (uint32_t tick = 1; tick <= ticks && !ferror(stdout); tick++) {
        frame input = script_frame(s, tick - 1, &throws, forced);
        world_events events = world_step(w, &input);
        if (recording)
            recorder_tick(recording, &input, w, events);
        forced = report_events(events);
        if (tick % script_print_every(s) == 0 || tick == ticks)
            trace_print(stdout, w);
        if (show_bar && tick % 256 == 0)
            progress_update(&bar, tick, ticks);
    }
    progress_finish(&bar);
}

static bool simulate(script *s, const room_settings *settings, const char *record_path,
                     error_info *error)
{
    loaded_level *die_model = NULL;
    loaded_level *loaded = settings_load_level(settings, script_needs_level_spawn(s), error);
    if (!loaded || (record_path && !settings_load_die_model(settings, &die_model, error))) {
        loaded_level_release(loaded);
        return false;
    }
    world *w = world_create(&settings->world, loaded);
    recorder_config to_file = {.path = record_path, .die_model = die_model, .wait_for_disk = true};
    recorder *recording = record_path ? recorder_open(&to_file, w, error) : NULL;
    bool ok = recording || !record_path;
    if (ok) {
        run(s, settings, w, recording);
        ok = recorder_close(recording, w, error);
    }
    world_destroy(w);
    loaded_level_release(die_model);
    loaded_level_release(loaded);
    return ok;
}

static script *load_script(const char *path, room_settings *settings, error_info *error)
{
    byte_buffer text = {0};
    if (!file_read(path, JSON_BYTES_MAX, &text, error))
        return NULL;
    json_file *file = json_parse_lazily(path, text.data, text.size, error);
    bytes_free(&text);
    script *s = file ? script_read(file, path, settings, error) : NULL;
    json_close(file);
    return s;
}

int sim_command(int argc, char **argv)
{
    settings_flags flags = {0};
    const char *record_path = NULL;
    const command_line line = {
        .program = "moonroom-server sim",
        .arguments = "SCRIPT.json",
        .summary =
            "Runs a script of inputs through the world, as fast as it can, and prints where\n"
            "everyone is as JSON lines.",
        .examples =
            "echo '{\"ticks\": 60, \"players\": [{\"inputs\": [{\"move\": [1, 0]}]}]}' > a.json\n"
            "moonroom-server sim a.json --record a.mrec",
        .options =
            (const option[]){{"--record", "FILE", "also write a recording", .text = &record_path},
                             {"--json", NULL, "print JSON lines (the default)", .flag = &(bool){0}},
                             SETTINGS_OPTIONS(flags),
                             {0}},
        .arguments_min = 1,
        .arguments_max = 1};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;

    error_info error;
    room_settings settings;
    const char *path = parsed.arguments[0];
    script *s =
        settings_load(&flags, &settings, &error) ? load_script(path, &settings, &error) : NULL;
    settings_apply_flags(&flags, &settings);
    bool ok = s && simulate(s, &settings, record_path, &error);
    script_destroy(s);
    return ok ? EXIT_DONE : error_report(&error);
}
