/* An evening of walking, chat and Bo Bing through every kind of network fault, with invariants
 * checked on every frame. MOONROOM_SEEDS=N runs N seeds, and MOONROOM_SEED=N starts from that one.
 */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/sim/world_save.h"
#include "tests/support/dice_rig.h"
#include "tests/support/room_test.h"

#include <stdio.h>

enum { PLAYERS = 5, CLIENTS = 7, LIGHT = 2, ADMIN = 6 };
enum { REVISIONS = 1024, CALM_TICKS = 5 * TICK_HZ };
/* So far apart that the room refuses none, even when a partition makes several arrive at once. */
enum { CHAT_GAP_TICKS = 3 * TICK_HZ, CHATS_MAX = 32 };

typedef struct {
    uint32_t troubled_until; /* its line is cut, or its frames have stopped */
    uint32_t calm_from;
    uint16_t slot;
    uint64_t snapshots;
    uint32_t connection; /* rises on each frame that it has none */
    uint32_t next_chat_tick, chats_sent, chats_heard[CLIENTS];
    uint32_t connections_at_chat[CHATS_MAX][CLIENTS]; /* everyone's, when each was sent */
    player_pose drawn[PLAYERS];
    uint64_t drawn_ns;
} client_notes;

typedef struct {
    uint32_t results, faces_checked, chats_after_a_drop;
} totals;

typedef struct {
    room_rig *rig;
    uint32_t tick;
    client_notes notes[CLIENTS];
    level_hash games[REVISIONS]; /* by revision */
    uint32_t revision;
    const loaded_level *level;
    byte_buffer saved;
    uint32_t host_back_tick;
    totals *seen;
} evening;

#define holds(e, condition, what) \
    check(condition, "seed %d, tick %u: %s", (int)(e)->rig->config.seed, (e)->tick, what)

static level_hash game_digest(const game_state *game)
{
    uint8_t bytes[GAME_STATE_BYTES_MAX];
    game_state copy = *game;
    wire w = wire_writer(bytes, sizeof bytes);
    assert_true(game_state_serialize(&w, &copy));
    return level_hash_of(bytes, wire_size(&w));
}

static bool is_calm(const evening *e, const rig_client *c)
{
    return e->tick > e->notes[c->index].calm_from + CALM_TICKS;
}

static void chat(evening *e, rig_client *c)
{
    client_notes *notes = &e->notes[c->index];
    char text[16];
    snprintf(text, sizeof text, "%u", notes->chats_sent + 1);
    if (e->tick < notes->next_chat_tick || !session_chat(c->session, text))
        return;
    notes->next_chat_tick = e->tick + CHAT_GAP_TICKS;
    notes->chats_sent++;
    for (uint32_t i = 0; i < CLIENTS; i++)
        notes->connections_at_chat[notes->chats_sent][i] = e->notes[i].connection;
}

static void plays(room_rig *rig, rig_client *c)
{
    const game_state *game = session_game(c->session);
    if (c->index < 3)
        client_walks_to_bowl(rig, c);
    else
        client_wanders(rig, c);
    if (random_below(&rig->random, 200) == 0)
        c->input.buttons |= BUTTON_JUMP;
    if (random_below(&rig->random, 300) == 0)
        chat(c->notes, c);

    if (!game || c->index >= 3 || random_below(&rig->random, 40) != 0)
        return;
    uint8_t seat = game_seat_of(game, &c->keys.public_key);
    if (seat == SEAT_NONE)
        session_act(c->session, ACTION_SIT);
    else if (game->phase != GAME_PLAYING)
        session_act(c->session, ACTION_GAME_START);
    else if (game->turn == seat && !game->rolling)
        session_throw(c->session, random_unit(&rig->random));
}

/* A chat may be missed only if its speaker or its listener has lost a connection since. */
static void check_none_missed(evening *e, uint32_t listener, uint32_t speaker, uint32_t before)
{
    for (uint32_t missed = e->notes[listener].chats_heard[speaker] + 1; missed < before; missed++) {
        const uint32_t *then = e->notes[speaker].connections_at_chat[missed];
        holds(e,
              then[speaker] != e->notes[speaker].connection ||
                  then[listener] != e->notes[listener].connection,
              "chat went missing");
    }
}

static void check_chat(evening *e, rig_client *c, const room_event *event)
{
    client_notes *notes = &e->notes[c->index];
    uint32_t from = (uint32_t)(event->name[0] - 'A');
    uint64_t number;
    holds(e, from < CLIENTS && text_to_u64(event->text, &number), "chat is garbled");
    holds(e, number > notes->chats_heard[from], "chat came twice, or out of order");
    check_none_missed(e, c->index, from, (uint32_t)number);
    notes->chats_heard[from] = (uint32_t)number;
    e->seen->chats_after_a_drop += session_statistics(c->session).reconnections > 0;
}

static void check_event(room_rig *rig, rig_client *c, const room_event *event)
{
    (void)rig;
    evening *e = c->notes;
    if (event->kind == EVENT_CHAT)
        check_chat(e, c, event);
    if (event->kind != EVENT_RESULT || event->result.outcome != THROW_SCORED)
        return;
    e->seen->results++;
    const dice_poses *dice = c->has_picture ? &c->picture.poses->table_dice[0] : NULL;
    /* Resending can make a result so late that the next throw is under way. */
    if (!dice || !is_calm(e, c) || dice->moving ||
        c->picture.poses->tick > event->tick + TICK_HZ / 2)
        return;
    e->seen->faces_checked++;
    for (int die = 0; die < DICE_COUNT; die++) {
        float upright;
        holds(e, rig_drawn_face(dice->dice[die].rotation, &upright) == event->result.faces[die],
              "the face drawn is not the face scored");
    }
}

static bool is_near_path(const room_rig *rig, uint16_t slot, v3 feet)
{
    for (uint32_t back = 0; back < 2 * TICK_HZ; back++) {
        const view_snapshot *truth = room_rig_truth(rig, world_tick(rig->world) - back);
        if (truth && v3_distance(truth->players[slot].feet, feet) < 2)
            return true;
    }
    return false;
}

static void check_others(evening *e, rig_client *c)
{
    client_notes *notes = &e->notes[c->index];
    const view_snapshot *poses = c->picture.poses;
    float elapsed_s = (float)(room_rig_now_ns(e->rig) - notes->drawn_ns) / SECOND_NS;
    notes->drawn_ns = room_rig_now_ns(e->rig);
    for (uint16_t slot = 0; slot < poses->slot_count; slot++) {
        player_pose now = poses->players[slot], last = notes->drawn[slot];
        notes->drawn[slot] = now;
        holds(e, v3_within(now.feet, 200), "somebody is drawn nowhere");
        if (slot == c->picture.self || !is_calm(e, c) || !(now.flags & last.flags & POSE_PRESENT) ||
            now.teleports != last.teleports)
            continue;
        holds(e, v3_distance(now.feet, last.feet) < 20 * elapsed_s, "somebody jumped");
        holds(e, is_near_path(e->rig, slot, now.feet), "somebody is drawn astray");
    }
}

static void check_frame(room_rig *rig, rig_client *c)
{
    evening *e = c->notes;
    client_notes *notes = &e->notes[c->index];
    const session_status *status = client_status(c);
    holds(e, status->state != SESSION_FAILED, status->error.message);
    notes->connection +=
        status->state == SESSION_CONNECTING || status->state == SESSION_RECONNECTING;
    if (status->state != SESSION_LIVE) {
        notes->calm_from = e->tick;
        return;
    }
    holds(e, notes->slot == SLOT_NONE || notes->slot == status->slot, "the avatar changed");
    notes->slot = status->slot;

    uint64_t snapshots = session_statistics(c->session).snapshots;
    const view_snapshot *truth = room_rig_truth(rig, status->tick);
    player_pose own;
    if (snapshots > notes->snapshots && truth && session_own_pose(c->session, &own))
        holds(e, v3_distance(own.feet, truth->players[status->slot].feet) < 0.007f,
              "the own position is not the room's");
    notes->snapshots = snapshots;

    if (is_calm(e, c) && e->tick % 16 == 0) {
        const game_state *game = session_game(c->session);
        level_hash shown = game_digest(game);
        holds(e, level_hash_equal(&shown, &e->games[game->revision % REVISIONS]),
              "the game shown is none that the room had");
    }
    if (c->has_picture)
        check_others(e, c);
}

static fake_line any_line(random_state *random)
{
    fake_line line = {0};
    line.delay_ms = random_below(random, 150);
    line.jitter_ms = random_below(random, 60);
    line.loss = random_unit(random) * 0.15f;
    line.duplication = random_unit(random) * 0.1f;
    return line;
}

static uint32_t any_frame_rate(random_state *random)
{
    static const uint32_t slices[] = {1, 3, 4, 4, 5, 8, 12};
    return slices[random_below(random, COUNT_OF(slices))];
}

static void disrupt_a_client(evening *e)
{
    random_state *random = &e->rig->random;
    rig_client *c = e->rig->clients[random_below(random, CLIENTS)];
    client_notes *notes = &e->notes[c->index];
    if (notes->troubled_until || c->index == ADMIN || !session_setup(c->session))
        return;
    uint32_t ticks = random_below(random, 3) ? 60 : 900;
    notes->calm_from = notes->troubled_until = e->tick + 1 + random_below(random, ticks);
    switch (random_below(random, 4)) {
    case 0:
        fake_network_set_line(c->transport, (fake_line){.cut = true});
        break;
    case 1:
        c->frame_slices = 0;
        break;
    case 2:
        fake_network_move(c->transport, address_ipv4(0x0b000000 + e->tick, 4000));
        notes->calm_from = e->tick + CALM_TICKS + ticks;
        break;
    default:
        notes->troubled_until = e->tick + 1;
        break;
    }
}

static void unsettle_all(evening *e, uint32_t ticks)
{
    for (uint32_t i = 0; i < CLIENTS; i++)
        e->notes[i].calm_from = MAX(e->notes[i].calm_from, e->tick + ticks);
}

static void upload_a_level(evening *e)
{
    loaded_level *next = flat_level(100 + (float)random_below(&e->rig->random, 100), 0);
    byte_buffer file = {0};
    bytes_append(&file, next->file.data, next->file.size);
    loaded_level_release(next);
    session_upload_baked(e->rig->clients[ADMIN]->session, &file, &(upload_source){0});
}

static void inject_faults(evening *e)
{
    room_rig *rig = e->rig;
    uint32_t roll = random_below(&rig->random, 6000);
    if (roll < 30) {
        disrupt_a_client(e);
    } else if (roll < 32) {
        upload_a_level(e);
    } else if (roll == 32 && rig->room && world_tick(rig->world) > 10 * TICK_HZ) {
        bytes_truncate(&e->saved, 0);
        world_save(rig->world, &e->saved);
        room_rig_kill_host(rig);
        e->host_back_tick = e->tick + TICK_HZ + random_below(&rig->random, 3 * TICK_HZ);
        unsettle_all(e, e->host_back_tick - e->tick + CALM_TICKS);
    }
}

static void end_troubles(evening *e)
{
    room_rig *rig = e->rig;
    if (!rig->room && e->tick >= e->host_back_tick)
        room_rig_resume_host(rig, &e->saved);
    for (uint32_t i = 0; i < CLIENTS; i++) {
        if (e->notes[i].troubled_until != e->tick)
            continue;
        e->notes[i].troubled_until = 0;
        fake_network_set_line(rig->clients[i]->transport, any_line(&rig->random));
        rig->clients[i]->frame_slices = any_frame_rate(&rig->random);
    }
}

static void run_tick(evening *e)
{
    room_rig *rig = e->rig;
    e->tick++;
    end_troubles(e);
    room_rig_tick(rig);
    if (!rig->room)
        return;
    const game_state *game = world_game(rig->world, 0);
    if (e->revision != game->revision || e->tick == 1)
        e->games[game->revision % REVISIONS] = game_digest(game);
    e->revision = game->revision;
    if (e->level != world_level(rig->world))
        unsettle_all(e, 0);
    e->level = world_level(rig->world);
    room_stats stats = room_statistics(rig->room);
    holds(e, stats.players + stats.players_away == world_slot_count(rig->world),
          "the room and the world disagree on who is here");
    holds(e, stats.dismissals[CLOSE_PROTOCOL] == 0, "the room did not understand a client");
}

static void check_agreement(evening *e, rig_client *c)
{
    room_rig *rig = e->rig;
    const view_snapshot *truth = room_rig_truth(rig, world_tick(rig->world));
    holds(e, client_status(c)->state == SESSION_LIVE, "a client never came back");
    for (uint32_t speaker = 0; speaker < CLIENTS; speaker++)
        check_none_missed(e, c->index, speaker, e->notes[speaker].chats_sent + 1);
    level_hash shown = game_digest(session_game(c->session)),
               real = game_digest(world_game(rig->world, 0));
    holds(e, level_hash_equal(&shown, &real), "the games differ");
    holds(e, level_hash_equal(&session_setup(c->session)->level, &world_level(rig->world)->hash),
          "the levels differ");
    holds(e, c->has_picture == (c->index != LIGHT), "a client has no picture");
    if (c->index == LIGHT)
        return;
    const view_snapshot *poses = c->picture.poses;
    holds(e,
          poses->slot_count == PLAYERS &&
              poses->table_dice[0].visible == truth->table_dice[0].visible,
          "something is missing");
    for (uint32_t slot = 0; slot < PLAYERS; slot++) {
        world_player player;
        world_get_player(rig->world, slot, &player);
        holds(e,
              memcmp(&c->picture.roster[slot].player, &player.identity, sizeof player.identity) ==
                  0,
              "the rosters differ");
        holds(e,
              poses->players[slot].flags == truth->players[slot].flags &&
                  v3_distance(poses->players[slot].feet, truth->players[slot].feet) < 0.01f,
              "somebody is drawn in the wrong place");
    }
    for (int die = 0; truth->table_dice[0].visible && die < DICE_COUNT; die++)
        holds(e,
              v3_distance(poses->table_dice[0].dice[die].position,
                          truth->table_dice[0].dice[die].position) < 0.001f,
              "a die is drawn in the wrong place");
}

static void no_turn_timer(world_config *config)
{
    config->evening.rules.turn_s = 0;
}

static void connect_clients(evening *e)
{
    for (uint32_t i = 0; i < CLIENTS; i++) {
        char name[] = {(char)('A' + i), '\0'};
        session_config config = {.name = name, .light = i == LIGHT, .no_predict = i == 4};
        config.role = i < PLAYERS ? ROLE_PLAYER : ROLE_SPECTATOR;
        config.admin_token = i == ADMIN ? RIG_TOKEN : NULL;
        /* A first request that goes unanswered for four seconds is rightly a failure, so loss
         * starts during the handshake. */
        rig_client *c = room_rig_connect(e->rig, config, (fake_line){.delay_ms = 100});
        e->notes[i].troubled_until = TICK_HZ / 4;
        c->frame_slices = any_frame_rate(&e->rig->random);
        c->notes = e;
        c->before_frame = plays;
        c->after_frame = check_frame;
        c->on_event = check_event;
        e->notes[i].slot = SLOT_NONE;
    }
}

static void run_evening(uint64_t seed, totals *seen)
{
    evening *e = memory_zeroed(1, sizeof *e);
    room_rig *rig = e->rig =
        room_rig_create((room_rig_config){.seed = seed, .adjust = no_turn_timer});
    e->seen = seen;
    connect_clients(e);
    while (e->tick < 45 * TICK_HZ) {
        inject_faults(e);
        run_tick(e);
    }
    for (uint32_t i = 0; i < CLIENTS; i++) {
        rig->clients[i]->before_frame = NULL;
        rig->clients[i]->input.throttle = 0;
    }
    while (e->tick < 72 * TICK_HZ)
        run_tick(e);
    for (uint32_t i = 0; i < CLIENTS; i++)
        check_agreement(e, rig->clients[i]);

    room_rig_destroy(rig);
    bytes_free(&e->saved);
    free(e);
}

TEST(the_room_holds_through_any_network_fault)
{
    uint64_t first = test_setting("MOONROOM_SEED", 1), count = test_setting("MOONROOM_SEEDS", 24);
    totals seen = {0};
    for (uint64_t seed = first; seed < first + count; seed++)
        run_evening(seed, &seen);
    printf("%d evenings: %u results seen, %u checked against the dice drawn; %u chats heard after "
           "a drop\n",
           (int)count, seen.results, seen.faces_checked, seen.chats_after_a_drop);
    assert_true(count < 10 ||
                (seen.faces_checked > 5 * count && seen.chats_after_a_drop > 5 * count));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_room_holds_through_any_network_fault)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
