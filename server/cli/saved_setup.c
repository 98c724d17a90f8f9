#include "server/cli/saved_setup.h"

#include "common/platform/log.h"

#define SETUP_FILE "setup.json"

bool saved_setup_read(const char *data_folder, room_settings *settings, char path[PATH_BYTES],
                      error_info *error)
{
    if (!path_join(path, data_folder, SETUP_FILE) || !file_exists(path)) {
        path[0] = 0;
        return true;
    }
    json_file *file = file_read_json(path, error);
    if (file)
        settings_read(file, json_root(file), path, settings);
    bool read = file && json_ok(file, error);
    json_close(file);
    return read || error_prefix(error, "the saved set-up (delete it to forget it)");
}

static void write_setup(void *context)
{
    setup_writer *writer = context;
    error_info error;
    if (!file_write(writer->path, writer->text, strlen(writer->text), FILE_PRIVATE, &error))
        log_warning("the set-up is not saved for next time: %s", error.message);
    cJSON_free(writer->text);
}

bool setup_writer_save(setup_writer *writer, const char *data_folder, const world_config *config,
                       const char *password)
{
    if (writer->job.started && !background_job_collect(&writer->job))
        return false;
    cJSON *setup = world_config_write(config);
    for (const char *const *key =
             (const char *const[]){"character", "dice", "table", "max_players", "pace", NULL};
         *key; key++)
        cJSON_DeleteItemFromObjectCaseSensitive(setup, *key);
    cJSON_AddBoolToObject(setup, "pace", config->evening.pace);
    if (*password)
        cJSON_AddStringToObject(setup, "password", password);
    writer->text = cJSON_Print(setup);
    cJSON_Delete(setup);
    path_join(writer->path, data_folder, SETUP_FILE);
    background_job_start(&writer->job, write_setup, writer, false);
    return true;
}

void setup_writer_wait(setup_writer *writer)
{
    background_job_wait(&writer->job);
}
