#include "server/sim/world_config.h"

#include "server/bobing/rules.h"

world_config world_config_default(void)
{
    return (world_config){.character = character_config_preset(CHARACTER_NATURAL),
                          .dice = dice_config_default(),
                          .evening = {.tables = 1, .rules = rules_default()},
                          .table = true,
                          .players_max = 64};
}

static void read_evening(json_file *file, const cJSON *object, evening_settings *evening)
{
    uint32_t value;
    rules_read(file, json_object(file, object, "game"), &evening->rules);
    json_label(file, object, "name", evening->name, NAME_BYTES);
    if (json_uint(file, object, "tables", 1, TABLES_MAX, &value))
        evening->tables = (uint8_t)value;
    if (json_choice(file, object, "sky", sky_ids, &value))
        evening->sky = (uint8_t)value;
    json_bool(file, object, "pace", &evening->pace);
    json_bool(file, object, "host_runs_games", &evening->host_runs_games);
    json_bool(file, object, "share_recording", &evening->recording_shared);
}

/* Defaults are left out, so that a room that uses none of these writes what version 1 wrote. */
static void write_evening(cJSON *object, const evening_settings *evening)
{
    if (evening->name[0])
        cJSON_AddStringToObject(object, "name", evening->name);
    if (evening->tables != 1)
        cJSON_AddNumberToObject(object, "tables", evening->tables);
    if (evening->sky != SKY_NIGHT)
        cJSON_AddStringToObject(object, "sky", sky_ids[evening->sky]);
    if (evening->pace)
        cJSON_AddTrueToObject(object, "pace");
    if (evening->host_runs_games)
        cJSON_AddTrueToObject(object, "host_runs_games");
    if (evening->recording_shared)
        cJSON_AddTrueToObject(object, "share_recording");
}

void world_config_read(json_file *file, const cJSON *object, world_config *config)
{
    character_config_read(file, json_object(file, object, "character"), &config->character);
    dice_config_read(file, json_object(file, object, "dice"), &config->dice);
    read_evening(file, object, &config->evening);
    json_bool(file, object, "table", &config->table);
    json_uint(file, object, "max_players", 1, PLAYERS_MAX, &config->players_max);
}

cJSON *world_config_write(const world_config *config)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToObject(object, "character", character_config_write(&config->character));
    cJSON_AddItemToObject(object, "dice", dice_config_write(&config->dice));
    cJSON_AddItemToObject(object, "game", rules_write(&config->evening.rules));
    cJSON_AddBoolToObject(object, "table", config->table);
    cJSON_AddNumberToObject(object, "max_players", config->players_max);
    write_evening(object, &config->evening);
    return object;
}
