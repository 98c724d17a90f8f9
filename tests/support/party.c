#include "tests/support/party.h"

#include "common/base/memory.h"
#include "common/platform/log.h"
#include "server/sim/world_save.h"
#include "tests/support/test.h"

enum { ROOM_HOST = 0x0a000001, FIRST_GUEST_HOST = 0x0a010001, GRID_SIDE = 32 };

static const net_address room_address = {ROOM_HOST, DEFAULT_PORT};

loaded_level *party_field(float width_m, float spawn_spacing_m)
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
    loaded_level *made = loaded_level_bake(&field, LEVEL_SIMULATED, &error);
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

static world_config settings_of(const party *p)
{
    world_config settings = world_config_default();
    settings.players_max = p->config.players_max;
    if (p->config.adjust)
        p->config.adjust(&settings);
    return settings;
}

static void open_room(party *p)
{
    room_config config = p->config.room;
    p->transport =
        fake_network_join(p->network, room_address,
                          room_connections_needed(p->config.players_max, config.spectators_max));
    p->link = link_create(
        &(link_config){.transport = p->transport, .keys = p->room_keys, .listens = true});
    p->level_server =
        level_server_create(&(level_server_config){.link = p->link, .synchronous = true});
    config.synchronous = true;
    config.world = p->world;
    config.link = p->link;
    config.level_server = p->level_server;
    config.throws = throw_source_from_seed(p->config.seed);
    config.admin_token = config.admin_token ? config.admin_token : PARTY_TOKEN;
    error_info error;
    p->room = room_create(&config, &error);
    check(p->room, "%s", error.message);
}

static void drop_room(party *p)
{
    loaded_level *last = loaded_level_retain(world_level(p->world));
    loaded_level_release(p->config.level);
    p->config.level = last;
    fake_network_set_line(p->transport, (fake_line){.cut = true});
    room_destroy(p->room);
    level_server_destroy(p->level_server);
    link_destroy(p->link);
    transport_destroy(p->transport);
    p->room = NULL;
}

party *party_create(party_config config)
{
    log_configure(LOG_ERROR, LOG_PLAIN);
    party *p = memory_zeroed(1, sizeof *p);
    p->config = config;
    p->config.players_max = config.players_max ? config.players_max : 16;
    p->config.level = config.level ? config.level : party_field(200, 0);
    p->random = random_from_seed(config.seed);
    p->network = fake_network_create(config.seed);
    p->levels = level_cache_create(&(level_cache_config){.use = LEVEL_DRAWN, .synchronous = true});
    p->room_keys = draw_keys(&p->random);
    world_config settings = settings_of(p);
    p->world = world_create(&settings, p->config.level);
    open_room(p);
    return p;
}

void party_kill_host(party *p)
{
    drop_room(p);
    world_destroy(p->world);
    p->world = NULL;
}

void party_resume_host(party *p, const byte_buffer *saved)
{
    world_config settings = settings_of(p);
    error_info error;
    p->world = world_load(&settings, p->config.level, saved->data, saved->size, &error);
    check(p->world, "%s", error.message);
    open_room(p);
}

void party_reopen(party *p)
{
    drop_room(p);
    open_room(p);
}

void party_destroy(party *p)
{
    for (uint32_t i = 0; i < p->guest_count; i++) {
        party_send_home(p->guests[i]);
        free(p->guests[i]);
    }
    if (p->room)
        party_kill_host(p);
    loaded_level_release(p->config.level);
    level_cache_destroy(p->levels);
    fake_network_destroy(p->network);
    free(p->guests);
    for (uint32_t tick = 0; tick < TRUTH_TICKS; tick++)
        free(p->truth[tick]);
    free(p);
}

uint64_t party_now_ns(const party *p)
{
    return fake_network_now_ns(p->network);
}

guest *party_invite_from(party *p, session_config config, fake_line line, uint32_t host)
{
    guest *g = memory_zeroed(1, sizeof *g);
    g->index = p->guest_count++;
    g->keys = config.identity ? *config.identity : draw_keys(&p->random);
    g->frame_slices = PARTY_SLICES;
    g->transport =
        fake_network_join(p->network, (net_address){host ? host : FIRST_GUEST_HOST + g->index}, 1);
    fake_network_set_line(g->transport, line);
    p->guests = memory_resize(p->guests, p->guest_count, sizeof(guest *));
    p->guests[g->index] = g;

    room_target target = {.named = {.host = "party", .port = DEFAULT_PORT},
                          .address = room_address};
    config.target = &target;
    config.identity = &g->keys;
    config.transport = g->transport;
    config.levels = config.levels ? config.levels : p->levels;
    g->session = session_create(&config, party_now_ns(p));
    return g;
}

guest *party_invite(party *p, session_config config, fake_line line)
{
    return party_invite_from(p, config, line, 0);
}

static bool has_settled(const guest *g)
{
    return !g->session || guest_status(g)->state == SESSION_LIVE ||
           guest_status(g)->state == SESSION_FAILED;
}

guest *party_admit(party *p, session_config config)
{
    guest *g = party_invite(p, config, (fake_line){0});
    for (uint32_t tick = 0; !has_settled(g); tick++) {
        check(tick < 60 * TICK_HZ, "guest %u is stuck in state %d", g->index,
              guest_status(g)->state);
        party_tick(p);
    }
    return g;
}

void party_send_home(guest *g)
{
    session_destroy(g->session);
    transport_destroy(g->transport);
    g->session = NULL;
    g->transport = NULL;
    g->has_picture = false;
}

static void take_frame(party *p, guest *g)
{
    if (g->before_frame)
        g->before_frame(p, g);
    session_set_input(g->session, g->input);
    g->input.buttons &= (uint8_t)~BUTTON_JUMP;
    session_update(g->session, party_now_ns(p));
    g->has_picture = session_picture(g->session, party_now_ns(p), &g->picture);

    room_event event;
    while (session_next_event(g->session, &event)) {
        g->event_counts[event.kind]++;
        g->last_events[event.kind] = event;
        if (g->on_event)
            g->on_event(p, g, &event);
    }
    if (g->after_frame)
        g->after_frame(p, g);
}

void party_tick(party *p)
{
    const uint64_t slices_per_s = PARTY_SLICES * TICK_HZ;
    for (int slice = 0; slice < PARTY_SLICES; slice++, p->slices++) {
        fake_network_advance(p->network, (p->slices + 1) * SECOND_NS / slices_per_s -
                                             p->slices * SECOND_NS / slices_per_s);
        for (uint32_t i = 0; i < p->guest_count; i++) {
            guest *g = p->guests[i];
            if (g->session && g->frame_slices && (p->slices + i) % g->frame_slices == 0)
                take_frame(p, g);
        }
    }
    if (!p->room)
        return;
    room_tick(p->room, party_now_ns(p));
    view_snapshot **truth = &p->truth[world_tick(p->world) % TRUTH_TICKS];
    *truth = *truth ? *truth : memory_zeroed(1, sizeof **truth);
    world_snapshot(p->world, *truth);
}

void party_run(party *p, float seconds)
{
    for (int32_t ticks = round_to_int(seconds * TICK_HZ); ticks > 0; ticks--)
        party_tick(p);
}

bool party_settle(party *p)
{
    for (uint32_t tick = 0; tick < 60 * TICK_HZ; tick++) {
        uint32_t settled = 0;
        while (settled < p->guest_count && has_settled(p->guests[settled]))
            settled++;
        if (settled == p->guest_count)
            return true;
        party_tick(p);
    }
    return false;
}

request_answer party_ask(party *p, guest *g, request_kind kind, const char *text)
{
    uint32_t number = session_request(g->session, kind, text);
    request_answer answer;
    for (uint32_t tick = 0; !session_next_answer(g->session, &answer); tick++) {
        check(tick < 60 * TICK_HZ, "request %u was never answered", number);
        party_tick(p);
    }
    assert_int_equal(answer.request, number);
    return answer;
}

const session_status *guest_status(const guest *g)
{
    return session_get_status(g->session);
}

const view_snapshot *party_truth(const party *p, uint32_t tick)
{
    const view_snapshot *truth = p->truth[tick % TRUTH_TICKS];
    return truth && truth->tick == tick ? truth : NULL;
}

player_pose party_true_pose(const party *p, const guest *g)
{
    return party_truth(p, world_tick(p->world))->players[guest_status(g)->slot];
}

void guest_wanders(party *p, guest *g)
{
    uint32_t tick = (uint32_t)(p->slices / PARTY_SLICES);
    if (tick >= g->next_turn_tick) {
        g->next_turn_tick = tick + 20 + random_below(&p->random, 100);
        g->input.heading += (uint16_t)(random_below(&p->random, 32768) - 16384);
        g->input.buttons = random_below(&p->random, 3) == 0 ? BUTTON_RUN : 0;
        g->turn_rate =
            random_below(&p->random, 2) ? (int32_t)random_below(&p->random, 601) - 300 : 0;
    }
    player_pose own;
    const loaded_level *loaded = session_level(g->session);
    if (session_own_pose(g->session, &own) && !v3_within(own.feet, loaded->extent.max.x - 15))
        g->input.heading = heading_toward(-own.feet.x, -own.feet.z);
    g->input.heading += (uint16_t)g->turn_rate;
    g->input.facing = g->input.heading;
    g->input.throttle = THROTTLE_FULL;
}

void guest_walks_to_bowl(party *p, guest *g)
{
    (void)p;
    player_pose own;
    const view_setup *setup = session_setup(g->session);
    g->input = (character_input){0};
    if (!session_own_pose(g->session, &own) ||
        view_at_bowl(&setup->bowl, setup->bowl_reach_m - 0.5f, own.feet))
        return;
    v3 way = v3_sub(setup->bowl.origin, own.feet);
    character_input_move(&g->input, way.x, way.z);
}
