#include "client/app/visit/baking.h"

#include "common/bake/level_source.h"
#include "common/base/memory.h"

#include <SDL.h>

struct baking {
    char *path;
    SDL_Thread *thread;
    atomic_bool cancel, done;
    atomic_uint percent_done;
    /* The thread's, until it is done. */
    bool ok;
    byte_buffer baked;
    error_info error;
};

static int bake(void *context)
{
    baking *b = context;
    level_source_options options = {.cancel = &b->cancel, .percent_done = &b->percent_done};
    b->ok = level_source_bake_with(b->path, &options, &b->baked, &b->error);
    b->done = true;
    return 0;
}

baking *baking_start(const char *path)
{
    baking *b = memory_zeroed(1, sizeof *b);
    b->path = memory_copy_text(path);
    b->thread = SDL_CreateThread(bake, "baking", b);
    if (!b->thread)
        bake(b);
    return b;
}

float baking_progress(const baking *b)
{
    return b->percent_done / 100.0f;
}

bool baking_is_done(const baking *b)
{
    return b->done;
}

bool baking_finish(baking *b, byte_buffer *baked, error_info *error)
{
    b->cancel = true;
    SDL_WaitThread(b->thread, NULL);
    bool ok = b->ok;
    *baked = b->baked;
    *error = b->error;
    free(b->path);
    free(b);
    return ok;
}
