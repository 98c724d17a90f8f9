#include "client/ctl/commands.h"
#include "client/ctl/console.h"
#include "client/storage/disk/disk_storage.h"
#include "client/storage/kept_fits.h"
#include "common/bake/fit_options.h"
#include "common/bake/level_source.h"
#include "common/base/json.h"
#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/clock.h"
#include "common/platform/file.h"
#include "common/platform/log.h"
#include "common/platform/options.h"
#include "common/platform/progress.h"
#include "common/platform/stop.h"

#include <stdio.h>

enum { WATCH_MS = 250, REDIAL_MS = 1000 };

typedef struct {
    const char *address, *path, *config_path;
    level_fit fit;
    bool fit_given, watch, json, yes, keep_games;
    room_secrets secrets;
    session_failure failure; /* of the last connection */
} upload_job;

static void print_result(const upload_job *job, const level_hash *uploaded,
                         const level_fit *applied, const request_answer *answer)
{
    char hash[2 * LEVEL_HASH_BYTES + 1];
    bytes_to_hex(hash, uploaded->bytes, LEVEL_HASH_BYTES);
    if (answer->text[0])
        log_warning("%s", answer->text);
    if (job->json) {
        cJSON *line = cJSON_CreateObject();
        cJSON_AddStringToObject(line, "event", "uploaded");
        cJSON_AddStringToObject(line, "hash", hash);
        if (applied->scale > 0 && applied->up != UP_UNSET) {
            cJSON_AddNumberToObject(line, "scale", applied->scale);
            cJSON_AddStringToObject(line, "up", up_axis_name(applied->up));
        }
        json_print_line(stdout, line);
    } else {
        printf("the room now runs on %s (level %.12s)\n", job->path, hash);
    }
    fflush(stdout);
}

/* Flags overrule the corrections that were made to this file in the window. */
static level_fit choose_fit(const upload_job *job)
{
    level_fit fit = job->fit;
    char path[PATH_BYTES], flags[FIT_TEXT_BYTES];
    file_info info;
    if (job->fit_given || path_resolve(path, job->path) != 0 || file_stat(path, &info) != 0)
        return fit;
    storage *disk = disk_storage_open_user();
    if (kept_fit_read(disk, path, info.size, &fit)) {
        level_fit_format(&fit, flags);
        log_info("%s is fitted as it last was in the window: %s", job->path, flags);
    }
    storage_destroy(disk);
    return fit;
}

/* A script cannot be asked, and goes on unless it says otherwise. The room waits five minutes, and
 * if this connection does not, the upload is offered again and the same answer is given. */
static bool may_end_games(upload_job *job, const char *harm)
{
    log_warning("%s", harm);
    if (job->keep_games || job->yes || !system_is_terminal(stdin) || !system_is_terminal(stderr))
        return !job->keep_games;
    char typed[16] = "";
    fputs("Upload it anyway? [y/N] ", stderr);
    return fgets(typed, sizeof typed, stdin) && (typed[0] == 'y' || typed[0] == 'Y');
}

/* Returns once the upload has ended, or the connection has. */
static void follow_upload(upload_job *job, session *console)
{
    const upload_status *upload = &session_get_status(console)->upload;
    progress_bar bar = progress_start("uploading");
    bool asked = false, go_on = false;
    error_info ignored;
    while (upload->phase < UPLOAD_DONE && console_step(console, &ignored)) {
        if (upload->phase == UPLOAD_BUILDING)
            bar.label = "the room is checking the level";
        progress_update(&bar, upload->bytes_done, upload->bytes_total);
        if (upload->phase != UPLOAD_ASKING)
            continue;
        if (!asked) {
            progress_finish(&bar);
            go_on = may_end_games(job, upload->text);
            bar = progress_start("uploading");
        }
        asked = true;
        session_confirm_upload(console, go_on);
    }
    progress_finish(&bar);
}

/* It connects only after baking, which can outlast a silent connection. */
static bool upload_once(upload_job *job, error_info *error)
{
    byte_buffer file = {0};
    fit_report report = {0};
    job->failure = FAILURE_NONE;
    if (!level_source_bake_with(
            job->path, &(level_source_options){choose_fit(job), .report = &report}, &file, error))
        return false;
    session *console = console_open(job->address, &job->secrets, &job->failure, error);
    if (!console) {
        bytes_free(&file);
        return false;
    }
    upload_source source = {.fit = report.applied};
    text_copy(source.name, sizeof source.name, path_name(job->path));
    uint32_t request = session_upload_baked(console, &file, &source);
    follow_upload(job, console);
    request_answer answer;
    bool done = console_await(console, request, &answer, error);
    job->failure = session_get_status(console)->failure;
    level_hash hash = session_get_status(console)->upload.hash;
    session_destroy(console);
    if (!done)
        return error_prefix(error, "%s", job->path);
    print_result(job, &hash, &report.applied, &answer);
    return true;
}

static uint64_t stamp_of_file(const char *path)
{
    file_info info;
    file_stat(path, &info);
    return info.modified_ns * 31 + info.size;
}

/* Changes when the model does, or one of the files that exporters write beside it. Looking, rather
 * than being notified, also works on network folders and with programs that save by renaming. */
static uint64_t stamp_of_model(const char *path)
{
    static const char *const companions[] = {".bin", ".mtl"};
    const char *dot = strrchr(path_name(path), '.');
    int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
    uint64_t stamp = stamp_of_file(path);
    for (size_t i = 0; i < COUNT_OF(companions); i++) {
        char companion[PATH_BYTES];
        snprintf(companion, sizeof companion, "%.*s%s", stem, path, companions[i]);
        stamp = stamp * 31 + stamp_of_file(companion);
    }
    return stamp;
}

/* Returns once the model differs from *stamp and has stopped changing; false if interrupted. */
static bool wait_for_save(const char *path, uint64_t *stamp)
{
    for (uint64_t before = *stamp; !stop_requested();) {
        clock_sleep_ms(WATCH_MS);
        uint64_t now = stamp_of_model(path);
        if (now != *stamp && now == before && file_exists(path)) {
            *stamp = now;
            return true;
        }
        before = now;
    }
    return false;
}

static bool room_is_absent(session_failure failure)
{
    return failure == FAILURE_BAD_ADDRESS || failure == FAILURE_UNREACHABLE ||
           failure == FAILURE_CLOSED || failure == FAILURE_LOST;
}

/* Returns once the room answers, whatever it says, or if interrupted. */
static void wait_for_room(upload_job *job)
{
    log_info("%s will be uploaded once the room is back", job->path);
    while (room_is_absent(job->failure) && !stop_requested()) {
        error_info ignored;
        clock_sleep_ms(REDIAL_MS);
        job->failure = FAILURE_NONE;
        session_destroy(console_open(job->address, &job->secrets, &job->failure, &ignored));
    }
}

/* A bad save, or a room that is restarting, is no reason to stop. Being turned away is. */
static int watch(upload_job *job)
{
    uint64_t stamp = stamp_of_model(job->path);
    bool first = true;
    do {
        error_info error;
        if (!upload_once(job, &error) && !stop_requested()) {
            error_report(&error);
            if (!first && room_is_absent(job->failure)) {
                wait_for_room(job);
                stamp = 0; /* whatever is there now counts as a new save */
            } else if (job->failure || (first && !file_exists(job->path))) {
                return EXIT_FAILED;
            }
        }
        if (first)
            log_info("watching %s: each save is uploaded, until Ctrl+C", job->path);
        first = false;
    } while (wait_for_save(job->path, &stamp));
    return EXIT_DONE;
}

int upload_command(int argc, char **argv)
{
    upload_job job = {0};
    fit_flags fitting = {0};
    const option options[] = {
        FIT_OPTIONS(fitting),
        {"--yes", NULL, "do not ask before a level that would end a game", .flag = &job.yes},
        {"--keep-games", NULL, "fail instead of ending a game", .flag = &job.keep_games},
        {"--watch", NULL, "upload again whenever the file is saved", .flag = &job.watch},
        SECRETS_OPTION(job.config_path),
        {"--json", NULL, "print a JSON line for each upload", .flag = &job.json},
        {0},
    };
    const command_line line = {
        "moonroom-ctl upload",
        "ADDRESS FILE",
        "Replaces a room's level, and returns once the room runs on it. FILE is a glTF, GLB, OBJ\n"
        "or FBX model, a .zip that holds one, or a baked .mrl. It needs MOONROOM_ADMIN_TOKEN.\n"
        "An upload that was cut off resumes if it is run again within a minute.",
        "moonroom-ctl upload 192.168.1.20 garden.glb\n"
        "moonroom-ctl upload 192.168.1.20 download.zip --scale auto\n"
        "moonroom-ctl upload localhost castle.fbx --scale 0.01 --watch",
        options,
        .arguments_min = 2,
        .arguments_max = 2};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;
    job.address = parsed.arguments[0];
    job.path = parsed.arguments[1];

    error_info error;
    if (!fit_flags_apply(&fitting, &job.fit, &error))
        return options_usage_error(line.program, "%s", error.message);
    job.fit_given = memcmp(&fitting, &(fit_flags){0}, sizeof fitting) != 0;
    if (!secrets_load(job.address, job.config_path, NEEDS_TOKEN, &job.secrets, &error))
        return error_report(&error);
    stop_catch(STOP_REPEAT_KILLS);
    if (job.watch)
        return watch(&job);
    return upload_once(&job, &error) ? EXIT_DONE : error_report(&error);
}
