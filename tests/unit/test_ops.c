#include "tests/support/test.h"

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
        cmocka_unit_test(percentiles_round_up_and_never_pass_the_longest),
        cmocka_unit_test(the_ticker_keeps_to_its_schedule_through_a_stall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
