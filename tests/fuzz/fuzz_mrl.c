/* A baked level, with its checksums made right so that the fuzzer gets past them. */
#include "common/base/memory.h"
#include "common/level/loaded_level.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/sample_level.h"

static void fuzz_make_seeds(void)
{
    for (uint32_t side = 2; side <= 8; side += 3) {
        level source = sample_level(side);
        byte_buffer file = {0};
        error_info error;
        if (!level_write(&source, &file, &error))
            abort();
        fuzz_add_seed(file.data, file.size);
        bytes_free(&file);
        level_free(&source);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    error_info error;
    level_file_intact(data, size, &error);
    if (size < 32)
        return 0;
    byte_buffer file = {0};
    bytes_append(&file, data, size);
    sample_level_reseal(file.data, size);
    loaded_level *read = loaded_level_create(&file, LEVEL_DRAWN, &error);
    loaded_level *again = read ? loaded_level_bake(&read->contents, LEVEL_SIMULATED, &error) : NULL;
    if (read &&
        (!again || octree_triangle_count(again->solid) != octree_triangle_count(read->solid)))
        abort();
    loaded_level_release(read);
    loaded_level_release(again);
    return 0;
}
