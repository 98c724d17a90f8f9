/* An evening of walking, chat and Bo Bing in every kind of network weather, with invariants checked
 * on every frame. MOONROOM_SEEDS=N runs N seeds, and MOONROOM_SEED=N starts from that one. */
#include "common/base/memory.h"
#include "common/base/text.h"
#include "server/sim/world_save.h"
#include "tests/support/dice_rig.h"
#include "tests/support/party.h"
#include "tests/support/test.h"

#include <stdio.h>

enum { PLAYERS = 5, GUESTS = 7, ADMIN = 6, REVISIONS = 1024, CALM_TICKS = 5 * TICK_HZ };

typedef struct {
    uint32_t troubled_until; /* its line is cut, or its frames have stopped */
    uint32_t calm_from;
    uint16_t slot;
    uint64_t snapshots;
    uint32_t chats_sent, chats_heard[GUESTS];
    player_pose drawn[PLAYERS];
    uint64_t drawn_ns;
} guest_notes;

typedef struct {
    party *party;
    uint32_t tick;
    guest_notes notes[GUESTS];
    level_hash games[REVISIONS]; /* by revision */
    uint32_t revision;
    const loaded_level *level;
    byte_buffer saved;
    uint32_t host_back_tick;
    uint32_t results_seen, faces_checked;
} evening;

#define holds(e, condition, what) \
    check(condition, "seed %d, tick %u: %s", (int)(e)->party->config.seed, (e)->tick, what)

static level_hash game_digest(const game_state *game)
{
    uint8_t bytes[GAME_STATE_BYTES_MAX];
    game_state copy = *game;
    wire w = wire_writer(bytes, sizeof bytes);
    assert_true(game_state_serialize(&w, &copy));
    return level_hash_of(bytes, wire_size(&w));
}

static bool is_calm(const evening *e, const guest *g)
{
    return e->tick > e->notes[g->index].calm_from + CALM_TICKS;
}

static void plays(party *p, guest *g)
{
    guest_notes *notes = &((evening *)g->notes)->notes[g->index];
    const game_state *game = session_game(g->session);
    if (g->index < 3)
        guest_walks_to_bowl(p, g);
    else
        guest_wanders(p, g);
    if (random_below(&p->random, 200) == 0)
        g->input.buttons |= BUTTON_JUMP;

    char text[16];
    snprintf(text, sizeof text, "%u", notes->chats_sent + 1);
    if (random_below(&p->random, 600) == 0)
        notes->chats_sent += session_chat(g->session, text);

    if (!game || g->index >= 3 || random_below(&p->random, 40) != 0)
        return;
    uint8_t seat = game_seat_of(game, &g->keys.public_key);
    if (seat == SEAT_NONE)
        session_act(g->session, ACTION_SIT);
    else if (game->phase != GAME_PLAYING)
        session_act(g->session, ACTION_GAME_START);
    else if (game->turn == seat && !game->rolling)
        session_throw(g->session, random_unit(&p->random));
}

static uint32_t connections_made(const guest *g)
{
    return session_statistics(g->session).reconnections + (guest_status(g)->state != SESSION_LIVE);
}

/* Never twice or out of order. None is missing unless one of the two had to reconnect, or so much
 * came at once after a partition that the room refused some. */
static void check_chat(evening *e, guest *g, const room_event *event)
{
    guest_notes *notes = &e->notes[g->index];
    uint32_t from = (uint32_t)(event->name[0] - 'A');
    uint64_t number;
    holds(e, from < GUESTS && text_to_u64(event->text, &number), "chat is garbled");
    holds(e, number > notes->chats_heard[from], "chat came twice, or out of order");
    bool unbroken = connections_made(g) + connections_made(e->party->guests[from]) == 0 &&
                    e->party->room && room_statistics(e->party->room).messages_dropped == 0;
    holds(e, !unbroken || !notes->chats_heard[from] || number == notes->chats_heard[from] + 1,
          "chat went missing");
    notes->chats_heard[from] = (uint32_t)number;
}

static void check_event(party *p, guest *g, const room_event *event)
{
    (void)p;
    evening *e = g->notes;
    if (event->kind == EVENT_CHAT)
        check_chat(e, g, event);
    if (event->kind != EVENT_RESULT || event->result.outcome != THROW_SCORED)
        return;
    e->results_seen++;
    const dice_poses *dice = g->has_picture ? &g->picture.poses->dice : NULL;
    /* Resending can make a result so late that the next throw is under way. */
    if (!dice || !is_calm(e, g) || dice->moving ||
        g->picture.poses->tick > event->tick + TICK_HZ / 2)
        return;
    e->faces_checked++;
    for (int die = 0; die < DICE_COUNT; die++) {
        float upright;
        holds(e, rig_drawn_face(dice->dice[die].rotation, &upright) == event->result.faces[die],
              "the face drawn is not the face scored");
    }
}

static bool is_near_path(const party *p, uint16_t slot, v3 feet)
{
    for (uint32_t back = 0; back < 2 * TICK_HZ; back++) {
        const view_snapshot *truth = party_truth(p, world_tick(p->world) - back);
        if (truth && v3_distance(truth->players[slot].feet, feet) < 2)
            return true;
    }
    return false;
}

static void check_others(evening *e, guest *g)
{
    guest_notes *notes = &e->notes[g->index];
    const view_snapshot *poses = g->picture.poses;
    float elapsed_s = (float)(party_now_ns(e->party) - notes->drawn_ns) / SECOND_NS;
    notes->drawn_ns = party_now_ns(e->party);
    for (uint16_t slot = 0; slot < poses->slot_count; slot++) {
        player_pose now = poses->players[slot], last = notes->drawn[slot];
        notes->drawn[slot] = now;
        holds(e, v3_within(now.feet, 200), "somebody is drawn nowhere");
        if (slot == g->picture.self || !is_calm(e, g) || !(now.flags & last.flags & POSE_PRESENT) ||
            now.teleports != last.teleports)
            continue;
        holds(e, v3_distance(now.feet, last.feet) < 20 * elapsed_s, "somebody jumped");
        holds(e, is_near_path(e->party, slot, now.feet), "somebody is drawn astray");
    }
}

static void check_frame(party *p, guest *g)
{
    evening *e = g->notes;
    guest_notes *notes = &e->notes[g->index];
    const session_status *status = guest_status(g);
    holds(e, status->state != SESSION_FAILED, status->error.message);
    if (status->state != SESSION_LIVE) {
        notes->calm_from = e->tick;
        return;
    }
    holds(e, notes->slot == SLOT_NONE || notes->slot == status->slot, "the avatar changed");
    notes->slot = status->slot;

    uint64_t snapshots = session_statistics(g->session).snapshots;
    const view_snapshot *truth = party_truth(p, status->tick);
    player_pose own;
    if (snapshots > notes->snapshots && truth && session_own_pose(g->session, &own))
        holds(e, v3_distance(own.feet, truth->players[status->slot].feet) < 0.007f,
              "the own position is not the room's");
    notes->snapshots = snapshots;

    if (is_calm(e, g) && e->tick % 16 == 0) {
        const game_state *game = session_game(g->session);
        level_hash shown = game_digest(game);
        holds(e, level_hash_equal(&shown, &e->games[game->revision % REVISIONS]),
              "the game shown is none that the room had");
    }
    if (g->has_picture)
        check_others(e, g);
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

static void trouble_a_guest(evening *e)
{
    random_state *random = &e->party->random;
    guest *g = e->party->guests[random_below(random, GUESTS)];
    guest_notes *notes = &e->notes[g->index];
    if (notes->troubled_until || g->index == ADMIN || !session_setup(g->session))
        return;
    uint32_t ticks = random_below(random, 3) ? 60 : 900;
    notes->calm_from = notes->troubled_until = e->tick + 1 + random_below(random, ticks);
    switch (random_below(random, 4)) {
    case 0:
        fake_network_set_line(g->transport, (fake_line){.cut = true});
        break;
    case 1:
        g->frame_slices = 0;
        break;
    case 2:
        fake_network_move(g->transport, (net_address){0x0b000000 + e->tick, 4000});
        notes->calm_from = e->tick + CALM_TICKS + ticks;
        break;
    default:
        notes->troubled_until = e->tick + 1;
        break;
    }
}

static void unsettle_all(evening *e, uint32_t ticks)
{
    for (uint32_t i = 0; i < GUESTS; i++)
        e->notes[i].calm_from = MAX(e->notes[i].calm_from, e->tick + ticks);
}

static void upload_a_level(evening *e)
{
    loaded_level *next = party_field(100 + (float)random_below(&e->party->random, 100), 0);
    byte_buffer file = {0};
    bytes_append(&file, next->file.data, next->file.size);
    loaded_level_release(next);
    session_upload(e->party->guests[ADMIN]->session, &file);
}

static void make_weather(evening *e)
{
    party *p = e->party;
    uint32_t roll = random_below(&p->random, 6000);
    if (roll < 30) {
        trouble_a_guest(e);
    } else if (roll < 32) {
        upload_a_level(e);
    } else if (roll == 32 && p->room && world_tick(p->world) > 10 * TICK_HZ) {
        bytes_truncate(&e->saved, 0);
        world_save(p->world, &e->saved);
        party_kill_host(p);
        e->host_back_tick = e->tick + TICK_HZ + random_below(&p->random, 3 * TICK_HZ);
        unsettle_all(e, e->host_back_tick - e->tick + CALM_TICKS);
    }
}

static void end_troubles(evening *e)
{
    party *p = e->party;
    if (!p->room && e->tick >= e->host_back_tick)
        party_resume_host(p, &e->saved);
    for (uint32_t i = 0; i < GUESTS; i++) {
        if (e->notes[i].troubled_until != e->tick)
            continue;
        e->notes[i].troubled_until = 0;
        fake_network_set_line(p->guests[i]->transport, any_line(&p->random));
        p->guests[i]->frame_slices = any_frame_rate(&p->random);
    }
}

static void run_tick(evening *e)
{
    party *p = e->party;
    e->tick++;
    end_troubles(e);
    party_tick(p);
    if (!p->room)
        return;
    const game_state *game = world_game(p->world);
    if (e->revision != game->revision || e->tick == 1)
        e->games[game->revision % REVISIONS] = game_digest(game);
    e->revision = game->revision;
    if (e->level != world_level(p->world))
        unsettle_all(e, 0);
    e->level = world_level(p->world);
    room_stats stats = room_statistics(p->room);
    holds(e, stats.players + stats.players_away == world_slot_count(p->world),
          "the room and the world disagree on who is here");
    holds(e, stats.dismissals[CLOSE_PROTOCOL] == 0, "the room did not understand a client");
}

static void check_agreement(evening *e, guest *g)
{
    party *p = e->party;
    const view_snapshot *truth = party_truth(p, world_tick(p->world));
    holds(e, guest_status(g)->state == SESSION_LIVE, "a guest never came back");
    level_hash shown = game_digest(session_game(g->session)),
               real = game_digest(world_game(p->world));
    holds(e, level_hash_equal(&shown, &real), "the games differ");
    holds(e, level_hash_equal(&session_setup(g->session)->level, &world_level(p->world)->hash),
          "the levels differ");
    if (!g->has_picture)
        return;
    const view_snapshot *poses = g->picture.poses;
    holds(e, poses->slot_count == PLAYERS && poses->dice.visible == truth->dice.visible,
          "something is missing");
    for (uint32_t slot = 0; slot < PLAYERS; slot++) {
        world_player player;
        world_get_player(p->world, slot, &player);
        holds(e,
              memcmp(&g->picture.roster[slot].player, &player.identity, sizeof player.identity) ==
                  0,
              "the rosters differ");
        holds(e,
              poses->players[slot].flags == truth->players[slot].flags &&
                  v3_distance(poses->players[slot].feet, truth->players[slot].feet) < 0.01f,
              "somebody is drawn in the wrong place");
    }
    for (int die = 0; truth->dice.visible && die < DICE_COUNT; die++)
        holds(e,
              v3_distance(poses->dice.dice[die].position, truth->dice.dice[die].position) < 0.001f,
              "a die is drawn in the wrong place");
}

static void no_turn_timer(world_config *config)
{
    config->game.turn_s = 0;
}

static void invite_guests(evening *e)
{
    for (uint32_t i = 0; i < GUESTS; i++) {
        char name[] = {(char)('A' + i), '\0'};
        session_config config = {.name = name, .light = i == 2, .no_predict = i == 4};
        config.role = i < PLAYERS ? ROLE_PLAYER : ROLE_SPECTATOR;
        config.admin_token = i == ADMIN ? PARTY_TOKEN : NULL;
        /* A first request that goes unanswered for four seconds is rightly a failure, so loss
         * starts during the handshake. */
        guest *g = party_invite(e->party, config, (fake_line){.delay_ms = 100});
        e->notes[i].troubled_until = TICK_HZ / 4;
        g->frame_slices = any_frame_rate(&e->party->random);
        g->notes = e;
        g->before_frame = plays;
        g->after_frame = check_frame;
        g->on_event = check_event;
        e->notes[i].slot = SLOT_NONE;
    }
}

static void run_evening(uint64_t seed, uint32_t *results_seen, uint32_t *faces_checked)
{
    evening *e = memory_zeroed(1, sizeof *e);
    party *p = e->party = party_create((party_config){.seed = seed, .adjust = no_turn_timer});
    invite_guests(e);
    while (e->tick < 45 * TICK_HZ) {
        make_weather(e);
        run_tick(e);
    }
    for (uint32_t i = 0; i < GUESTS; i++) {
        p->guests[i]->before_frame = NULL;
        p->guests[i]->input.throttle = 0;
    }
    while (e->tick < 72 * TICK_HZ)
        run_tick(e);
    for (uint32_t i = 0; i < GUESTS; i++)
        check_agreement(e, p->guests[i]);

    *results_seen += e->results_seen;
    *faces_checked += e->faces_checked;
    party_destroy(p);
    bytes_free(&e->saved);
    free(e);
}

static uint64_t setting(const char *name, uint64_t usual)
{
    const char *text = getenv(name);
    check(!text || text_to_u64(text, &usual), "%s must be a number", name);
    return usual;
}

TEST(the_room_holds_in_any_weather)
{
    uint64_t first = setting("MOONROOM_SEED", 1), count = setting("MOONROOM_SEEDS", 24);
    uint32_t results_seen = 0, faces_checked = 0;
    for (uint64_t seed = first; seed < first + count; seed++)
        run_evening(seed, &results_seen, &faces_checked);
    printf("%d evenings: %u results seen, %u checked against the dice drawn\n", (int)count,
           results_seen, faces_checked);
    assert_true(count < 10 || faces_checked > 5 * count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_room_holds_in_any_weather)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
