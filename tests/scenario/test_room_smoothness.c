/* How a room feels on a poor line, and what it costs in bandwidth. Each test prints its figures. */
#include "common/base/memory.h"
#include "server/courtyard/courtyard.h"
#include "tests/support/room_rig.h"
#include "tests/support/test.h"

#include <stdio.h>

static void roams_and_jumps(room_rig *rig, rig_client *c)
{
    client_wanders(rig, c);
    if (random_below(&rig->random, 120) == 0)
        c->input.buttons |= BUTTON_JUMP;
}

static double correction_share(uint64_t seed, loaded_level *loaded, fake_line line,
                               uint32_t frame_slices)
{
    room_rig *rig =
        room_rig_create((room_rig_config){.seed = seed, .level = loaded_level_retain(loaded)});
    rig_client *walker = room_rig_connect(rig, (session_config){0}, line);
    walker->before_frame = roams_and_jumps;
    walker->frame_slices = frame_slices;
    assert_true(room_rig_settle(rig));
    room_rig_run(rig, 55);
    session_stats stats = session_statistics(walker->session);
    check(stats.ticks_predicted > 54 * TICK_HZ, "seed %d predicted only %d ticks: %s", (int)seed,
          (int)stats.ticks_predicted, client_status(walker)->error.message);
    room_rig_destroy(rig);
    return (double)stats.corrections / (double)stats.ticks_predicted;
}

TEST(a_lone_walker_is_seldom_corrected)
{
    loaded_level *loaded = courtyard_load(1, LEVEL_SIMULATED);
    const fake_line wilder = {.delay_ms = 45, .jitter_ms = 60, .loss = 0.05f};
    const struct {
        const char *name;
        fake_line line;
        uint32_t frame_slices;
    } cases[] = {{"60 frames a second", POOR_LINE, 4},
                 {"20 frames a second", POOR_LINE, 12},
                 {"twice the jitter", wilder, 4}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double mean = 0, worst = 0;
        for (uint64_t seed = 1; seed <= 8; seed++) {
            double share = correction_share(seed, loaded, cases[i].line, cases[i].frame_slices);
            mean += share / 8;
            worst = fmax(worst, share);
        }
        printf("%s: corrected on %.3f%% of ticks, %.3f%% at worst\n", cases[i].name, 100 * mean,
               100 * worst);
        check(worst < 0.01, "too many corrections");
    }
    check_near(correction_share(1, loaded, (fake_line){.delay_ms = 75}, 4), 0, 0);
    loaded_level_release(loaded);
}

static uint32_t ticks_until_drawn_moving(bool no_predict)
{
    room_rig *rig = room_rig_create((room_rig_config){.seed = 2});
    rig_client *c = room_rig_connect(rig, (session_config){.no_predict = no_predict}, POOR_LINE);
    room_rig_run(rig, 5);
    v3 start = c->picture.poses->players[c->picture.self].feet;
    c->input = (character_input){.throttle = THROTTLE_FULL};
    uint32_t ticks = 0;
    for (; v3_distance(start, c->picture.poses->players[c->picture.self].feet) < 0.005f; ticks++) {
        assert_true(ticks < TICK_HZ);
        room_rig_tick(rig);
    }
    room_rig_destroy(rig);
    return ticks;
}

TEST(the_own_capsule_moves_at_once_unless_prediction_is_off)
{
    assert_in_range(ticks_until_drawn_moving(false), 1, 2);
    assert_in_range(ticks_until_drawn_moving(true), 9, 30);
}

TEST(walking_into_someone_who_stands_is_foreseen)
{
    room_rig *rig = room_rig_create((room_rig_config){.seed = 2});
    rig_client *stander = room_rig_join(rig, (session_config){0});
    rig_client *walker = room_rig_connect(rig, (session_config){0}, POOR_LINE);
    room_rig_run(rig, 5);
    v3 way = v3_sub(room_rig_true_pose(rig, stander).feet, room_rig_true_pose(rig, walker).feet);
    character_input_move(&walker->input, way.x, way.z);
    float closest_m = 1e9f;
    for (uint32_t tick = 0; tick < 2 * TICK_HZ; tick++) {
        room_rig_tick(rig);
        const player_pose *drawn = walker->picture.poses->players;
        closest_m = min_f(closest_m, v3_distance(drawn[0].feet, drawn[1].feet));
    }
    check_near(closest_m, 2 * walker->picture.setup->character.radius_m, 0.15);
    room_rig_destroy(rig);
}

TEST(a_long_frame_does_not_add_lasting_delay)
{
    room_rig *rig = room_rig_create((room_rig_config){.seed = 2});
    rig_client *c = room_rig_connect(rig, (session_config){0}, (fake_line){.delay_ms = 20});
    room_rig_run(rig, 20);
    float before_s = session_statistics(c->session).delay_s;
    c->frame_slices = 0;
    room_rig_run(rig, 0.3f);
    c->frame_slices = RIG_SLICES;
    room_rig_run(rig, 1);
    check_near(session_statistics(c->session).delay_s, before_s, 0.02);
    room_rig_destroy(rig);
}

TEST(the_buffers_grow_with_jitter_and_shrink_after_it)
{
    room_rig *rig = room_rig_create((room_rig_config){.seed = 3});
    rig_client *c = room_rig_connect(rig, (session_config){0}, (fake_line){.delay_ms = 75});
    c->before_frame = client_wanders;
    room_rig_run(rig, 20);
    session_stats calm = session_statistics(c->session);
    check_near(calm.round_trip_s, 0.16, 0.025);
    check_near(calm.loss, 0, 0.001);
    assert_true(calm.delay_s < 0.05f);
    assert_true(room_statistics(rig->room).inputs_late < 3);

    fake_network_set_line(c->transport, (fake_line){.delay_ms = 30, .jitter_ms = 90, .loss = 0.1f});
    room_rig_run(rig, 20);
    assert_true(session_statistics(c->session).delay_s > 0.08f);
    check_near(session_statistics(c->session).loss, 0.1, 0.08);
    check_near(room_statistics(rig->room).loss, 0.1, 0.06);
    assert_true(room_statistics(rig->room).inputs_late < 20 * TICK_HZ / 25);

    fake_network_set_line(c->transport, (fake_line){.delay_ms = 75});
    room_rig_run(rig, 30);
    assert_true(session_statistics(c->session).delay_s < 0.05f);
    room_rig_destroy(rig);
}

/* What one client saw of the others' motion, frame by frame. */
typedef struct {
    player_pose last[PLAYERS_MAX];
    uint32_t still_frames[PLAYERS_MAX];
    uint64_t steps, freezes;
    float fastest_mps, furthest_m;
    double error_m;
} eyes;

/* The least speed and the least distance from `feet` in the last two seconds. */
static void look_back(const room_rig *rig, uint32_t slot, v3 feet, float *slowest_mps,
                      float *nearest_m)
{
    *slowest_mps = *nearest_m = 1e9f;
    for (uint32_t back = 0; back < 2 * TICK_HZ; back++) {
        const player_pose *truth =
            &room_rig_truth(rig, world_tick(rig->world) - back)->players[slot];
        *slowest_mps = min_f(*slowest_mps, v3_length(truth->velocity));
        *nearest_m = min_f(*nearest_m, v3_distance(truth->feet, feet));
    }
}

static void watches_others(room_rig *rig, rig_client *c)
{
    eyes *seen = c->notes;
    const view_snapshot *poses = c->picture.poses;
    check(c->has_picture, "the picture went away");
    for (uint32_t slot = 0; slot < poses->slot_count; slot++) {
        player_pose now = poses->players[slot], last = seen->last[slot];
        seen->last[slot] = now;
        check(now.flags & POSE_PRESENT, "slot %u is not drawn", slot);
        if (slot == c->picture.self || !last.flags || last.teleports != now.teleports)
            continue;
        float speed_mps = v3_distance(now.feet, last.feet) * TICK_HZ, slowest_mps, nearest_m;
        look_back(rig, slot, now.feet, &slowest_mps, &nearest_m);
        seen->steps++;
        seen->freezes += speed_mps < 0.2f && slowest_mps > 2;
        seen->fastest_mps = max_f(seen->fastest_mps, speed_mps);
        seen->furthest_m = max_f(seen->furthest_m, nearest_m);
        seen->error_m += nearest_m;
    }
}

static size_t largest_state_packet;

static void measure_packet(void *context, transport *from, channel on, uint8_t *data, size_t size)
{
    (void)context, (void)from, (void)data;
    if (on == CHANNEL_STATE)
        largest_state_packet = MAX(largest_state_packet, size);
}

/* The first client draws, on a poor line. The rest are light, with 100 ms of round trip. */
static room_rig *gather_crowd(uint32_t count)
{
    room_rig *rig = room_rig_create(
        (room_rig_config){.seed = count, .players_max = count, .level = flat_level(200, 4)});
    fake_network_tap(rig->network, measure_packet, NULL);
    for (uint32_t i = 0; i < count; i++)
        room_rig_connect(rig, (session_config){.name = "bot", .light = i > 0},
                         i > 0 ? (fake_line){.delay_ms = 50} : POOR_LINE)
            ->before_frame = client_wanders;
    assert_true(room_rig_settle(rig));
    assert_int_equal(room_statistics(rig->room).players, count);
    return rig;
}

static void check_bandwidth(room_rig *rig, float seconds, float rate, float down_kbit_s_most)
{
    session_stats *before = memory_zeroed(rig->client_count, sizeof *before);
    for (uint32_t i = 0; i < rig->client_count; i++)
        before[i] = session_statistics(rig->clients[i]->session);
    room_rig_run(rig, seconds);

    double down_mean = 0, down_most = 0, up_most = 0, kbit_s = 8 / 1000.0 / seconds;
    for (uint32_t i = 0; i < rig->client_count; i++) {
        session_stats now = session_statistics(rig->clients[i]->session);
        double down = (double)(now.bytes_received - before[i].bytes_received) * kbit_s;
        down_mean += down / rig->client_count;
        down_most = fmax(down_most, down);
        up_most = fmax(up_most, (double)(now.bytes_sent - before[i].bytes_sent) * kbit_s);
        if (i > 0)
            check_near((double)(now.snapshots - before[i].snapshots) / seconds, rate, 0.5);
    }
    free(before);
    printf("%u players: down %.1f kbit/s (most %.1f), up at most %.1f, largest packet %zu bytes\n",
           rig->client_count, down_mean, down_most, up_most, largest_state_packet);
    check(down_most <= down_kbit_s_most && up_most <= 30, "over the budget");
    assert_in_range(largest_state_packet, 1, TRANSPORT_STATE_BYTES_MAX);
}

static void check_smoothness(room_rig *rig, float seconds, float rate, float down_kbit_s_most,
                             float astray_m_most)
{
    eyes *seen = rig->clients[0]->notes = memory_zeroed(1, sizeof *seen);
    rig->clients[0]->after_frame = watches_others;
    check_bandwidth(rig, seconds, rate, down_kbit_s_most);

    printf("  others: %d frozen frames in %d, fastest %.1f m/s, off their paths by %.3f m (most "
           "%.2f)\n",
           (int)seen->freezes, (int)seen->steps, seen->fastest_mps,
           seen->error_m / (double)seen->steps, seen->furthest_m);
    assert_int_equal(seen->freezes, 0);
    /* Nobody runs at more than 7 m/s, and twice that is still no jump. */
    check(seen->fastest_mps < 14 && seen->furthest_m < astray_m_most, "somebody jumped");
    free(seen);
}

static void check_crowd(uint32_t count, float seconds, float rate, float down_kbit_s_most,
                        float astray_m_most)
{
    room_rig *rig = gather_crowd(count);
    room_rig_run(rig, 3);
    check_smoothness(rig, seconds, rate, down_kbit_s_most, astray_m_most);
    room_rig_destroy(rig);
}

TEST(a_few_move_smoothly)
{
    check_crowd(8, 60, 30, 100, 0.3f);
}

TEST(sixty_four_move_smoothly_within_their_budget)
{
    check_crowd(64, 10, 30, 100, 0.3f);
}

TEST(two_hundred_and_fifty_six_do_too)
{
    check_crowd(256, 4, 30, 130, 1.5f);
}

TEST(a_crowd_hears_of_an_arrival_soon_and_of_chat_at_once)
{
    enum { CROWD = 260 };
    room_rig *rig = room_rig_create((room_rig_config){.seed = 1, .players_max = CROWD + 1});
    for (uint32_t i = 0; i < CROWD; i++)
        room_rig_connect(rig, (session_config){0}, (fake_line){0});
    assert_true(room_rig_settle(rig));
    room_rig_run(rig, 0.5f);
    uint32_t arrivals[CROWD];
    for (uint32_t i = 0; i < CROWD; i++)
        arrivals[i] = rig->clients[i]->event_counts[EVENT_JOINED];

    rig_client *last = room_rig_join(rig, (session_config){0});
    room_rig_run(rig, 0.45f);
    for (uint32_t i = 0; i < CROWD; i++)
        assert_int_equal(rig->clients[i]->event_counts[EVENT_JOINED], arrivals[i] + 1);
    session_chat(last->session, "Hello");
    room_rig_run(rig, 0.15f);
    for (uint32_t i = 0; i < CROWD; i++)
        assert_int_equal(rig->clients[i]->event_counts[EVENT_CHAT], 1);
    room_rig_destroy(rig);
}

TEST(a_thousand_do_too)
{
    skip_when_sanitized();
    check_crowd(1000, 3, 20, 160, 3);
}

static void wanders_and_takes_turns(room_rig *rig, rig_client *c)
{
    client_wanders(rig, c);
    client_takes_turns(rig, c);
}

TEST(a_banquet_that_walks_and_throws_stays_under_100_kbit)
{
    enum { GUESTS = 120, TABLES = 12 };
    room_rig *rig = room_rig_create((room_rig_config){.players_max = GUESTS, .tables = TABLES});
    fake_network_tap(rig->network, measure_packet, NULL);
    for (uint32_t i = 0; i < GUESTS; i++)
        room_rig_connect(rig, (session_config){.light = i > 0}, (fake_line){.delay_ms = 50});
    assert_true(room_rig_settle(rig));
    for (int step = 0; step < 2; step++) {
        for (uint32_t i = 0; i < GUESTS; i++) {
            session_act(rig->clients[i]->session, step == 0 ? ACTION_SEAT : ACTION_GAME_START);
            rig->clients[i]->before_frame = wanders_and_takes_turns;
        }
        room_rig_run(rig, 1.5f);
    }
    check_smoothness(rig, 6, 20, 100, 1.5f);
    assert_true(room_statistics(rig->room).throws[THROW_SCORED] >= TABLES);
    room_rig_destroy(rig);
}

TEST(those_who_stand_still_cost_nothing)
{
    double kbit_s[2];
    for (uint32_t i = 0; i < 2; i++) {
        room_rig *rig = gather_crowd(i ? 100 : 2);
        for (uint32_t j = 0; j < rig->client_count; j++) {
            rig->clients[j]->before_frame = NULL;
            rig->clients[j]->input.throttle = 0;
        }
        room_rig_run(rig, 4);
        kbit_s[i] = session_statistics(rig->clients[1]->session).down_bit_s / 1000;
        room_rig_destroy(rig);
    }
    check_near(kbit_s[1], kbit_s[0], 1);
}

static void count_control(void *context, transport *from, channel on, uint8_t *data, size_t size)
{
    (void)data, (void)size;
    *(uint32_t *)context += on == CHANNEL_CONTROL && from->local.port == DEFAULT_PORT;
}

TEST(a_crowd_arriving_at_once_takes_few_reliable_packets_each)
{
    enum { COUNT = 400 };
    uint32_t packets = 0;
    room_rig *rig =
        room_rig_create((room_rig_config){.players_max = COUNT, .level = flat_level(200, 4)});
    fake_network_tap(rig->network, count_control, &packets);
    for (uint32_t i = 0; i < COUNT; i++)
        room_rig_connect(rig, (session_config){.light = i > 0}, (fake_line){.delay_ms = 20});
    assert_true(room_rig_settle(rig));
    room_rig_run(rig, 1);
    printf("%.1f reliable packets each\n", (double)packets / COUNT);
    assert_in_range(packets / COUNT, 1, 30);
    assert_int_equal(rig->clients[0]->picture.poses->slot_count, COUNT);
    room_rig_destroy(rig);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lone_walker_is_seldom_corrected),
        cmocka_unit_test(the_own_capsule_moves_at_once_unless_prediction_is_off),
        cmocka_unit_test(walking_into_someone_who_stands_is_foreseen),
        cmocka_unit_test(a_long_frame_does_not_add_lasting_delay),
        cmocka_unit_test(the_buffers_grow_with_jitter_and_shrink_after_it),
        cmocka_unit_test(a_few_move_smoothly),
        cmocka_unit_test(sixty_four_move_smoothly_within_their_budget),
        cmocka_unit_test(two_hundred_and_fifty_six_do_too),
        cmocka_unit_test(a_crowd_hears_of_an_arrival_soon_and_of_chat_at_once),
        cmocka_unit_test(a_thousand_do_too),
        cmocka_unit_test(a_banquet_that_walks_and_throws_stays_under_100_kbit),
        cmocka_unit_test(those_who_stand_still_cost_nothing),
        cmocka_unit_test(a_crowd_arriving_at_once_takes_few_reliable_packets_each),
    };
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
