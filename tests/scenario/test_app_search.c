/* The search broadcasts and the port switch asks a router, so this test first moves into a network
 * of its own. */
#include "tests/support/app_rig.h"

#include "client/app/session_pump.h"
#include "client/dial/dial.h"

#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { SKIPPED = 77 }; /* as CTest is told */

static bool put(const char *path, const char *format, unsigned id)
{
    FILE *file = fopen(path, "w");
    bool written = file && fprintf(file, format, id, id) > 0;
    return file && fclose(file) == 0 && written;
}

static bool enter_own_network(void)
{
    unsigned user = getuid(), group = getgid();
    if (unshare(CLONE_NEWUSER | CLONE_NEWNET) != 0 || !put("/proc/self/setgroups", "deny", 0) ||
        !put("/proc/self/uid_map", "%u %u 1", user) || !put("/proc/self/gid_map", "%u %u 1", group))
        return false;
    int any = socket(AF_INET, SOCK_DGRAM, 0);
    bool up = ioctl(any, SIOCSIFFLAGS, &(struct ifreq){.ifr_name = "lo", .ifr_flags = IFF_UP}) == 0;
    close(any);
    return up;
}

TEST(a_room_is_found_asks_for_its_password_and_is_told_no_other_secret)
{
    error_info error;
    room_process *room = room_process_start(&(room_launch){.bind = "127.0.0.1",
                                                           .password = "osmanthus",
                                                           .admin_token = "the-rooms-own-token"},
                                            &error);
    check(room, "%s", error.message);
    run_until(room_process_poll(room, &error) == PROCESS_RUNNING &&
              room_process_report(room)->revision > 0);
    /* Were either sent, the room would admit the window at once. */
    setenv("MOONROOM_PASSWORD", "osmanthus", true);
    setenv("MOONROOM_ADMIN_TOKEN", "the-rooms-own-token", true);
    assert_null(shown().search->search);

    click(ask_window(WINDOW_SEARCH));
    run_until(shown().search->count == 1);
    tap_key(KEY(UP));
    tap_key(KEY(RETURN));
    run_until(shown().screen == SCREEN_FAILURE);
    assert_int_equal(shown().failure, TEXT_FAILURE_PASSWORD_NEEDED);
    tap_key(KEY(RETURN));
    type_text(SDL_TEXTINPUT, "osmanthus");
    tap_key(KEY(RETURN));
    run_until(shown().screen == SCREEN_ROOM);
    assert_false(shown().hud->admin);
    assert_string_equal(shown().settings->recent[0].address, room_process_report(room)->invite);

    /* A room forgets a window that is long busy with its first frame, so walk a little first. */
    player_pose pose;
    set_key(KEY(W), true);
    run_until(session_own_pose(flow()->session, &pose) && abs_f(pose.velocity.z) > 1);
    room_process_ask_to_stop(room);
    run_until(shown().screen == SCREEN_FAILURE);
    assert_int_equal(shown().failure, TEXT_FAILURE_CLOSED);
    assert_string_equal(app_screens(rig.app)->join.password.text, "");
    room_process_destroy(room);
}

static const panel_node *find_control(const panel_node *node, ui_action_kind kind)
{
    const panel_node *found = node->action.kind == kind ? node : NULL;
    for (const panel_node *child = node->first; child && !found; child = child->next)
        found = find_control(child, kind);
    return found;
}

static bool port_switch_is(bool on)
{
    const panel_node *toggle =
        open_panel() == PANEL_INVITE ? find_control(shown().panel->body, DO_OPEN_PORT) : NULL;
    return toggle && toggle->selected == on;
}

TEST(a_room_whose_ports_cannot_be_opened_goes_on_without)
{
    tap_key(KEY(ESCAPE));
    click(ask_window(WINDOW_HOST));
    run_until(port_switch_is(false));
    click((ui_action){DO_OPEN_PORT});
    run_until(port_switch_is(true));
    assert_true(flow()->hosting);
    click((ui_action){DO_OPEN_PORT});
    run_until(port_switch_is(false));
}

TEST(a_level_is_downloaded_with_no_frame_drawn)
{
    error_info error;
    char cache[PATH_BYTES];
    assert_true(path_join(cache, rig.home.folder, "empty-cache"));
    setenv("XDG_CACHE_HOME", cache, true);
    room_process *room = room_process_start(
        &(room_launch){.bind = "127.0.0.1", .admin_token = "the-rooms-own-token"}, &error);
    check(room, "%s", error.message);
    while (room_process_poll(room, &error) == PROCESS_RUNNING &&
           !room_process_report(room)->revision)
        clock_sleep_ms(10);
    session *s = dial_room(
        &(session_config){.address = room_process_report(room)->invite, .role = ROLE_SPECTATOR},
        DIAL_ANY, clock_now_ns());
    session_pump *pump = session_pump_start(s);
    for (uint64_t end_ns = clock_now_ns() + RIG_PATIENCE_NS; !session_level(s);) {
        check(clock_now_ns() < end_ns, "%s", session_get_status(s)->error.message);
        session_pump_lend(pump);
        clock_sleep_ms(200);
        session_pump_take_back(pump);
    }
    session_pump_stop(pump);
    session_destroy(s);
    room_process_destroy(room);
}

int main(void)
{
    if (!enter_own_network()) {
        puts("skipped: cannot make a network namespace");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_is_found_asks_for_its_password_and_is_told_no_other_secret),
        cmocka_unit_test(a_room_whose_ports_cannot_be_opened_goes_on_without),
        cmocka_unit_test(a_level_is_downloaded_with_no_frame_drawn),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
