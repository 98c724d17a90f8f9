/* Room configs: whatever is accepted must be written and read back. */
#include "tests/fuzz/fuzz.h"

#include "server/cli/settings.h"

#include <assert.h>

static bool read_config(const void *data, size_t size, room_settings *settings)
{
    error_info error;
    *settings = settings_default();
    json_file *file = json_parse("room.json", data, size, &error);
    if (!file)
        return false;
    settings_read(file, json_root(file), "room.json", settings);
    bool ok = json_ok(file, &error);
    json_close(file);
    return ok;
}

static char *written(const world_config *config)
{
    cJSON *object = world_config_write(config);
    char *text = cJSON_Print(object);
    cJSON_Delete(object);
    return text;
}

static void fuzz_make_seeds(void)
{
    static const char host[] = "\xef\xbb\xbf{\"name\": \"月\\u4eae\\ud83c\\udfb2\", // ours\r\n"
                               "\"port\": \"7815\", \"seed\": 1e3, \"password\": \"x\", /* */"
                               "\"level\": \"a\\\\b.glb\", \"log_level\": \"debug\",}";
    world_config config = world_config_default();
    char *text = written(&config);
    fuzz_add_seed(text, strlen(text));
    fuzz_add_seed(host, sizeof host - 1);
    fuzz_add_seed("\xff\xfe{\0}\0", 6);
    cJSON_free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    room_settings settings;
    if (read_config(data, size, &settings)) {
        char *text = written(&settings.world);
        bool reads_back = read_config(text, strlen(text), &settings);
        assert(reads_back);
        cJSON_free(text);
    }
    return 0;
}
