#include "common/platform/file_source.h"
#include "common/platform/log.h"
#include "common/platform/options.h"
#include "proto/recording/cursor.h"
#include "proto/secure/invite.h"
#include "server/cli/commands.h"
#include "server/cli/data_folder.h"
#include "server/cli/language.h"
#include "server/recording/room_marker.h"

/* As its last checkpoint has it. Leaves `evening` alone if there is none. */
static void read_evening(mrec_reader *reader, evening_settings *evening)
{
    const mrec_chunk *last = mrec_checkpoint_before(reader, UINT32_MAX);
    if (!last)
        return;
    mrec_cursor cursor = mrec_cursor_create(reader);
    mrec_cursor_seek(&cursor, last);
    while (mrec_cursor_next(&cursor) != MREC_AT_END)
        *evening = mrec_cursor_view(&cursor)->evening;
    mrec_cursor_free(&cursor);
}

static void print_unclosed(const char *path, bool json)
{
    error_info ignored;
    char clock[RESULTS_CLOCK_BYTES];
    evening_settings evening = {.tables = 1};
    mrec_reader *reader = mrec_open(file_source_open(path, &ignored), MREC_QUICKLY, &ignored);
    if (reader)
        read_evening(reader, &evening);
    results_clock(reader ? reader->last_tick : 0, clock);
    mrec_close(reader);
    error_info shown; /* for a path that is safe to print */
    error_format(&shown, "%s", path);
    if (!json) {
        language_print(
            "An evening was cut short after %s, and `host --auto-resume` carries it on: %s", clock,
            shown.message);
        return;
    }
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "recording", shown.message);
    cJSON_AddStringToObject(line, "name", evening.name);
    cJSON_AddNumberToObject(line, "tables", evening.tables);
    cJSON_AddStringToObject(line, "time", clock);
    json_print_line(stdout, line);
}

int unclosed_command(int argc, char **argv)
{
    const char *wanted = "";
    uint32_t port = DEFAULT_PORT;
    bool json = false;
    const command_line line = {
        .program = "moonroom-server unclosed",
        .summary = "Says which evening `host --auto-resume` would carry on, and changes nothing.",
        .examples = "moonroom-server unclosed --json",
        .options =
            (const option[]){{"--data-dir", "DIR", "look in this data folder", .text = &wanted},
                             {"--port", "N", "prefer the room that had this port", .count = &port,
                              .max = UINT16_MAX},
                             {"--json", NULL, "print one line of JSON", .flag = &json},
                             {0}}};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;

    error_info error;
    char folder[PATH_BYTES], path[PATH_BYTES];
    if (!data_folder_make(folder, wanted, &error))
        return error_report(&error);
    if (room_marker_find_unclosed(folder, port, path))
        print_unclosed(path, json);
    else if (json)
        puts("{\"recording\":null}");
    else
        language_print("No evening was cut short");
    return EXIT_DONE;
}
