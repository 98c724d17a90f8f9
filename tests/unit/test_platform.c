#include "tests/support/test.h"

#include "common/base/text.h"
#include "common/platform/clock.h"
#include "common/platform/file_handle.h"
#include "common/platform/guard.h"
#include "common/platform/process.h"
#include "common/platform/stop.h"
#include "common/platform/thread.h"
#include "tests/support/scratch_folder.h"

static void check_contents(const char *path, const char *expected)
{
    byte_buffer bytes = {0};
    error_info error;
    check(file_read(path, 100, &bytes, &error), "%s", error.message);
    assert_string_equal((char *)bytes.data, expected);
    bytes_free(&bytes);
}

static bool note_name(void *names, const char *name)
{
    bytes_printf(names, "[%s]", name);
    return true;
}

TEST(files_with_chinese_names_are_written_listed_and_removed)
{
    scratch_folder scratch;
    scratch_open(&scratch);
    char folder[PATH_BYTES], path[PATH_BYTES], resolved[PATH_BYTES];
    error_info error;
    assert_true(path_join(folder, scratch.folder, "中秋/博 饼") && folder_make(folder, &error));
    assert_true(path_join(path, folder, "状元.txt"));
    assert_true(file_write_once(path, "one\n", 4, FILE_PRIVATE, &error));
    assert_true(file_write_once(path, "two\n", 4, FILE_PRIVATE, &error));
    check_contents(path, "one\n");
    assert_true(file_write(path, "three\r\n\x1a.", 9, FILE_SHARED, &error));
    check_contents(path, "three\r\n\x1a.");
    assert_false(file_read(path, 8, &(byte_buffer){0}, &error));
    check_contains(error.message, "larger than the limit");

    byte_buffer names = {0};
    assert_int_equal(folder_list(folder, note_name, &names), 0);
    assert_string_equal((char *)names.data, "[状元.txt]");
    bytes_free(&names);
    assert_int_equal(path_resolve(resolved, path), 0);
    assert_true(path_root_length(resolved) > 0);
    assert_true(text_ends_with_nocase(resolved, "/中秋/博 饼/状元.txt"));

    file_info info;
    assert_int_equal(file_set_modified(path, 1700000000 * SECOND_NS), 0);
    assert_int_equal(file_stat(path, &info), 0);
    assert_true(info.kind == FILE_KIND_REGULAR && info.size == 9);
    assert_int_equal(info.modified_ns, 1700000000 * SECOND_NS);
    assert_int_equal(file_remove(path), 0);
    assert_true(system_error_is_missing(file_stat(path, &info)));
    assert_true(system_error_is_missing(folder_list(path, note_name, &names)));
    scratch_close(&scratch);
}

TEST(a_lock_stops_other_locks_but_no_reader)
{
    scratch_folder scratch;
    scratch_open(&scratch);
    char path[PATH_BYTES], bytes[8] = "";
    assert_true(path_join(path, scratch.folder, "locked"));
    file_handle writer = file_open(path, FILE_OPEN_NEW), reader = file_open(path, FILE_OPEN_READ);
    assert_true(system_error_is_taken(file_open(path, FILE_OPEN_NEW)));
    file_lock(writer, FILE_LOCK_EXCLUSIVE);
    assert_int_equal(file_write_all(writer, "abcdef", 6), 0);
    assert_false(file_try_lock(reader, FILE_LOCK_SHARED));
    assert_int_equal(file_read_at(reader, 2, bytes, 7), 4);
    assert_string_equal(bytes, "cdef");
    file_close(writer);
    assert_true(file_try_lock(reader, FILE_LOCK_EXCLUSIVE));
    file_close(reader);
    scratch_close(&scratch);
}

typedef struct {
    thread_lock *lock;
    bool done;
} shared_flag;

static void set_flag(void *context)
{
    shared_flag *flag = context;
    lock_acquire(flag->lock);
    flag->done = true;
    lock_notify(flag->lock);
    lock_release(flag->lock);
}

TEST(a_wait_ends_at_its_deadline_or_when_another_thread_says)
{
    shared_flag flag = {lock_create()};
    error_info error;
    lock_acquire(flag.lock);
    assert_false(lock_wait_until(flag.lock, clock_now_ns() - 1));
    os_thread *thread = thread_start(set_flag, &flag, &error);
    for (uint64_t deadline_ns = clock_now_ns() + 60 * SECOND_NS; !flag.done;)
        assert_true(lock_wait_until(flag.lock, deadline_ns));
    lock_release(flag.lock);
    thread_join(thread);
    lock_destroy(flag.lock);
}

/* The children below are this program, with a role as its argument. */
static int run_as_child(const char *role)
{
    if (strcmp(role, "回声") == 0) {
        printf("%s\n", getenv("GREETING"));
        return getenv("HOME") ? 1 : 7;
    }
    if (strcmp(role, "wait") == 0) {
        stop_catch(STOP_REPEAT_IGNORED);
        while (!stop_requested())
            clock_sleep_ms(5);
        fputs("stopped\n", stderr);
        return 0;
    }
    guard *outside = guard_enter("bad.fbx", "the test", 64 << 20, 1);
    if (strcmp(role, "crash") == 0)
        abort();
    for (volatile bool spin = strcmp(role, "spin") == 0; spin;)
        continue;
    guard_leave(outside);
    return 0;
}

static child_process *start_child(const char *role, bool stoppable)
{
    char program[PATH_BYTES];
    path_program(program, "test_platform");
    error_info error;
    child_process *child = process_start(
        &(process_config){(const char *[]){program, role, NULL},
                          (const char *[]){"GREETING=月 \"亮\"", "HOME", NULL}, stoppable},
        &error);
    check(child, "%s", error.message);
    return child;
}

static void check_ends_with(child_process *child, int status, const char *expected)
{
    byte_buffer output = {0};
    bytes_extend(&output, 0);
    for (uint64_t end_ns = clock_now_ns() + 120 * SECOND_NS; process_read(child, &output, 100);)
        check(clock_now_ns() < end_ns, "the child has not ended");
    assert_string_equal((char *)output.data, expected);
    assert_int_equal(process_result(child).status, status);
    process_destroy(child);
    bytes_free(&output);
}

TEST(a_child_gets_its_arguments_and_environment)
{
    check_ends_with(start_child("回声", false), 7, "月 \"亮\"\n");
    error_info error;
    assert_null(
        process_start(&(process_config){(const char *[]){"no-such-program", NULL}}, &error));
    check_contains(error.message, "such file");
}

TEST(a_child_stops_when_asked_and_not_before)
{
    child_process *child = start_child("wait", true);
    byte_buffer output = {0};
    assert_true(process_read(child, &output, 100) && process_read(child, &output, 0));
    assert_int_equal(output.size, 0);
    process_ask_to_stop(child);
    check_ends_with(child, 0, "stopped\n");
    process_destroy(start_child("wait", false));
}

TEST(a_guard_turns_a_crash_or_a_hang_into_one_line)
{
    const char *line =
        "error: bad.fbx: the file is damaged in a way that is too much for the test\n";
    check_ends_with(start_child("crash", false), EXIT_FAILED, line);
    check_ends_with(start_child("spin", false), EXIT_FAILED, line);
    check_ends_with(start_child("behave", false), 0, "");
}

TEST(dates_follow_the_calendar)
{
    char text[32];
    clock_format_utc(text, sizeof text, "%Y-%m-%d %H:%M:%S", 1700000000 * SECOND_NS);
    assert_string_equal(text, "2023-11-14 22:13:20");
}

int main(int argc, char **argv)
{
    program_start();
    if (argc > 1)
        return run_as_child(argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_with_chinese_names_are_written_listed_and_removed),
        cmocka_unit_test(a_lock_stops_other_locks_but_no_reader),
        cmocka_unit_test(a_wait_ends_at_its_deadline_or_when_another_thread_says),
        cmocka_unit_test(a_child_gets_its_arguments_and_environment),
        cmocka_unit_test(a_child_stops_when_asked_and_not_before),
        cmocka_unit_test(a_guard_turns_a_crash_or_a_hang_into_one_line),
        cmocka_unit_test(dates_follow_the_calendar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
