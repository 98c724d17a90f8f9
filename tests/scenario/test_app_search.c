/* The search button broadcasts, so this test first moves into a network of its own. */
#include "tests/support/app_rig.h"

#include <net/if.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <unistd.h>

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

static uint32_t rooms_found(const app_state *app)
{
    uint32_t count;
    discovery_search_rooms(app->pages.seeker, &count);
    return count;
}

static pid_t only_child(void)
{
    byte_buffer list = {0};
    error_info error;
    check(file_read("/proc/thread-self/children", 64, &list, &error) && list.size > 0, "no child");
    pid_t child = (pid_t)strtol((char *)list.data, NULL, 10);
    bytes_free(&list);
    assert_true(child > 1);
    return child;
}

APP_TEST(a_room_is_found_asks_for_its_password_and_is_joined)
{
    error_info error;
    hosting *room = hosting_start("127.0.0.1", 0, "osmanthus", &error);
    check(room, "%s", error.message);
    run_until(app, hosting_poll(room, &error) == HOSTING_READY);
    assert_null(app->pages.seeker);

    for (int i = 0; i < 6; i++)
        tap_key(app, SDL_SCANCODE_TAB);
    tap_key(app, SDL_SCANCODE_RETURN);
    assert_non_null(app->pages.seeker);
    run_until(app, rooms_found(app) == 1);

    /* Off screen, nobody would be there to read a failure. */
    app->window.offscreen = false;
    tap_key(app, SDL_SCANCODE_UP);
    tap_key(app, SDL_SCANCODE_RETURN);
    run_until(app, app->page == PAGE_FAILURE);
    assert_int_equal(app->pages.failure, TEXT_FAILURE_PASSWORD_NEEDED);
    tap_key(app, SDL_SCANCODE_RETURN);
    type_text(app, SDL_TEXTINPUT, "osmanthus");
    tap_key(app, SDL_SCANCODE_RETURN);
    run_until(app, app->arrived);
    assert_string_equal(app->settings.recent[0].address, hosting_invite(room));

    /* A window still busy with its first frames can miss the goodbye, so walk a little first. */
    player_pose pose;
    set_key(app, SDL_SCANCODE_W, true);
    run_until(app, session_own_pose(app->visit.session, &pose) && abs_f(pose.velocity.z) > 1);

    /* hosting_stop would block the window until the room had gone, so the room is told directly. */
    assert_int_equal(kill(only_child(), SIGTERM), 0);
    run_until(app, app->page == PAGE_FAILURE);
    assert_int_equal(app->pages.failure, TEXT_FAILURE_CLOSED);
    hosting_stop(room);
}

int main(void)
{
    if (!enter_own_network()) {
        puts("skipped: cannot make a network namespace");
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_room_is_found_asks_for_its_password_and_is_joined),
    };
    return cmocka_run_group_tests(tests, rig_open, rig_close);
}
