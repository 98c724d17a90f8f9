/* The search button broadcasts, so this test first moves into a network of its own. */
#include "tests/support/app_rig.h"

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

int main(void)
{
    if (!enter_own_network()) {
        puts("skipped: cannot make a network namespace");
        return SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_is_found_asks_for_its_password_and_is_told_no_other_secret),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
