/* Counts allocations by standing in front of glibc's allocator, which a sanitizer already does. */
#include "tests/support/test.h"

#include "tests/support/scripted_evening.h"

static volatile size_t allocations;

#if defined(__GLIBC__) && !defined(SANITIZED)
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);

void *malloc(size_t size)
{
    allocations++;
    return __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    allocations++;
    return __libc_calloc(count, size);
}

void *realloc(void *block, size_t size)
{
    allocations++;
    return __libc_realloc(block, size);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
#define COUNTING true
#else
#define COUNTING false
#endif

TEST(the_step_allocates_nothing)
{
    if (!COUNTING)
        skip();
    size_t before = allocations;
    evening *e = evening_create(
        &(evening_plan){.seed = 9, .players = 200, .seated = 4, .level_change_tick = 700});
    assert_true(allocations > before);
    for (int tick = 0; tick < 1400; tick++) {
        frame input = evening_next_frame(e);
        before = allocations;
        evening_apply(e, &input);
        check(allocations == before, "tick %d allocated", tick);
    }
    assert_true(world_game(evening_world(e), 0)->throws > 0);
    evening_destroy(e);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_step_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
