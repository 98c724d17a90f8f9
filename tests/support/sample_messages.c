#include "tests/support/sample_messages.h"

#include <assert.h>

client_message sample_client_message(client_message_kind kind)
{
    static const client_message samples[SAYS_KIND_COUNT] = {
        {SAYS_HELLO,
         .hello =
             {ROLE_SPECTATOR, true, 0x0123456789abcdef, "林", "pw", "t", {FIGURE_TOAD, 3}, "12"}},
        {SAYS_READY, .epoch = 258},
        {SAYS_CHAT, .chat = "hi"},
        {SAYS_ACTION, .action = {ACTION_THROW, 750}},
        {SAYS_REQUEST, .request = {7, REQUEST_KICK, "#3", TABLE_ALL}},
        {SAYS_WATCH, .watch = {29, true}},
        {SAYS_COMMIT, .commitment = {{1, 2}}},
        {SAYS_REVEAL, .reveal = {29, 7, {{3}}, {{4}}}},
    };
    return samples[kind];
}

static void sample_game(game_update *update)
{
    game_state known = {.seat_count = 2, .seats = {{.player.name = "A"}, {.player.name = "B"}}};
    game_state game = known;
    game.phase = GAME_PLAYING;
    game.turn = 1;
    game.champion = SEAT_NONE;
    game.seats[1].prizes[TIER_ONE_RED] = 3;
    game_update_make(update, &known, &game, 600);
}

void sample_room_message(uint32_t version, room_message_kind kind, byte_buffer *packet)
{
    game_update game;
    sample_game(&game);
    view_setup view = {.epoch = 1,
                       .level = {{0xab}},
                       .character = {CHARACTER_NATURAL, 0.35f, 1.8f, 0.45f, 50, 4, 7, 20, 6.6f, 1},
                       .die_size_m = 0.05f,
                       .bowl = {BOWL_TABLE, {1, 1, 2}, 0.25f, 0.125f},
                       .bowl_reach_m = 3};
    room_info info = {{"Moon", 30, .pace = true}, true, false, true, "http://a/", ""};
    table_layout layout = {1, {0.05f, 0.15f, 0.125f, 0.75f, 10}, {view.bowl}};
    throw_proof proof = {
        {{29, 7, 1, {{5}}, 500}, false, {{6}}, 2, {{3, true, {{7}}}, {4}}}, {true}, {{{8}}}};
    const room_message samples[TELLS_KIND_COUNT] = {
        {TELLS_WELCOME, .welcome = {600, 3, 64, true, false, "Moon", "Wu"}},
        {TELLS_SETUP, .setup = {view, 12}},
        {TELLS_ROSTER, .roster = {3, {true, {{{1, 2}}, "Wu"}, {FIGURE_TOAD, 3}, 29, true, {{9}}}}},
        {TELLS_GAME, .game = &game},
        {TELLS_EVENT, .event = {600, EVENT_CHAT, 3, "Wu", .text = "hi"}},
        {TELLS_LOCK, .locked = true},
        {TELLS_MEMBER,
         .member = {{{{1, 2}}, "Wu"}, 3, MEMBER_AWAY, false, true, 150, {1, 0, -2}, 29}},
        {TELLS_ANSWER, .answer = {7, true, "ok", .attachment = {{9}}, 300}},
        {TELLS_INFO, .info = &info},
        {TELLS_LAYOUT, .layout = &layout},
        {TELLS_SUMMARY,
         .summary = {600, 29, {1, 2, 15, 40, 63, 3, GAME_PLAYING, .champion = "Wu"}}},
        {TELLS_CHALLENGE, .challenge = &proof.challenge},
        {TELLS_PROOF, .proof = &proof},
        {TELLS_HEALTH, .health = {DISK_SLOW, OVERLOAD_WORLD, "hi"}},
    };
    bool written = protocol_codec_for(version)->room_message_append(packet, &samples[kind]);
    assert(written);
}

input_packet sample_input_packet(void)
{
    return (input_packet){
        .epoch = 1,
        .sent_ms = 50000,
        .acks = {9, 0xfd},
        .has_viewpoint = true,
        .viewpoint_m = {-3, 0, 200},
        .count = 4,
        .first_tick = 610,
        .jumps_before = 2,
        .inputs = {{65500, 100, 200, 0}, {65500, 100, 200, 0}, {20, 156, 200, 3}, {20, 0, 0, 0}}};
}

void sample_snapshot(snapshot *packet, uint16_t sequence)
{
    uint8_t baseline = sequence == 1 ? NO_BASELINE : 1;
    packet->head = (snapshot_head){
        .sequence = sequence,
        .tick = 600 + 2u * sequence,
        .epoch = 1,
        .period_ticks = 2,
        .baseline = baseline,
        .echo = {true, 50000, 1, 10},
        .own = {true, 3, .word_count = 4, .changed = 5, .words = {0x3f800000, 0, 0x40000000}},
        .table_count = 1,
        .tables = {{.dice = {true, true, true, 9, 2, {[1] = {{-300, 20, 0}, 3, {1023, 0, 2046}}}},
                    .impact_count = 1,
                    .impacts = {{1, {4, true, 200}}}}}};
    packet->player_count = 3;
    packet->players[0] = (snapshot_player){0, baseline, {.feet = {1, 0, -1}}};
    packet->players[1] = (snapshot_player){3, baseline, {true, 7, {32, 0, -5}, {9, 60, 0}, -3}};
    packet->players[2] = (snapshot_player){900, NO_BASELINE, {true, 4}};
}
