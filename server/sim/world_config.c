#include "server/sim/world_config.h"

#include "server/bobing/rules.h"

world_config world_config_default(void)
{
    return (world_config){.character = character_config_preset(CHARACTER_NATURAL),
                          .dice = dice_config_default(),
                          .game = rules_default(),
                          .table = true,
                          .players_max = 64};
}

void world_config_read(json_file *file, const cJSON *object, world_config *config)
{
    character_config_read(file, json_object(file, object, "character"), &config->character);
    dice_config_read(file, json_object(file, object, "dice"), &config->dice);
    rules_read(file, json_object(file, object, "game"), &config->game);
    json_bool(file, object, "table", &config->table);
    json_uint(file, object, "max_players", 1, PLAYERS_MAX, &config->players_max);
}

cJSON *world_config_write(const world_config *config)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToObject(object, "character", character_config_write(&config->character));
    cJSON_AddItemToObject(object, "dice", dice_config_write(&config->dice));
    cJSON_AddItemToObject(object, "game", rules_write(&config->game));
    cJSON_AddBoolToObject(object, "table", config->table);
    cJSON_AddNumberToObject(object, "max_players", config->players_max);
    return object;
}
