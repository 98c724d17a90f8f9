#include "server/cli/script.h"

#include "common/base/memory.h"

#include <stdlib.h>

static const struct {
    const char *key;
    command_kind kind;
} actions[] = {{"respawn", COMMAND_RESPAWN},
               {"sit", COMMAND_SIT},
               {"stand", COMMAND_STAND},
               {"start", COMMAND_GAME_START}};

typedef struct {
    uint32_t tick, order;
    uint16_t slot;
    bool sets_move, sets_run, throws;
    bool run, jump;
    bool acts[COUNT_OF(actions)];
    float move[2], strength;
} entry;

struct script {
    uint32_t ticks, every;
    uint32_t player_count;
    command *joins;
    entry *entries; /* by tick, and then as written */
    size_t entry_count, entry_capacity, next_entry;
    character_input *inputs;
    command *commands;
    uint32_t command_count;
};

static bool does_nothing(const entry *e)
{
    return !e->sets_move && !e->sets_run && !e->throws && !e->jump &&
           !memchr(e->acts, true, sizeof e->acts);
}

static void read_entry(json_file *file, const cJSON *object, uint16_t slot, script *s)
{
    json_known_keys(file, object,
                    (const char *const[]){"tick", "move", "run", "jump", "throw", "respawn", "sit",
                                          "stand", "start", NULL});
    entry e = {.slot = slot, .order = (uint32_t)s->entry_count};
    json_uint(file, object, "tick", 0, SCRIPT_TICKS_MAX, &e.tick);
    e.sets_move = json_floats(file, object, "move", 2, -1e38f, 1e38f, e.move);
    e.sets_run = json_bool(file, object, "run", &e.run);
    json_bool(file, object, "jump", &e.jump);
    e.throws = json_float(file, object, "throw", 0, 1, &e.strength);
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        json_bool(file, object, actions[i].key, &e.acts[i]);
    if (does_nothing(&e))
        return;
    s->entries = memory_reserve(s->entries, &s->entry_capacity, s->entry_count + 1, sizeof e);
    s->entries[s->entry_count++] = e;
}

static void read_player(json_file *file, const cJSON *object, script *s)
{
    uint16_t slot = (uint16_t)s->player_count++;
    json_known_keys(file, object, (const char *const[]){"name", "spawn", "inputs", NULL});
    command *join = &s->joins[slot];
    *join = (command){.kind = COMMAND_JOIN, .slot = slot};
    store_u32(join->join.player.key.bytes, slot + 1u);
    snprintf(join->join.player.name, NAME_BYTES, "Player %u", slot + 1u);
    json_label(file, object, "name", join->join.player.name, NAME_BYTES);
    float at[3] = {0};
    join->join.has_spawn = json_floats(file, object, "spawn", 3, -LEVEL_REACH_M, LEVEL_REACH_M, at);
    join->join.spawn = (v3){at[0], at[1], at[2]};

    const cJSON *inputs = json_array(file, object, "inputs");
    for (const cJSON *input = NULL; (input = json_next_item(file, inputs, input));)
        read_entry(file, input, slot, s);
}

static int by_tick(const void *first, const void *second)
{
    const entry *a = first, *b = second;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    return a->order < b->order ? -1 : a->order > b->order;
}

static void read_players(json_file *file, const cJSON *players, script *s)
{
    s->joins = memory_zeroed(PLAYERS_MAX, sizeof *s->joins);
    s->inputs = memory_zeroed(PLAYERS_MAX, sizeof *s->inputs);
    s->commands = memory_zeroed(FRAME_COMMANDS_MAX, sizeof *s->commands);
    for (const cJSON *player = NULL; (player = json_next_item(file, players, player));) {
        if (s->player_count == PLAYERS_MAX)
            json_fail(file, players, "may list at most %d players", PLAYERS_MAX);
        else
            read_player(file, player, s);
    }
    if (s->entry_count > 0)
        qsort(s->entries, s->entry_count, sizeof *s->entries, by_tick);
}

/* A frame holds only so many commands, and dropping one would change the story. */
static void check_frames_fit(json_file *file, const cJSON *players, const script *s)
{
    uint32_t tick = 0, count = s->player_count + 1;
    for (const entry *e = s->entries; e && e < s->entries + s->entry_count; e++) {
        if (e->tick != tick)
            count = 1;
        tick = e->tick;
        count += e->throws;
        for (size_t i = 0; i < COUNT_OF(actions); i++)
            count += e->acts[i];
        if (count > FRAME_COMMANDS_MAX)
            json_fail(file, players, "tick %u has more than %d actions", tick,
                      FRAME_COMMANDS_MAX - 1);
    }
}

script *script_read(json_file *file, const char *path, room_settings *settings, error_info *error)
{
    const cJSON *root = json_root(file);
    json_known_keys(file, root,
                    (const char *const[]){"level", "scale", "seed", "ticks", "every", "table",
                                          "config", "players", NULL});
    settings->world.table = false;
    settings_read(file, json_object(file, root, "config"), path, settings);
    settings_read_path(file, root, "level", path, settings->level);
    settings_read_scale(file, root, &settings->fit);
    json_u64(file, root, "seed", &settings->seed);
    settings->has_seed = true;
    json_bool(file, root, "table", &settings->world.table);

    script *s = memory_zeroed(1, sizeof *s);
    s->every = 1;
    if (!json_uint(file, root, "ticks", 1, SCRIPT_TICKS_MAX, &s->ticks))
        json_fail(file, root, "a script needs \"ticks\": how long to run, at 60 a second");
    json_uint(file, root, "every", 1, SCRIPT_TICKS_MAX, &s->every);
    const cJSON *players = json_array(file, root, "players");
    read_players(file, players, s);
    check_frames_fit(file, players, s);
    settings->world.players_max = MAX(s->player_count, 1);
    if (json_ok(file, error))
        return s;
    script_destroy(s);
    return NULL;
}

void script_destroy(script *s)
{
    if (!s)
        return;
    free(s->joins);
    free(s->entries);
    free(s->inputs);
    free(s->commands);
    free(s);
}

uint32_t script_ticks(const script *s)
{
    return s->ticks;
}

uint32_t script_print_every(const script *s)
{
    return s->every;
}

bool script_needs_level_spawn(const script *s)
{
    for (uint32_t slot = 0; slot < s->player_count; slot++)
        if (!s->joins[slot].join.has_spawn)
            return true;
    return false;
}

static void play_entry(script *s, const entry *e, const throw_source *throws)
{
    character_input *input = &s->inputs[e->slot];
    if (e->sets_move)
        character_input_move(input, e->move[0], e->move[1]);
    if (input->throttle > 0)
        input->facing = input->heading;
    if (e->sets_run)
        input->buttons = (input->buttons & ~BUTTON_RUN) | (e->run ? BUTTON_RUN : 0);
    if (e->jump)
        input->buttons |= BUTTON_JUMP;
    for (size_t i = 0; i < COUNT_OF(actions); i++)
        if (e->acts[i])
            s->commands[s->command_count++] = (command){.kind = actions[i].kind, .slot = e->slot};
    if (e->throws)
        s->commands[s->command_count++] = throw_source_command(
            throws, e->tick, e->slot, (uint16_t)round_to_int(e->strength * STRENGTH_FULL));
}

frame script_frame(script *s, uint32_t tick, const throw_source *throws, uint16_t forced)
{
    s->command_count = 0;
    for (uint32_t slot = 0; slot < s->player_count; slot++) {
        s->inputs[slot].buttons &= ~BUTTON_JUMP;
        if (tick == 0)
            s->commands[s->command_count++] = s->joins[slot];
    }
    while (s->next_entry < s->entry_count && s->entries[s->next_entry].tick == tick)
        play_entry(s, &s->entries[s->next_entry++], throws);
    if (forced != SLOT_NONE)
        s->commands[s->command_count++] =
            throw_source_command(throws, tick, forced, STRENGTH_FULL / 2);
    return (frame){s->commands, s->command_count, s->inputs, s->player_count};
}
