#include "client/ctl/commands.h"
#include "client/ctl/console.h"
#include "common/bake/level_source.h"
#include "common/base/json.h"
#include "common/base/memory.h"
#include "common/platform/file.h"
#include "common/platform/log.h"
#include "common/platform/options.h"
#include "common/platform/stop.h"

#include <sys/stat.h>
#include <uv.h>

enum { WATCH_MS = 250, REDIAL_MS = 1000 };

typedef struct {
    const char *address, *path, *config_path;
    double scale;
    bool watch, json;
    room_secrets secrets;
    session_failure failure; /* of the last connection */
} upload_job;

static void print_result(const upload_job *job, const level_hash *uploaded,
                         const request_answer *answer)
{
    char hash[2 * LEVEL_HASH_BYTES + 1];
    bytes_to_hex(hash, uploaded->bytes, LEVEL_HASH_BYTES);
    if (answer->text[0])
        log_warning("%s", answer->text);
    if (job->json) {
        cJSON *line = cJSON_CreateObject();
        cJSON_AddStringToObject(line, "event", "uploaded");
        cJSON_AddStringToObject(line, "hash", hash);
        json_print_line(stdout, line);
    } else {
        printf("the room now runs on %s (level %.12s)\n", job->path, hash);
    }
    fflush(stdout);
}

/* It connects only after baking, which can outlast a silent connection. */
static bool upload_once(upload_job *job, error_info *error)
{
    byte_buffer file = {0};
    job->failure = FAILURE_NONE;
    if (!level_source_bake(job->path, job->scale, &file, error))
        return false;
    level_hash hash = level_hash_of(file.data, file.size);
    session *console = console_open(job->address, &job->secrets, &job->failure, error);
    if (!console) {
        bytes_free(&file);
        return false;
    }
    request_answer answer;
    bool done = console_await(console, session_upload(console, &file), &answer, error);
    job->failure = session_get_status(console)->failure;
    session_destroy(console);
    if (!done)
        return error_prefix(error, "%s", job->path);
    print_result(job, &hash, &answer);
    return true;
}

static uint64_t stamp_of_file(const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    uint64_t changed_ns = status.st_ctim.tv_sec * SECOND_NS + status.st_ctim.tv_nsec;
    return (changed_ns * 31 + (uint64_t)status.st_size) * 31 + status.st_ino;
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
        uv_sleep(WATCH_MS);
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
        uv_sleep(REDIAL_MS);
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
    const option options[] = {
        {"--scale", "K", "multiply every length by K (0.01 for a model in centimetres)",
         .number = &job.scale, .min = 1e-6, .max = 1e6},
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
    invite named;
    if (!invite_parse(job.address, &named, &error) ||
        !secrets_load_admin(job.config_path, &job.secrets, &error))
        return error_report(&error);
    stop_catch(STOP_REPEAT_KILLS);
    if (job.watch)
        return watch(&job);
    return upload_once(&job, &error) ? EXIT_DONE : error_report(&error);
}
