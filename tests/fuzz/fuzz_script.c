/* `sim` scripts: whatever is accepted must step, and leave a state that loads again. */
#include "server/courtyard/courtyard.h"
#include "tests/fuzz/fuzz.h"

#include "common/base/memory.h"
#include "server/cli/script.h"
#include "server/sim/world_save.h"

#include <assert.h>

static void fuzz_make_seeds(void)
{
    static const char seed[] =
        "{\"ticks\": 40, \"seed\": 1, \"every\": 2, \"table\": true, \"config\": {\"character\": "
        "{\"radius\": 0.3, \"height\": 1.7, \"run_speed\": 9, \"gravity\": 25, \"step_height\": "
        "0.4},"
        " \"dice\": {\"size\": 0.05, \"friction\": 0.2}}, \"players\": [{\"spawn\": [2, 0, 2], "
        "\"inputs\": [{\"tick\": 0, \"move\": [1, 0.5], \"run\": true, \"sit\": true}, {\"tick\": "
        "2, "
        "\"start\": true, \"jump\": true, \"throw\": 0.5}]}, {\"name\": \"b\", \"inputs\": "
        "[{\"tick\": 9, \"respawn\": true, \"stand\": true}]}]}";
    fuzz_add_seed(seed, sizeof seed - 1);
}

static void run(script *s, const room_settings *settings)
{
    static loaded_level *courtyard;
    error_info error;
    if (!courtyard)
        courtyard = courtyard_load(1, LEVEL_SIMULATED);
    world *w = world_create(&settings->world, courtyard);
    throw_source throws = settings_throw_source(settings);
    for (uint32_t tick = 0; tick < MIN(script_ticks(s), 40); tick++) {
        frame input = script_frame(s, tick, &throws, SLOT_NONE);
        world_step(w, &input);
    }
    byte_buffer state = {0};
    world_save(w, &state);
    world *copy = world_load(&settings->world, courtyard, state.data, state.size, &error);
    assert(copy && world_hash(copy) == world_hash(w));
    world_destroy(copy);
    world_destroy(w);
    bytes_free(&state);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    error_info error;
    room_settings settings = settings_default();
    json_file *file = json_parse_lazily("script.json", data, size, &error);
    script *s = file ? script_read(file, "script.json", &settings, &error) : NULL;
    if (s)
        run(s, &settings);
    script_destroy(s);
    json_close(file);
    return 0;
}
