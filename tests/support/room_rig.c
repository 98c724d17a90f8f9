#include "tests/support/room_rig.h"

#include "common/base/memory.h"
#include "common/platform/log.h"
#include "server/courtyard/courtyard.h"
#include "server/sim/world_save.h"
#include "tests/support/test.h"

enum { ROOM_HOST = 0x0a000001, FIRST_CLIENT_HOST = 0x0a010001, GRID_SIDE = 32 };

#define ROOM_ADDRESS address_ipv4(ROOM_HOST, DEFAULT_PORT)

loaded_level *flat_level(float width_m, float spawn_spacing_m)
{
    float half = width_m / 2;
    v3 corners[] = {{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}};
    uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    level_spawn spawns[GRID_SIDE * GRID_SIDE];
    uint32_t spawn_count = spawn_spacing_m > 0 ? COUNT_OF(spawns) : 16;
    for (uint32_t i = 0; i < spawn_count; i++) {
        uint32_t across = i % GRID_SIDE, row = i / GRID_SIDE;
        v3 on_grid = {(float)across - 15.5f, 0, (float)row - 15.5f};
        spawns[i] = (level_spawn){spawn_spacing_m > 0
                                      ? v3_scale(on_grid, spawn_spacing_m)
                                      : v3_scale(heading_direction((uint16_t)(i * 4096)), 8)};
    }
    level field = {.vertex_count = 4,
                   .positions = corners,
                   .triangle_count = 2,
                   .indices = indices,
                   .part_count = 1,
                   .parts = &(level_part){.triangle_count = 2, .flags = PART_ORDINARY},
                   .material_count = 1,
                   .materials = &(level_material){.colour = {1, 1, 1, 1},
                                                  .texture = LEVEL_NO_TEXTURE,
                                                  .emissive_texture = LEVEL_NO_TEXTURE},
                   .spawn_count = spawn_count,
                   .spawns = spawns,
                   .has_table_spot = true};
    error_info error;
    loaded_level *made = loaded_level_bake(&field, LEVEL_DRAWN, &error);
    check(made, "%s", error.message);
    return made;
}

static key_pair draw_keys(random_state *random)
{
    uint8_t secret[PLAYER_KEY_BYTES];
    for (size_t i = 0; i < sizeof secret; i++)
        secret[i] = (uint8_t)random_next(random);
    return key_pair_from_secret(secret);
}

static world_config settings_of(const room_rig *rig)
{
    world_config settings = world_config_default();
    settings.players_max = rig->config.players_max;
    settings.evening.tables = (uint8_t)MAX(rig->config.tables, 1);
    settings.evening.pace = true;
    if (rig->config.adjust)
        rig->config.adjust(&settings);
    return settings;
}

static void open_room(room_rig *rig)
{
    room_config config = rig->config.room;
    rig->transport =
        fake_network_join(rig->network, ROOM_ADDRESS,
                          room_connections_needed(rig->config.players_max, config.spectators_max));
    rig->link = link_create(
        &(link_config){.transport = rig->transport, .keys = rig->room_keys, .listens = true});
    rig->level_server = level_server_create(
        &(level_server_config){rig->link, config.data_dir, .synchronous = true});
    config.synchronous = true;
    config.builtin_level = courtyard_load;
    config.world = rig->world;
    config.link = rig->link;
    config.level_server = rig->level_server;
    config.predictable = !rig->config.witnessed;
    config.secret = rig->room_keys.secret;
    config.throws = throw_source_from_seed(rig->config.seed);
    config.admin_token = config.admin_token ? config.admin_token : RIG_TOKEN;
    error_info error;
    rig->room = room_create(&config, &error);
    check(rig->room, "%s", error.message);
}

static void drop_room(room_rig *rig)
{
    loaded_level *last = loaded_level_retain(world_level(rig->world));
    loaded_level_release(rig->config.level);
    rig->config.level = last;
    fake_network_set_line(rig->transport, (fake_line){.cut = true});
    room_destroy(rig->room);
    level_server_destroy(rig->level_server);
    link_destroy(rig->link);
    transport_destroy(rig->transport);
    rig->room = NULL;
}

room_rig *room_rig_create(room_rig_config config)
{
    log_configure(LOG_ERROR, LOG_PLAIN);
    room_rig *rig = memory_zeroed(1, sizeof *rig);
    rig->config = config;
    rig->config.players_max = config.players_max ? config.players_max : 16;
    if (!config.level)
        rig->config.level =
            config.tables ? courtyard_load(config.tables, LEVEL_SIMULATED) : flat_level(200, 0);
    rig->random = random_from_seed(config.seed);
    rig->network = fake_network_create(config.seed);
    rig->levels =
        level_cache_create(&(level_cache_config){.use = LEVEL_DRAWN, .synchronous = true});
    rig->room_keys = draw_keys(&rig->random);
    world_config settings = settings_of(rig);
    rig->world = world_create(&settings, rig->config.level);
    open_room(rig);
    return rig;
}

void room_rig_kill_host(room_rig *rig)
{
    drop_room(rig);
    world_destroy(rig->world);
    rig->world = NULL;
}

void room_rig_resume_host(room_rig *rig, const byte_buffer *saved)
{
    world_config settings = settings_of(rig);
    error_info error;
    rig->world = world_load(&settings, rig->config.level, saved->data, saved->size, &error);
    check(rig->world, "%s", error.message);
    open_room(rig);
}

void room_rig_resume_world(room_rig *rig, world *resumed, loaded_level *its_level)
{
    loaded_level_release(rig->config.level);
    rig->config.level = its_level;
    rig->world = resumed;
    open_room(rig);
}

void room_rig_reopen(room_rig *rig)
{
    drop_room(rig);
    open_room(rig);
}

void room_rig_destroy(room_rig *rig)
{
    for (uint32_t i = 0; i < rig->client_count; i++) {
        rig_client_leave(rig->clients[i]);
        free(rig->clients[i]);
    }
    if (rig->room)
        room_rig_kill_host(rig);
    loaded_level_release(rig->config.level);
    level_cache_destroy(rig->levels);
    fake_network_destroy(rig->network);
    free(rig->clients);
    for (uint32_t tick = 0; tick < TRUTH_TICKS; tick++)
        free(rig->truth[tick]);
    free(rig);
}

uint64_t room_rig_now_ns(const room_rig *rig)
{
    return fake_network_now_ns(rig->network);
}

rig_client *room_rig_connect_from(room_rig *rig, session_config config, fake_line line,
                                  uint32_t host)
{
    rig_client *c = memory_zeroed(1, sizeof *c);
    c->index = rig->client_count++;
    c->keys = config.identity ? *config.identity : draw_keys(&rig->random);
    c->frame_slices = RIG_SLICES;
    c->transport = fake_network_join(
        rig->network, address_ipv4(host ? host : FIRST_CLIENT_HOST + c->index, 0), 1);
    fake_network_set_line(c->transport, line);
    rig->clients = memory_resize(rig->clients, rig->client_count, sizeof(rig_client *));
    rig->clients[c->index] = c;

    config.address = config.address ? config.address : "rig";
    config.room_address = ROOM_ADDRESS;
    config.identity = &c->keys;
    config.transport = c->transport;
    config.levels = config.levels ? config.levels : rig->levels;
    c->session = session_create(&config, room_rig_now_ns(rig));
    return c;
}

rig_client *room_rig_connect(room_rig *rig, session_config config, fake_line line)
{
    return room_rig_connect_from(rig, config, line, 0);
}

static bool has_settled(const rig_client *c)
{
    return !c->session || client_status(c)->state == SESSION_LIVE ||
           client_status(c)->state == SESSION_FAILED;
}

rig_client *room_rig_join(room_rig *rig, session_config config)
{
    rig_client *c = room_rig_connect(rig, config, (fake_line){0});
    for (uint32_t tick = 0; !has_settled(c); tick++) {
        check(tick < 60 * TICK_HZ, "client %u is stuck in state %d", c->index,
              client_status(c)->state);
        room_rig_tick(rig);
    }
    return c;
}

void rig_client_leave(rig_client *c)
{
    session_destroy(c->session);
    transport_destroy(c->transport);
    c->session = NULL;
    c->transport = NULL;
    c->has_picture = false;
}

static void take_frame(room_rig *rig, rig_client *c)
{
    if (c->before_frame)
        c->before_frame(rig, c);
    session_set_input(c->session, c->input);
    c->input.buttons &= (uint8_t)~BUTTON_JUMP;
    session_update(c->session, room_rig_now_ns(rig));
    c->has_picture = session_picture(c->session, room_rig_now_ns(rig), &c->picture);

    room_event event;
    while (session_next_event(c->session, &event)) {
        c->event_counts[event.kind]++;
        c->last_events[event.kind] = event;
        if (c->on_event)
            c->on_event(rig, c, &event);
    }
    if (c->after_frame)
        c->after_frame(rig, c);
}

void room_rig_tick(room_rig *rig)
{
    const uint64_t slices_per_s = RIG_SLICES * TICK_HZ;
    for (int slice = 0; slice < RIG_SLICES; slice++, rig->slices++) {
        fake_network_advance(rig->network, (rig->slices + 1) * SECOND_NS / slices_per_s -
                                               rig->slices * SECOND_NS / slices_per_s);
        for (uint32_t i = 0; i < rig->client_count; i++) {
            rig_client *c = rig->clients[i];
            if (c->session && c->frame_slices && (rig->slices + i) % c->frame_slices == 0)
                take_frame(rig, c);
        }
    }
    if (!rig->room)
        return;
    room_tick(rig->room, room_rig_now_ns(rig));
    view_snapshot **truth = &rig->truth[world_tick(rig->world) % TRUTH_TICKS];
    *truth = *truth ? *truth : memory_zeroed(1, sizeof **truth);
    world_snapshot(rig->world, *truth);
}

void room_rig_run(room_rig *rig, float seconds)
{
    for (int32_t ticks = round_to_int(seconds * TICK_HZ); ticks > 0; ticks--)
        room_rig_tick(rig);
}

bool room_rig_settle(room_rig *rig)
{
    for (uint32_t tick = 0; tick < 60 * TICK_HZ; tick++) {
        uint32_t settled = 0;
        while (settled < rig->client_count && has_settled(rig->clients[settled]))
            settled++;
        if (settled == rig->client_count)
            return true;
        room_rig_tick(rig);
    }
    return false;
}

static request_answer await_answer(room_rig *rig, rig_client *c, uint32_t number)
{
    request_answer answer;
    for (uint32_t tick = 0; !session_next_answer(c->session, &answer); tick++) {
        check(tick < 60 * TICK_HZ, "request %u was never answered", number);
        room_rig_tick(rig);
    }
    assert_int_equal(answer.request, number);
    return answer;
}

request_answer room_rig_ask(room_rig *rig, rig_client *c, const request_message *request)
{
    return await_answer(rig, c, session_send_request(c->session, request));
}

request_answer room_rig_request(room_rig *rig, rig_client *c, request_kind kind, const char *text)
{
    return await_answer(rig, c, session_request(c->session, kind, text));
}

const session_status *client_status(const rig_client *c)
{
    return session_get_status(c->session);
}

const view_snapshot *room_rig_truth(const room_rig *rig, uint32_t tick)
{
    const view_snapshot *truth = rig->truth[tick % TRUTH_TICKS];
    return truth && truth->tick == tick ? truth : NULL;
}

player_pose room_rig_true_pose(const room_rig *rig, const rig_client *c)
{
    return room_rig_truth(rig, world_tick(rig->world))->players[client_status(c)->slot];
}

void client_wanders(room_rig *rig, rig_client *c)
{
    uint32_t tick = (uint32_t)(rig->slices / RIG_SLICES);
    if (tick >= c->next_turn_tick) {
        c->next_turn_tick = tick + 20 + random_below(&rig->random, 100);
        c->input.heading += (uint16_t)(random_below(&rig->random, 32768) - 16384);
        c->input.buttons = random_below(&rig->random, 3) == 0 ? BUTTON_RUN : 0;
        c->turn_rate =
            random_below(&rig->random, 2) ? (int32_t)random_below(&rig->random, 601) - 300 : 0;
    }
    player_pose own;
    const loaded_level *loaded = session_level(c->session);
    if (session_own_pose(c->session, &own) && !v3_within(own.feet, loaded->extent.max.x - 15))
        c->input.heading = heading_toward(-own.feet.x, -own.feet.z);
    c->input.heading += (uint16_t)c->turn_rate;
    c->input.facing = c->input.heading;
    c->input.throttle = THROTTLE_FULL;
}

void client_walks_to_bowl(room_rig *rig, rig_client *c)
{
    (void)rig;
    player_pose own;
    const view_setup *setup = session_setup(c->session);
    c->input = (character_input){0};
    if (!session_own_pose(c->session, &own) ||
        view_at_bowl(&setup->bowl, setup->bowl_reach_m - 0.5f, own.feet))
        return;
    v3 way = v3_sub(setup->bowl.origin, own.feet);
    character_input_move(&c->input, way.x, way.z);
}

static void throw_if_due(room_rig *rig, rig_client *c, const game_state *game)
{
    if (!game || game->phase != GAME_PLAYING || game->turn == SEAT_NONE || game->rolling ||
        game->throw_waiting)
        return;
    uint16_t slot = game->seats[game->turn].slot;
    bool for_guest = c->has_picture && slot < c->picture.poses->slot_count &&
                     player_key_equal(&c->picture.roster[slot].owner, &c->keys.public_key);
    if (slot != client_status(c)->slot && !for_guest)
        return;
    c->next_throw_tick = (uint32_t)(rig->slices / RIG_SLICES) + TICK_HZ / 2;
    session_send_action(c->session,
                        &(action_message){ACTION_THROW, (uint16_t)random_below(&rig->random, 700),
                                          .for_guest = for_guest, .guest_slot = slot});
}

void client_takes_turns(room_rig *rig, rig_client *c)
{
    if (client_status(c)->state != SESSION_LIVE || rig->slices / RIG_SLICES < c->next_throw_tick)
        return;
    for (uint32_t table = 0; table < session_layout(c->session)->count; table++)
        throw_if_due(rig, c, session_table_game(c->session, (uint8_t)table));
}
