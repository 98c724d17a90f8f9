#include "client/app/client_settings.h"

#include "common/base/memory.h"
#include "common/base/text.h"

#include <stdlib.h>

enum { KEYS_MAX = 64 };

static const char *const language_choices[] = {"auto", "en", "zh", NULL};

#define FIELD(name, kind) #name, CAMERA_SETTING_##kind, offsetof(client_settings, name)

const setting_field general_setting_table[] = {
    {FIELD(language, CHOICE), .choices = language_choices},
    {FIELD(volume, NUMBER), 0, 1, 0.05f},
    {FIELD(muted, FLAG)},
    {FIELD(interface_scale, NUMBER), 0.75f, 2, 0.05f},
    {FIELD(fullscreen, FLAG)},
    {FIELD(name_tags, FLAG)},
    {NULL},
};

client_settings client_settings_default(void)
{
    return (client_settings){
        .interface_scale = 1,
        .name_tags = true,
        .volume = 0.8f,
        .host_port = DEFAULT_PORT,
        .camera = camera_settings_default(),
        .bindings = bindings_default(),
    };
}

void client_settings_remember_room(client_settings *settings, const invite *room, const char *name)
{
    uint32_t at = 0;
    while (at < settings->recent_count && !invite_names_place(settings->recent[at].address, room))
        at++;
    at = MIN(at, RECENT_ROOMS_MAX - 1);
    settings->recent_count = MAX(settings->recent_count, at + 1);
    memmove(&settings->recent[1], &settings->recent[0], at * sizeof *settings->recent);
    settings->recent[0] = (recent_room){0};
    invite_format(settings->recent[0].address, room);
    text_copy(settings->recent[0].name, NAME_BYTES, name);
}

/* `others` are the further keys that the object may have. */
static void read_fields(json_file *file, const cJSON *object, const setting_field *fields,
                        const char *const *others, void *base)
{
    const char *keys[KEYS_MAX] = {0};
    size_t count = 0;
    for (; others && others[count]; count++)
        keys[count] = others[count];
    for (const setting_field *field = fields; field->key; field++)
        keys[count++] = field->key;
    if (object)
        json_known_keys(file, object, keys);

    for (const setting_field *field = fields; field->key; field++) {
        void *value = (char *)base + field->offset;
        if (field->kind == CAMERA_SETTING_NUMBER)
            json_float(file, object, field->key, field->min, field->max, value);
        else if (field->kind == CAMERA_SETTING_FLAG)
            json_bool(file, object, field->key, value);
        else
            json_choice(file, object, field->key, field->choices, value);
    }
}

static input_code read_input(json_file *file, const cJSON *node, bool gamepad)
{
    const char *name = cJSON_GetStringValue(node);
    if (!node || cJSON_IsNull(node) || (name && (!name[0] || text_equal_nocase(name, "none"))))
        return INPUT_NONE;
    input_code code = name ? input_from_name(name, gamepad) : INPUT_NONE;
    if (code == INPUT_NONE)
        json_fail(file, node, "must name %s, or be \"none\"",
                  gamepad ? "a gamepad button such as \"a\", \"dpup\" or \"lefttrigger\""
                          : "a key such as \"W\", \"Left Shift\" or \"Mouse Right\"");
    return code;
}

/* A control's keys are a name, or a list of up to two. */
static void read_bindings(json_file *file, const cJSON *object, bool gamepad, bindings *bound)
{
    if (!object)
        return;
    const char *keys[CONTROL_COUNT + 1] = {0};
    for (int i = 0; i < CONTROL_COUNT; i++)
        keys[i] = control_table[i].key;
    json_known_keys(file, object, keys);

    int first = gamepad ? BINDING_GAMEPAD : BINDING_KEY, slots = gamepad ? 1 : 2;
    for (int i = 0; i < CONTROL_COUNT; i++) {
        const cJSON *node = json_member(object, keys[i]);
        bool listed = cJSON_IsArray(node);
        if (listed && cJSON_GetArraySize(node) > slots)
            json_fail(file, node, "takes at most %s", gamepad ? "one button" : "two keys");
        for (int k = 0; node && k < slots; k++) {
            const cJSON *name = listed ? cJSON_GetArrayItem(node, k) : k == 0 ? node : NULL;
            bindings_set(bound, (control)i, first + k, read_input(file, name, gamepad));
        }
    }
}

static void read_recent(json_file *file, const cJSON *list, client_settings *settings)
{
    const cJSON *entry;
    cJSON_ArrayForEach (entry, list) {
        recent_room room = {0};
        json_known_keys(file, entry, (const char *const[]){"address", "name", NULL});
        json_label(file, entry, "name", room.name, sizeof room.name);
        if (json_label(file, entry, "address", room.address, sizeof room.address) &&
            settings->recent_count < RECENT_ROOMS_MAX)
            settings->recent[settings->recent_count++] = room;
    }
}

static void read_all(json_file *file, client_settings *settings)
{
    static const char *const others[] = {"version",   "name",   "controls_seen", "host_bind",
                                         "host_port", "camera", "keys",          "gamepad",
                                         "recent",    NULL};
    const cJSON *root = json_root(file);
    uint32_t version = SETTINGS_VERSION;
    json_uint(file, root, "version", 1, UINT32_MAX, &version);
    if (version > SETTINGS_VERSION)
        json_fail(file, json_member(root, "version"), "is from a later release of Moonroom");
    read_fields(file, root, general_setting_table, others, settings);
    json_label(file, root, "name", settings->name, sizeof settings->name);
    json_bool(file, root, "controls_seen", &settings->controls_seen);
    json_label(file, root, "host_bind", settings->host_bind, sizeof settings->host_bind);
    json_uint(file, root, "host_port", 0, UINT16_MAX, &settings->host_port);
    read_fields(file, json_object(file, root, "camera"), camera_setting_table, NULL,
                &settings->camera);
    camera_settings_repair(&settings->camera);
    read_bindings(file, json_object(file, root, "keys"), false, &settings->bindings);
    read_bindings(file, json_object(file, root, "gamepad"), true, &settings->bindings);
    read_recent(file, json_array(file, root, "recent"), settings);
}

bool client_settings_parse(const char *name, const void *bytes, size_t size,
                           client_settings *settings, error_info *error)
{
    *settings = client_settings_default();
    json_file *file = json_parse(name, bytes, size, error);
    if (!file)
        return false;
    read_all(file, settings);
    bool ok = json_ok(file, error);
    json_close(file);
    if (!ok)
        *settings = client_settings_default();
    return ok;
}

bool client_settings_load(const char *path, client_settings *settings, error_info *error)
{
    *settings = client_settings_default();
    if (!file_exists(path))
        return true;
    byte_buffer text = {0};
    bool ok =
        file_read(path, SETTINGS_BYTES_MAX, &text, error) &&
        (text.size == 0 || client_settings_parse(path, text.data, text.size, settings, error));
    bytes_free(&text);
    return ok;
}

static void write_fields(cJSON *object, const setting_field *fields, const void *base)
{
    for (const setting_field *field = fields; field->key; field++) {
        const void *value = (const char *)base + field->offset;
        if (field->kind == CAMERA_SETTING_NUMBER)
            json_add_float(object, field->key, *(const float *)value);
        else if (field->kind == CAMERA_SETTING_FLAG)
            cJSON_AddBoolToObject(object, field->key, *(const bool *)value);
        else
            cJSON_AddStringToObject(object, field->key, field->choices[*(const uint32_t *)value]);
    }
}

static void write_bindings(cJSON *root, const bindings *bound)
{
    cJSON *keys = cJSON_AddObjectToObject(root, "keys");
    cJSON *gamepad = cJSON_AddObjectToObject(root, "gamepad");
    for (int i = 0; i < CONTROL_COUNT; i++) {
        const char *names[BINDING_SLOTS];
        for (int k = 0; k < BINDING_SLOTS; k++)
            names[k] = bound->codes[i][k] ? input_name(bound->codes[i][k]) : "none";
        int count = bound->codes[i][BINDING_OTHER_KEY] ? 2 : 1;
        cJSON_AddItemToObject(keys, control_table[i].key, cJSON_CreateStringArray(names, count));
        cJSON_AddStringToObject(gamepad, control_table[i].key, names[BINDING_GAMEPAD]);
    }
}

cJSON *client_settings_to_json(const client_settings *settings)
{
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "version", SETTINGS_VERSION);
    cJSON_AddStringToObject(root, "name", settings->name);
    write_fields(root, general_setting_table, settings);
    cJSON_AddBoolToObject(root, "controls_seen", settings->controls_seen);
    cJSON_AddStringToObject(root, "host_bind", settings->host_bind);
    cJSON_AddNumberToObject(root, "host_port", settings->host_port);
    write_fields(cJSON_AddObjectToObject(root, "camera"), camera_setting_table, &settings->camera);
    write_bindings(root, &settings->bindings);
    cJSON *recent = cJSON_AddArrayToObject(root, "recent");
    for (uint32_t i = 0; i < settings->recent_count; i++) {
        cJSON *room = cJSON_CreateObject();
        cJSON_AddStringToObject(room, "address", settings->recent[i].address);
        cJSON_AddStringToObject(room, "name", settings->recent[i].name);
        cJSON_AddItemToArray(recent, room);
    }
    return root;
}

bool client_settings_save(const char *path, const client_settings *settings, error_info *error)
{
    cJSON *root = client_settings_to_json(settings);
    char *printed = cJSON_Print(root);
    byte_buffer text = {0};
    bytes_printf(&text, "%s\n", printed);
    bool ok = file_write(path, text.data, text.size, FILE_PRIVATE, error);
    bytes_free(&text);
    cJSON_free(printed);
    cJSON_Delete(root);
    return ok;
}
