#include "client/render_loader/render_loader.h"

#include "client/render_loader/image_decode.h"
#include "common/base/memory.h"
#include "common/platform/background_job.h"
#include "common/platform/log.h"

#include <stdlib.h>

/* A batch is uploaded in one frame, so it is ended by its pixels as well as by its count. */
enum { BATCH_TEXTURES_MAX = 64, BATCH_PIXELS = 1 << 21, LIGHT_SLICES_A_FRAME = 4 };

typedef struct {
    texture_request request; /* with its own copy of the file */
    mipmaps decoded;
    error_info error;
} texture_work;

struct render_loader {
    background_job job;
    texture_work batch[BATCH_TEXTURES_MAX]; /* the job's while it runs */
    size_t count;
};

render_loader *render_loader_create(void)
{
    return memory_zeroed(1, sizeof(render_loader));
}

static void clear_batch(render_loader *loader)
{
    for (size_t i = 0; i < loader->count; i++) {
        free(loader->batch[i].request.file.data);
        mipmaps_free(&loader->batch[i].decoded);
    }
    loader->count = 0;
}

void render_loader_destroy(render_loader *loader)
{
    if (!loader)
        return;
    background_job_wait(&loader->job);
    clear_batch(loader);
    free(loader);
}

static void decode_batch(void *context)
{
    render_loader *loader = context;
    for (texture_work *work = loader->batch; work < loader->batch + loader->count; work++) {
        uint32_t side_max = MAX(work->request.width, work->request.height);
        image whole;
        if (image_decode(&work->request.file, side_max, &whole, &work->error))
            work->decoded = mipmaps_make(whole);
    }
}

static void start_batch(render_loader *loader, renderer *painter, const room_picture *picture)
{
    texture_request request;
    for (size_t pixels = 0; loader->count < BATCH_TEXTURES_MAX && pixels < BATCH_PIXELS &&
                            renderer_next_texture(painter, picture, &request);) {
        request.file.data = memory_copy(request.file.data, request.file.size);
        loader->batch[loader->count++] = (texture_work){request};
        pixels += (size_t)request.width * request.height;
    }
    if (loader->count > 0)
        background_job_start(&loader->job, decode_batch, loader, false);
}

static void deliver_batch(render_loader *loader, renderer *painter)
{
    for (texture_work *work = loader->batch; work < loader->batch + loader->count; work++) {
        if (work->decoded.count == 0)
            log_warning("texture %u of the level is left out: %s", work->request.index,
                        work->error.message);
        renderer_give_texture(painter, &work->request, &work->decoded);
    }
    clear_batch(loader);
}

bool render_loader_update(render_loader *loader, renderer *painter, const room_picture *picture)
{
    bool baking = true;
    for (int i = 0; i < LIGHT_SLICES_A_FRAME && baking; i++)
        baking = renderer_prepare(painter, picture);
    if (background_job_collect(&loader->job))
        deliver_batch(loader, painter);
    if (loader->count == 0)
        start_batch(loader, painter, picture);
    return baking || loader->count > 0;
}

void render_loader_finish(render_loader *loader, renderer *painter, const room_picture *picture)
{
    while (render_loader_update(loader, painter, picture)) {
        background_job_wait(&loader->job);
        deliver_batch(loader, painter);
    }
}
