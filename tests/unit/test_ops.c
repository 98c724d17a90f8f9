#include "tests/support/test.h"

#include "common/base/memory.h"
#include "server/ops/http_client.h"
#include "server/ops/monitor.h"
#include "server/ops/ticker.h"

static int health_when_posted_at(uint64_t posted_ns)
{
    static metrics_board board;
    error_info error;
    metrics_board_init(&board);
    metrics_post(&board, &(metrics){.posted_ns = posted_ns});
    monitor *server = monitor_start(address_ipv4(0x7f000001, 0), &board, &error);
    check(server, "%s", error.message);
    char url[64];
    snprintf(url, sizeof url, "http://127.0.0.1:%u/healthz", monitor_port(server));
    int status = http_request("GET", url, NULL, NULL);
    monitor_stop(server);
    metrics_board_destroy(&board);
    return status;
}

TEST(health_fails_when_ticks_stall)
{
    assert_int_equal(health_when_posted_at(uv_hrtime() + 60 * SECOND_NS), 200);
    assert_int_equal(health_when_posted_at(uv_hrtime() - 3 * SECOND_NS), 503);
    assert_int_equal(health_when_posted_at(0), 503);
}

/* Adds seconds in which every tick costs that much, and `share` of a core is given. Returns how
 * often the status changed. */
static uint32_t run_for(overload_watch *watch, load_sample *totals, uint32_t seconds,
                        uint64_t world_ms, uint64_t network_ms, double share)
{
    uint64_t work_ns = (world_ms + network_ms) * MILLISECOND_NS;
    uint64_t ticks = MIN((uint64_t)(share * SECOND_NS) / work_ns, (uint64_t)TICK_HZ);
    uint32_t changes = 0;
    for (uint32_t i = 0; i < seconds; i++) {
        totals->now_ns += SECOND_NS;
        totals->ticks += ticks;
        totals->late_ticks += ticks < TICK_HZ ? ticks : 0;
        totals->world_ns += (uint64_t)((double)(ticks * world_ms * MILLISECOND_NS) / share);
        totals->network_ns += (uint64_t)((double)(ticks * network_ms * MILLISECOND_NS) / share);
        totals->processor_ns += ticks * work_ns;
        changes += overload_update(watch, totals);
    }
    return changes;
}

TEST(a_room_that_falls_behind_names_the_cause_once_and_says_when_it_has_caught_up)
{
    static const struct {
        uint64_t world_ms, network_ms;
        double share;
        overload_cause cause;
        const char *words;
    } cases[] = {{40, 2, 1, OVERLOAD_WORLD, "takes 40 ms"},
                 {3, 22, 1, OVERLOAD_NETWORK, "takes 22 ms"},
                 {4, 1, 0.1, OVERLOAD_MACHINE, "too little processor"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        overload_watch watch = {0};
        load_sample totals = {0};
        assert_int_equal(run_for(&watch, &totals, 5, 10, 5, 1), 0);
        assert_int_equal(run_for(&watch, &totals, 1, 500, 1, 1), 0);
        assert_int_equal(run_for(&watch, &totals, 1, 1, 1, 1), 0);
        assert_int_equal(
            run_for(&watch, &totals, 20, cases[i].world_ms, cases[i].network_ms, cases[i].share),
            1);
        assert_int_equal(watch.status.cause, cases[i].cause);
        assert_non_null(strstr(watch.status.text, cases[i].words));
        assert_int_equal(run_for(&watch, &totals, 4, 1, 1, 1), 0);
        assert_int_equal(run_for(&watch, &totals, 20, 1, 1, 1), 1);
        assert_int_equal(watch.status.cause, OVERLOAD_NONE);
    }
}

TEST(percentiles_round_up_and_never_pass_the_longest)
{
    tick_stats stats = {0};
    for (int i = 0; i < 99; i++)
        tick_stats_add(&stats, 1010000);
    tick_stats_add(&stats, 90000000);
    assert_int_equal(tick_stats_percentile_ns(&stats, 0.99), 1025000);
    assert_int_equal(tick_stats_percentile_ns(&stats, 1), 90000000);
    assert_int_equal(tick_stats_below(&stats, 1000000), 0);
    assert_int_equal(tick_stats_below(&stats, 2000000), 99);
}

/* A stall of several ticks must be made up, and no tick may come before it is due. */
static bool check_schedule(void *context, uint64_t now_ns)
{
    const ticker *clock = context;
    uint64_t tick = clock->stats.ticks;
    assert_true(now_ns >= clock->start_ns + tick * SECOND_NS / TICK_HZ);
    assert_int_equal(clock->next, tick + 1 + clock->stats.skipped);
    if (tick == 5)
        uv_sleep(100);
    return tick < 29;
}

TEST(the_ticker_keeps_to_its_schedule_through_a_stall)
{
    uv_loop_t loop;
    ticker clock = {0};
    uv_loop_init(&loop);
    ticker_start(&clock, &loop, check_schedule, &clock);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(clock.stats.ticks, 30);
    assert_true(clock.stats.late >= 4);
    uv_close((uv_handle_t *)&clock.timer, NULL);
    uv_run(&loop, UV_RUN_DEFAULT);
    assert_int_equal(uv_loop_close(&loop), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(health_fails_when_ticks_stall),
        cmocka_unit_test(
            a_room_that_falls_behind_names_the_cause_once_and_says_when_it_has_caught_up),
        cmocka_unit_test(percentiles_round_up_and_never_pass_the_longest),
        cmocka_unit_test(the_ticker_keeps_to_its_schedule_through_a_stall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
