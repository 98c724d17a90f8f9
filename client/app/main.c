#include "client/app/app.h"
#include "client/app/window.h"
#include "common/base/text.h"
#include "common/platform/log.h"
#include "common/platform/options.h"

#include <signal.h>

#define PROGRAM "moonroom-client"

static bool read_size(const char *text, app_options *options)
{
    char *end;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    options->width = (int)width;
    options->height = (int)height;
    return *end == '\0' && width >= WINDOW_SIZE_MIN && width <= WINDOW_SIZE_MAX &&
           height >= WINDOW_SIZE_MIN && height <= WINDOW_SIZE_MAX;
}

/* A desktop may name a file by URL. */
static void path_of_url(char out[PATH_BYTES], const char *url)
{
    size_t size = 0;
    for (const char *at = url + strlen("file://"); *at && size + 1 < PATH_BYTES; size++) {
        uint8_t byte;
        bool escaped = at[0] == '%' && at[1] && bytes_from_hex(&byte, 1, (char[]){at[1], at[2], 0});
        out[size] = escaped ? (char)byte : *at;
        at += escaped ? 3 : 1;
    }
    out[size] = '\0';
}

static void read_destination(const char *text, app_options *options, char path[PATH_BYTES])
{
    bool is_url = strstr(text, "file://") == text;
    if (is_url)
        path_of_url(path, text);
    bool is_path =
        text_ends_with_nocase(text, ".mrec") || path_root_length(text) > 0 || text[0] == '.';
    if (is_url || is_path)
        options->recording = is_url ? path : text;
    else
        options->address = text;
}

static int print_settings(const char *path)
{
    client_settings settings = client_settings_default();
    error_info error;
    if (path && !client_settings_load(path, &settings, &error))
        return error_report(&error);
    json_print_line(stdout, client_settings_to_json(&settings));
    return EXIT_DONE;
}

static int run(const app_options *options)
{
    /* SDL turns these into a request to quit, but only where they are not ignored. */
    signal(SIGINT, SIG_DFL);
    program_survive_closed_pipes();
    error_info error;
    app *window = app_create(options, &error);
    if (!window)
        return error_report(&error);
    while (app_frame(window))
        continue;
    return app_destroy(window);
}

int main(int argc, char **argv)
{
    program_start();
    static const char *const languages[] = {"en", "zh", NULL};
    app_options o = {.screenshot_after_s = 1};
    const char *size = "1280x720";
    bool has_after = false, has_seek = false, wants_settings = false;
    const option options[] = {
        {"--name", "NAME", "what others call you", .text = &o.name},
        {"--spectate", NULL, "watch the room without an avatar", .flag = &o.spectate},
        {"--host", NULL, "open a room on this machine, and join it", .flag = &o.host},
        {"--table", "N", "the table to sit at or watch", .count = &o.table, .min = 1,
         .max = TABLES_MAX},
        {"--projector", NULL, "watch with the join code, the champions and a camera that cuts",
         .flag = &o.projector},
        {"--camera", "first|third|combat|top", "the camera to start with", .choice = &o.camera,
         .choices = camera_style_names, .given = &o.has_camera},
        {"--no-predict", NULL, "draw yourself only where the room says", .flag = &o.no_predict},
        {"--lang", "en|zh", "English or Chinese (default: the locale's)", .choice = &o.spoken,
         .choices = languages, .given = &o.has_language},
        {"--size", "WxH", "of the window (default: 1280x720)", .text = &size, .given = &o.has_size},
        {"--seek", "TIME", "where to start in a recording: seconds or H:MM:SS", .time_s = &o.seek_s,
         .max = 1e9, .given = &has_seek},
        {"--paused", NULL, "start a recording paused", .flag = &o.paused},
        {"--screenshot", "FILE.png", "save one picture and exit", .text = &o.screenshot},
        {"--after", "SECONDS", "how long the room shows before that (default: 1)",
         .number = &o.screenshot_after_s, .max = 86400, .given = &has_after},
        {"--no-interface", NULL, "leave the interface out of that picture",
         .flag = &o.no_interface},
        {"--stay", NULL, "show a failure to join in the window, and do not exit", .flag = &o.stay},
        {"--settings", "FILE", "use this in place of ~/.config/moonroom/client.json",
         .text = &o.settings_path},
        {"--print-settings", NULL, "check the settings, print them as JSON and exit",
         .flag = &wants_settings},
        {NULL},
    };
    const command_line line = {
        .program = PROGRAM,
        .arguments = "[ADDRESS | FILE.mrec]",
        .summary = "Joins a room in a window, or plays a recording. With no argument it opens the "
                   "join screen.\nMOONROOM_PASSWORD and MOONROOM_ADMIN_TOKEN give the secrets of "
                   "the room at ADDRESS.",
        .examples = PROGRAM " 192.168.1.20 --name Mei\n" PROGRAM " evening.mrec --seek 90\n" PROGRAM
                            " localhost --camera top --screenshot room.png --after 2",
        .options = options,
        .arguments_max = 1,
    };
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;

    char recording[PATH_BYTES], folder[PATH_BYTES], settings_path[PATH_BYTES];
    if (parsed.count == 1)
        read_destination(parsed.arguments[0], &o, recording);
    if (!read_size(size, &o))
        return options_usage_error(PROGRAM, "--size must be like 1280x720, each from %d to %d",
                                   WINDOW_SIZE_MIN, WINDOW_SIZE_MAX);
    if ((has_after || o.no_interface) && !o.screenshot)
        return options_usage_error(PROGRAM, "%s needs --screenshot",
                                   has_after ? "--after" : "--no-interface");
    if (o.host && parsed.count > 0)
        return options_usage_error(PROGRAM, "--host takes no address or recording");
    if ((has_seek || o.paused) && !o.recording)
        return options_usage_error(PROGRAM, "--seek and --paused need a recording (.mrec)");
    error_info no_home;
    if (!o.settings_path && path_user_folder(folder, FOLDER_CONFIG, &no_home) &&
        path_join(settings_path, folder, "client.json"))
        o.settings_path = settings_path;
    return wants_settings ? print_settings(o.settings_path) : run(&o);
}
