/* Records the evening that tests/pin_revision.sh keeps: walking, crowding, a level change, and a
 * short game with a champion. It prints the simulation revision. */
#include "tests/support/scripted_evening.h"

enum { TICKS_MAX = 60 * TICK_HZ, SEEDS_MAX = 1000, AFTERWARDS_TICKS = 7 };

static const char *const names[] = {"阿嬷", "=1+1", "Li, \"Wei\"", "＠小明;-2", NULL};

/* The tick at which the first game ends with a champion, or 0. */
static uint32_t rehearse(const evening_plan *plan)
{
    evening *e = evening_create(plan);
    const game_state *game = world_game(evening_world(e), 0);
    while (game->phase != GAME_OVER && world_tick(evening_world(e)) < TICKS_MAX)
        evening_step(e, NULL);
    bool suits = game->phase == GAME_OVER && game->champion != SEAT_NONE;
    uint32_t tick = suits ? world_tick(evening_world(e)) : 0;
    evening_destroy(e);
    return tick;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fprintf(stderr, "usage: %s NEW.mrec\n", argv[0]);
        return EXIT_USAGE;
    }
    evening_plan plan = {.players = 8,
                         .seated = 4,
                         .few_prizes = true,
                         .level_change_tick = 700,
                         .chat_every_ticks = 250,
                         .names = names};
    for (plan.seed = 1; plan.seed <= SEEDS_MAX; plan.seed++) {
        uint32_t end_tick = rehearse(&plan);
        if (end_tick > plan.level_change_tick + 5 * TICK_HZ) {
            evening_record(&plan, end_tick + AFTERWARDS_TICKS, argv[1]);
            printf("%u\n", world_revision());
            return EXIT_DONE;
        }
    }
    fprintf(stderr, "no seed gave a short game with a champion\n");
    return EXIT_FAILED;
}
