#include "server/cli/trace.h"

static void add_vector(cJSON *object, const char *key, v3 value)
{
    cJSON_AddItemToObject(object, key, json_create_floats((float[]){value.x, value.y, value.z}, 3));
}

void trace_print(FILE *out, const world *w)
{
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "tick", world_tick(w));
    json_add_hash(line, "hash", world_hash(w));
    cJSON *players = cJSON_AddArrayToObject(line, "players");
    for (uint32_t slot = 0; slot < world_slot_count(w); slot++) {
        world_player player;
        if (!world_get_player(w, slot, &player))
            continue;
        cJSON *entry = cJSON_CreateObject();
        add_vector(entry, "pos", character_feet(player.character));
        add_vector(entry, "vel", character_velocity(player.character));
        cJSON_AddBoolToObject(entry, "grounded", character_grounded(player.character));
        cJSON_AddNumberToObject(entry, "respawns", player.respawns);
        cJSON_AddNumberToObject(entry, "slot", slot);
        cJSON_AddItemToArray(players, entry);
    }
    json_print_line(out, line);
}
