/* Records a scripted evening, verifies it and seeks in it, and prints what each cost.
 * Usage: bench_recording NEW.mrec PLAYERS SEATED mouse|bot courtyard|floor SECONDS
 *        bench_recording NEW.mrec TABLES SEATED still banquet SECONDS */
#include "client/playback/playback.h"
#include "common/base/memory.h"
#include "common/math/random.h"
#include "common/platform/file_source.h"
#include "server/courtyard/courtyard.h"
#include "tests/support/banquet_rig.h"
#include "tests/support/recording_rig.h"

#include <stdlib.h>
#include <time.h>

enum { SEEKS = 200 };

static double thread_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Whoever plays: it steps its world once, and says with what. */
typedef world_events stepper(void *players, frame *input);

static world_events step_evening(void *players, frame *input)
{
    *input = evening_next_frame(players);
    return evening_apply(players, input);
}

static world_events step_banquet(void *players, frame *input)
{
    banquet *b = players;
    banquet_play(b, 1);
    *input = b->input;
    return (world_events){b->events, b->event_count};
}

static uint64_t measure_recording(stepper *step, void *players, const world *w, uint32_t ticks,
                                  const char *path, cJSON *out)
{
    recorder *recording = rig_open_recorder(&(recorder_config){path, .wait_for_disk = true}, w);
    double step_s = 0, record_s = 0, worst_s = 0;
    for (uint32_t tick = 0; tick < ticks; tick++) {
        frame input;
        double start_s = thread_s();
        world_events events = step(players, &input);
        double stepped_s = thread_s();
        recorder_tick(recording, &input, w, events);
        double taken_s = thread_s() - stepped_s;
        step_s += stepped_s - start_s;
        record_s += taken_s;
        worst_s = MAX(worst_s, taken_s);
    }
    rig_close_recorder(recording, w);
    cJSON_AddNumberToObject(out, "step_us", 1e6 * step_s / ticks);
    cJSON_AddNumberToObject(out, "record_us", 1e6 * record_s / ticks);
    cJSON_AddNumberToObject(out, "record_worst_us", 1e6 * worst_s);
    cJSON_AddNumberToObject(out, "level_bytes", (double)world_level(w)->file.size);
    return world_hash(w);
}

static uint64_t record_evening(char **argv, uint32_t ticks, cJSON *out)
{
    evening_plan plan = {.seed = 1,
                         .players = (uint32_t)strtoul(argv[2], NULL, 10),
                         .seated = (uint32_t)strtoul(argv[3], NULL, 10),
                         .gait = strcmp(argv[4], "mouse") == 0 ? GAIT_MOUSE : GAIT_BOT};
    if (strcmp(argv[5], "courtyard") == 0)
        plan.loaded = courtyard_load(1, LEVEL_SIMULATED);
    else
        plan.floor_m = 16 + 4 * sqrtf((float)plan.players);
    evening *e = evening_create(&plan);
    uint64_t hash = measure_recording(step_evening, e, evening_world(e), ticks, argv[1], out);
    evening_destroy(e);
    loaded_level_release(plan.loaded);
    return hash;
}

static uint64_t record_banquet(char **argv, uint32_t ticks, cJSON *out)
{
    world_config config = world_config_default();
    config.evening.tables = (uint8_t)strtoul(argv[2], NULL, 10);
    config.evening.pace = true;
    config.players_max = PLAYERS_MAX;
    banquet *b = banquet_open(&config, (uint32_t)strtoul(argv[3], NULL, 10));
    b->witnessed = true;
    banquet_do(b, (command){COMMAND_GAME_START, SLOT_NONE, TABLE_ALL});
    uint64_t hash = measure_recording(step_banquet, b, b->world, ticks, argv[1], out);
    banquet_close(b);
    return hash;
}

static bool measure_seeking(const char *path, cJSON *out)
{
    error_info error;
    double start_s = thread_s(), worst_s = 0;
    playback *p = playback_open(file_source_open(path, &error), &error);
    if (!p)
        return false;
    cJSON_AddNumberToObject(out, "open_ms", 1e3 * (thread_s() - start_s));
    random_state random = random_from_seed(1);
    for (int i = 0; i < SEEKS; i++) {
        start_s = thread_s();
        playback_seek(p, playback_duration_s(p) * random_unit(&random));
        double taken_s = thread_s() - start_s;
        worst_s = MAX(worst_s, taken_s);
    }
    cJSON_AddNumberToObject(out, "seek_worst_ms", 1e3 * worst_s);
    bool sound = !playback_problem(p);
    playback_close(p);
    return sound;
}

int main(int argc, char **argv)
{
    if (argc != 7)
        return EXIT_USAGE;
    uint32_t ticks = (uint32_t)strtoul(argv[6], NULL, 10) * TICK_HZ;
    cJSON *out = cJSON_CreateObject();
    uint64_t hash =
        (strcmp(argv[5], "banquet") == 0 ? record_banquet : record_evening)(argv, ticks, out);

    double start_s = thread_s();
    rig_outcome outcome = rig_replay(argv[1]);
    cJSON_AddNumberToObject(out, "verify_times", ticks * TICK_S / (thread_s() - start_s));
    cJSON_AddNumberToObject(out, "throws", outcome.throws);
    bool sound = outcome.hash == hash && measure_seeking(argv[1], out);
    json_print_line(stdout, out);
    return sound ? EXIT_DONE : EXIT_FAILED;
}
