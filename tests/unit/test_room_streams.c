/* The two unreliable streams, end to end and exactly: snapshots down, and inputs up. */
#include "client/session/live/baselines.h"
#include "client/session/live/input_log.h"
#include "common/base/memory.h"
#include "common/math/random.h"
#include "server/room/input/input_buffer.h"
#include "server/room/replication/snapshot_sender.h"
#include "tests/support/test.h"

#include <xxhash.h>

enum { IN_FLIGHT_MAX = 256 };

/* One direction of a line, by tick. */
typedef struct {
    random_state random;
    uint32_t delay, jitter, loss_percent;
    uint32_t outage_until;
    uint32_t count;
    struct {
        uint32_t due;
        size_t size;
        uint8_t bytes[SNAPSHOT_SENDER_BUFFER_BYTES];
    } packets[IN_FLIGHT_MAX];
} line;

static line *line_create(uint64_t seed)
{
    line *l = memory_zeroed(1, sizeof *l);
    l->random = random_from_seed(seed);
    l->delay = random_below(&l->random, 30);
    l->jitter = 1 + random_below(&l->random, 12);
    l->loss_percent = random_below(&l->random, 40);
    return l;
}

static void line_send(line *l, uint32_t tick, const uint8_t *bytes, size_t size)
{
    if (l->loss_percent && random_below(&l->random, 300) == 0)
        l->outage_until = tick + random_below(&l->random, 200);
    for (uint32_t copies = 1 + (random_below(&l->random, 10) == 0); copies > 0; copies--) {
        if (tick < l->outage_until || random_below(&l->random, 100) < l->loss_percent)
            continue;
        l->packets[l->count].due = tick + l->delay + random_below(&l->random, l->jitter);
        l->packets[l->count].size = size;
        memcpy(l->packets[l->count++].bytes, bytes, size);
    }
}

static size_t line_receive(line *l, uint32_t tick, uint8_t *bytes)
{
    for (uint32_t i = 0; i < l->count; i++) {
        if (l->packets[i].due > tick)
            continue;
        size_t size = l->packets[i].size;
        memcpy(bytes, l->packets[i].bytes, size);
        l->packets[i] = l->packets[--l->count];
        return size;
    }
    return 0;
}

static void stir(random_state *random, player_pose *pose)
{
    uint32_t roll = random_below(random, 2000);
    if (roll < 4)
        pose->flags ^= POSE_PRESENT;
    else if (roll < 20)
        pose->flags ^= POSE_GROUNDED;
    else if (roll < 50)
        pose->velocity = (v3){0};
    else if (roll < 100)
        pose->facing = (uint16_t)random_next(random);

    float *feet = &pose->feet.x, *velocity = &pose->velocity.x;
    for (int axis = 0; axis < 3; axis++) {
        if (roll >= 100 && roll < 150)
            velocity[axis] = random_between(random, -1, 1) * (roll == 100 ? 900 : 8);
        if (roll == 150)
            feet[axis] = random_between(random, -40000, 40000);
    }
    pose->teleports += roll == 150;
    pose->feet = v3_add_scaled(pose->feet, pose->velocity, TICK_S);
}

typedef struct {
    uint64_t seed;
    snapshot_history log;
    baselines known;
    player_pose latest[PLAYERS_MAX];
    uint32_t latest_tick[PLAYERS_MAX];
} listener;

static bool same_pose(player_pose a, const packed_pose *packed)
{
    packed_pose again = pose_pack(&a);
    return memcmp(&again, packed, sizeof again) == 0;
}

static character_state own_state_at(uint32_t tick)
{
    uint32_t seconds = tick / TICK_HZ;
    return character_at((v3){(float)seconds, 0, (float)(tick % 7)}, 0);
}

static void hear_snapshot(listener *l, const uint8_t *bytes, size_t size)
{
    snapshot packet;
    wire w = wire_reader(bytes, size);
    check(snapshot_serialize(&w, &packet, snapshot_head_serialize), "seed %d: unreadable",
          (int)l->seed);
    if (baselines_take(&l->known, &packet) == SNAPSHOT_USELESS)
        return;
    uint32_t tick = packet.head.tick;
    character_state own = own_state_at(tick);
    assert_memory_equal(packet.head.own.words, &own, sizeof own);

    const pose_block *row = l->log.poses + tick % SNAPSHOT_HISTORY_TICKS * l->log.row_blocks;
    for (uint32_t i = 0; i < packet.player_count; i++) {
        uint16_t slot = packet.players[i].slot;
        player_pose pose = baselines_resolve(&l->known, &packet.head, &packet.players[i], slot);
        packed_pose truth = pose_blocks_get(row, slot);
        check(same_pose(pose, &truth), "seed %d: slot %u, tick %u", (int)l->seed, slot, tick);
        if (tick > l->latest_tick[slot]) {
            l->latest[slot] = pose;
            l->latest_tick[slot] = tick;
        }
    }
}

/* Returns a hash of all that was sent. */
static uint64_t run_snapshots(uint64_t seed, uint32_t slots, uint32_t busy_ticks)
{
    random_state random = random_from_seed(seed);
    line *down = line_create(2 * seed), *up = line_create(2 * seed + 1);
    view_snapshot *view = memory_zeroed(1, sizeof *view);
    listener *l = memory_zeroed(1, sizeof *l);
    snapshot_sender *v = snapshot_sender_create(slots);
    l->seed = seed;
    snapshot_history_init(&l->log, slots);
    view->slot_count = slots;
    for (uint32_t slot = 0; slot < slots; slot++)
        view->players[slot].flags = POSE_PRESENT;

    uint8_t bytes[SNAPSHOT_SENDER_BUFFER_BYTES];
    size_t size, last_size = 0;
    uint64_t hash = 0;
    for (view->tick = 1; view->tick < busy_ticks + 600; view->tick++) {
        for (uint32_t slot = 0; view->tick < busy_ticks && slot < slots; slot++)
            stir(&random, &view->players[slot]);
        if (view->tick == busy_ticks)
            down->loss_percent = up->loss_percent = 0;
        snapshot_history_add(&l->log, view, 0.05f);

        character_state own = own_state_at(view->tick);
        snapshot_sender_turn turn = {.head_serialize = snapshot_head_serialize,
                                     .budget = snapshot_sender_budget_for(slots, 1),
                                     .own = &own};
        if (view->tick % turn.budget.period_ticks == 0) {
            last_size = snapshot_sender_write(v, &l->log, &turn, bytes);
            hash = XXH3_64bits_withSeed(bytes, last_size, hash);
            line_send(down, view->tick, bytes, last_size);
            line_send(up, view->tick, (uint8_t *)&l->known.acks, sizeof l->known.acks);
        }
        while ((size = line_receive(down, view->tick, bytes)))
            hear_snapshot(l, bytes, size);
        for (snapshot_acks acks; line_receive(up, view->tick, (uint8_t *)&acks);)
            snapshot_sender_acknowledge(v, acks);
    }
    for (uint32_t slot = 0; slot < slots; slot++)
        check(same_pose(l->latest[slot], &l->log.now[slot]), "seed %d: slot %u is stale", (int)seed,
              slot);
    assert_in_range(last_size, 1, 28);

    snapshot_sender_destroy(v);
    snapshot_history_free(&l->log);
    baselines_free(&l->known);
    free(l);
    free(view);
    free(down);
    free(up);
    return hash;
}

TEST(every_pose_decodes_exactly_and_all_arrive_in_the_end)
{
    static const uint32_t sizes[] = {1, 5, 64, 300, PLAYERS_MAX};
    for (uint64_t seed = 0; seed < 20; seed++)
        run_snapshots(seed, sizes[seed % COUNT_OF(sizes)], 900);
}

TEST(every_width_sends_the_same_snapshots)
{
    uint32_t usual = simd_width();
    uint64_t hash = run_snapshots(7, 333, 300);
    for (uint32_t width = 1; width <= SIMD_LANES_MAX; width++)
        if (simd_select(width))
            assert_int_equal(run_snapshots(7, 333, 300), hash);
    simd_select(usual);
}

TEST(sequence_numbers_wrap)
{
    run_snapshots(100, 3, 140000);
}

TEST(near_players_are_sent_more_often_and_far_ones_are_not_starved)
{
    enum { SLOTS = 1000, TICKS = 600 };
    random_state random = random_from_seed(1);
    view_snapshot *view = memory_zeroed(1, sizeof *view);
    uint32_t *heard = memory_zeroed(SLOTS, sizeof *heard);
    snapshot_sender *v = snapshot_sender_create(SLOTS);
    snapshot_history log;
    snapshot_history_init(&log, SLOTS);
    view->slot_count = SLOTS;
    for (view->tick = 3; view->tick <= TICKS; view->tick += 3) {
        for (uint32_t slot = 0; slot < SLOTS; slot++)
            view->players[slot] = (player_pose){
                {(float)(SLOTS - slot) / 5, 0, random_unit(&random)}, .flags = POSE_PRESENT};
        snapshot_history_add(&log, view, 0.05f);
        uint8_t bytes[SNAPSHOT_SENDER_BUFFER_BYTES];
        snapshot_sender_turn turn = {.head_serialize = snapshot_head_serialize,
                                     .budget = snapshot_sender_budget_for(SLOTS, 1)};
        wire w = wire_reader(bytes, snapshot_sender_write(v, &log, &turn, bytes));
        snapshot packet;
        assert_true(snapshot_serialize(&w, &packet, snapshot_head_serialize));
        snapshot_sender_acknowledge(v, (snapshot_acks){packet.head.sequence});
        for (uint32_t i = 0; view->tick > TICKS / 2 && i < packet.player_count; i++)
            heard[packet.players[i].slot]++;
    }
    /* Of the last 100 snapshots. */
    for (uint32_t slot = 0; slot < SLOTS; slot++)
        assert_in_range(heard[slot], slot >= SLOTS - 25 ? 95 : 10, slot < SLOTS / 2 ? 30 : 100);
    snapshot_sender_destroy(v);
    snapshot_history_free(&log);
    free(heard);
    free(view);
}

/* Of any size, with each length in bits as likely as another. */
static int32_t any_steps(random_state *random, int32_t limit)
{
    int32_t steps = (int32_t)random_below(random, 2 * (uint32_t)limit + 1) - limit;
    return steps / (1 << random_below(random, 24));
}

static packed_pose any_pose(random_state *random)
{
    packed_pose pose = {.facing = (uint8_t)any_steps(random, 127),
                        .state =
                            (uint8_t)((any_steps(random, 32) ^ POSE_PRESENT) & POSE_STATE_MAX)};
    for (int axis = 0; axis < 3; axis++) {
        pose.feet[axis] = any_steps(random, POSE_REACH_STEPS);
        pose.velocity[axis] = (int16_t)any_steps(random, POSE_SPEED_STEPS_MAX);
    }
    return pose;
}

static void check_reads_as(wire *w, bit_run run)
{
    for (uint32_t i = 0; i < bit_run_count(run); i++) {
        bool bit = false;
        wire_bool(w, &bit);
        assert_int_equal(bit, run >> (8 + i) & 1);
    }
}

/* Returns how many did not fit. */
static uint32_t check_block_of_codes(random_state *random, uint32_t age_ticks)
{
    packed_pose befores[POSE_BLOCK_SLOTS], poses[POSE_BLOCK_SLOTS];
    pose_block before_block, block;
    for (uint32_t slot = 0; slot < POSE_BLOCK_SLOTS; slot++) {
        befores[slot] = age_ticks ? any_pose(random) : (packed_pose){0};
        poses[slot] = any_pose(random);
        pose_blocks_put(&before_block, slot, &befores[slot]);
        pose_blocks_put(&block, slot, &poses[slot]);
    }
    pose_code codes[POSE_BLOCK_SLOTS];
    SIMD_PICK(pose_codes_make)(&before_block, age_ticks, &block, 1, codes);

    uint32_t too_long = 0;
    for (uint32_t slot = 0; slot < POSE_BLOCK_SLOTS; slot++) {
        uint8_t bytes[64];
        wire written = wire_writer(bytes, sizeof bytes), read = wire_reader(bytes, sizeof bytes);
        pose_delta delta = pose_delta_between(&befores[slot], age_ticks, &poses[slot]);
        pose_delta_serialize(&written, &delta, age_ticks != 0);
        check_reads_as(&read, codes[slot].head);
        check_reads_as(&read, codes[slot].tail);
        assert_true(codes[slot].head ? read.bit == written.bit : written.bit > BIT_RUN_BITS_MAX);
        too_long += !codes[slot].head;
    }
    return too_long;
}

TEST(a_ready_made_code_has_the_bits_that_the_wire_would_write)
{
    enum { CASES = 50000 };
    uint32_t usual = simd_width();
    for (uint32_t width = 1; width <= SIMD_LANES_MAX; width++) {
        if (!simd_select(width))
            continue;
        random_state random = random_from_seed(1);
        uint32_t too_long = 0;
        for (uint32_t i = 0; i < CASES / POSE_BLOCK_SLOTS; i++) {
            uint32_t age_ticks = i % 4 ? random_below(&random, BASELINE_AGE_TICKS_MAX) + 1 : 0;
            too_long += check_block_of_codes(&random, age_ticks);
        }
        assert_in_range(too_long, CASES / 100, CASES * 3 / 4);
    }
    simd_select(usual);
}

static float wild_float(random_state *random)
{
    static const float values[] = {0, 1, -1, 32767, -32767, 1e9f, -1e9f, 3e38f, -3e38f};
    return values[random_below(random, COUNT_OF(values))];
}

static v3 wild_v3(random_state *random)
{
    float x = wild_float(random), y = wild_float(random), z = wild_float(random);
    return (v3){x, y, z};
}

static void add_wild_tick(random_state *random, view_snapshot *view, snapshot_history *log)
{
    view->tick += random_below(random, 50) == 0 ? 1 + random_below(random, 300) : 1;
    for (uint32_t slot = 0; slot < view->slot_count; slot++) {
        player_pose *pose = &view->players[slot];
        pose->feet = wild_v3(random);
        pose->facing = (uint16_t)random_next(random);
        pose->flags = POSE_PRESENT | (random_below(random, 2) ? POSE_GROUNDED : 0);
    }
    view->table_count = 1;
    view->table_dice[0].visible = true;
    for (int die = 0; die < DICE_COUNT; die++) {
        view->table_dice[0].dice[die] = (die_pose){wild_v3(random), {0.5f, -0.5f, 0.5f, -0.5f}};
        snapshot_history_add_impact(log, view->tick, 0,
                                    (dice_impact){(uint8_t)die, true, UINT8_MAX});
        snapshot_history_add_impact(log, view->tick, 0, (dice_impact){(uint8_t)die, false, 1});
    }
    snapshot_history_add(log, view, 0.016f);
}

static void receive_wild_inputs(random_state *random, input_buffer *buffer, uint32_t tick)
{
    for (uint32_t left = random_below(random, 6); left > 0; left--) {
        input_packet packet = {0};
        packet.sent_ms = (uint16_t)random_next(random);
        packet.count = (uint8_t)random_below(random, INPUTS_PER_PACKET_MAX + 1);
        packet.first_tick = tick - 40 + random_below(random, 2 * INPUT_RING_TICKS);
        input_buffer_receive(buffer, &packet, tick);
    }
    input_buffer_take(buffer, tick);
}

/* The budget is beyond any room's, so that the size of a packet is what stops the writer. */
TEST(no_world_and_no_client_makes_a_snapshot_unwritable)
{
    random_state random = random_from_seed(1);
    view_snapshot *view = memory_zeroed(1, sizeof *view);
    snapshot_sender *v = snapshot_sender_create(PLAYERS_MAX);
    snapshot_history log;
    snapshot_history_init(&log, PLAYERS_MAX);
    view->slot_count = PLAYERS_MAX;
    input_buffer inputs;
    snapshot packet;
    size_t largest = 0;
    for (uint32_t round = 0; round < 1000; round++) {
        if (round % 10 == 0)
            input_buffer_reset(&inputs, 0);
        add_wild_tick(&random, view, &log);
        receive_wild_inputs(&random, &inputs, view->tick);
        character_state own = character_at((v3){(float)round, -8000, 8000}, 0);
        snapshot_sender_turn turn = {
            .head_serialize = snapshot_head_serialize,
            .budget = {2, round % 100 < 50 ? 4000 : snapshot_sender_budget_for(1, 1).bytes},
            .echo = input_buffer_echo(&inputs, view->tick),
            .viewpoint = wild_v3(&random),
            .own = &own,
            .slot = PLAYERS_MAX - 1,
            .latest_input_tick = inputs.latest_tick + round % 2 * INT32_MAX};
        uint8_t bytes[SNAPSHOT_SENDER_BUFFER_BYTES];
        size_t size = snapshot_sender_write(v, &log, &turn, bytes);
        wire w = wire_reader(bytes, size);
        check(snapshot_serialize(&w, &packet, snapshot_head_serialize), "round %u is unreadable",
              round);
        largest = MAX(largest, size);
        uint16_t newest = (uint16_t)(packet.head.sequence + 8 - random_below(&random, 80));
        snapshot_sender_acknowledge(v, (snapshot_acks){newest, (uint32_t)random_next(&random)});
    }
    assert_in_range(largest, LINK_STATE_BYTES_MAX - 50, LINK_STATE_BYTES_MAX);
    snapshot_sender_destroy(v);
    snapshot_history_free(&log);
    free(view);
}

static character_input next_input(random_state *random, character_input input, bool may_jump)
{
    if (random_below(random, 3) == 0) {
        input.heading = (uint16_t)random_next(random);
        input.facing = (uint16_t)random_next(random);
        input.throttle = (uint8_t)random_below(random, THROTTLE_FULL + 1);
    }
    input.buttons = may_jump && random_below(random, 60) == 0 ? BUTTON_JUMP : 0;
    return input;
}

static void run_inputs(uint64_t seed)
{
    enum { BUSY_TICKS = 3000 };
    random_state random = random_from_seed(seed);
    line *up = line_create(2 * seed), *down = line_create(2 * seed + 1);
    uint32_t lead = random_below(&random, 40), pressed = 0, jumped = 0;
    input_log log = {0};
    input_buffer buffer;
    input_buffer_reset(&buffer, 0);
    character_input input = {0};
    uint8_t bytes[SNAPSHOT_SENDER_BUFFER_BYTES];

    for (uint32_t tick = 1; tick < BUSY_TICKS + 300; tick++) {
        if (tick == BUSY_TICKS)
            up->loss_percent = 0;
        input = next_input(&random, input, tick < BUSY_TICKS);
        pressed += input.buttons == BUTTON_JUMP;
        input_log_add(&log, tick + lead, input);
        if (tick % 2 == 0) {
            size_t size = input_log_write(&log, &(input_packet){0}, bytes);
            assert_in_range(size, 1, 60);
            line_send(up, tick, bytes, size);
            line_send(down, tick, (uint8_t *)&buffer.latest_tick, sizeof buffer.latest_tick);
        }
        for (size_t size; (size = line_receive(up, tick, bytes));) {
            input_packet packet = {0};
            wire w = wire_reader(bytes, size);
            assert_true(input_packet_serialize(&w, &packet));
            for (uint32_t i = 0; i < packet.count; i++)
                assert_memory_equal(&packet.inputs[i],
                                    &log.ring[(packet.first_tick + i) % INPUT_RING_TICKS],
                                    sizeof input);
            input_buffer_receive(&buffer, &packet, tick);
        }
        while (line_receive(down, tick, bytes))
            input_log_acknowledge(&log, load_u32(bytes));

        jumped += (input_buffer_take(&buffer, tick).buttons & BUTTON_JUMP) != 0;
        assert_in_range(input_buffer_echo(&buffer, tick).buffer_steps, 0, BUFFER_STEPS_MAX);
        check(jumped <= pressed, "seed %d: a jump was doubled", (int)seed);
    }
    check(jumped == pressed, "seed %d: %u jumps of %u", (int)seed, jumped, pressed);
    free(up);
    free(down);
}

TEST(no_jump_is_lost_or_doubled)
{
    for (uint64_t seed = 0; seed < 100; seed++)
        run_inputs(seed);
}

TEST(a_silent_player_walks_on_briefly_and_then_stops)
{
    input_buffer buffer;
    input_buffer_reset(&buffer, 900);
    assert_int_equal(input_buffer_take(&buffer, 5).facing, 900);
    input_packet packet = {
        .count = 1, .first_tick = 10, .inputs = {{.throttle = 50, .buttons = BUTTON_JUMP}}};
    input_buffer_receive(&buffer, &packet, 10);
    assert_int_equal(input_buffer_take(&buffer, 10).buttons, BUTTON_JUMP);
    assert_int_equal(input_buffer_take(&buffer, 11).buttons, 0);
    assert_int_equal(input_buffer_take(&buffer, 30).throttle, 50);
    assert_int_equal(input_buffer_take(&buffer, 31).throttle, 0);

    packet.first_tick = UINT32_MAX;
    input_buffer_receive(&buffer, &packet, 32);
    assert_int_equal(buffer.latest_tick, 10);
}

TEST(a_long_first_packet_asks_for_no_more_buffer_than_a_snapshot_can_say)
{
    input_buffer buffer;
    input_buffer_reset(&buffer, 0);
    for (uint32_t first = 1; first < 90; first += INPUTS_PER_PACKET_MAX)
        input_buffer_receive(
            &buffer, &(input_packet){.count = INPUTS_PER_PACKET_MAX, .first_tick = first}, 1);
    input_buffer_take(&buffer, 1);
    assert_in_range(input_buffer_echo(&buffer, 1).buffer_steps, 1, BUFFER_STEPS_MAX);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pose_decodes_exactly_and_all_arrive_in_the_end),
        cmocka_unit_test(a_ready_made_code_has_the_bits_that_the_wire_would_write),
        cmocka_unit_test(every_width_sends_the_same_snapshots),
        cmocka_unit_test(sequence_numbers_wrap),
        cmocka_unit_test(near_players_are_sent_more_often_and_far_ones_are_not_starved),
        cmocka_unit_test(no_world_and_no_client_makes_a_snapshot_unwritable),
        cmocka_unit_test(no_jump_is_lost_or_doubled),
        cmocka_unit_test(a_long_first_packet_asks_for_no_more_buffer_than_a_snapshot_can_say),
        cmocka_unit_test(a_silent_player_walks_on_briefly_and_then_stops),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
