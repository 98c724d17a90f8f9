#include "server/cli/recording_chain.h"

#include "common/platform/file_source.h"

#include <assert.h>

typedef struct {
    mrec_reader *reader;
    mrec_digest digest;
} chain_file;

static bool resumes(const chain_file *later, const chain_file *earlier)
{
    const mrec_origin *origin = &later->reader->head.origin;
    return origin->kind == MREC_RESUMED && mrec_digest_equal(&origin->source, &earlier->digest);
}

static void swap(chain_file *a, chain_file *b)
{
    chain_file held = *a;
    *a = *b;
    *b = held;
}

/* No file can hold its own digest, or a later one's, so the links form no circle. */
static void find_first(chain_file *files, uint32_t count)
{
    for (uint32_t other = 1; other < count;) {
        bool earlier = resumes(&files[0], &files[other]);
        if (earlier)
            swap(&files[0], &files[other]);
        other = earlier ? 1 : other + 1;
    }
}

static bool put_in_order(recording_chain *chain, error_info *error)
{
    chain_file files[OPTIONS_ARGUMENTS_MAX];
    for (uint32_t i = 0; i < chain->count; i++) {
        files[i].reader = chain->readers[i];
        if (!mrec_read_digest(files[i].reader, &files[i].digest, error))
            return false;
    }
    find_first(files, chain->count);
    for (uint32_t place = 1; place < chain->count; place++) {
        uint32_t next = place;
        while (next < chain->count && !resumes(&files[next], &files[place - 1]))
            next++;
        if (next == chain->count)
            return error_set(error,
                             "%s does not go on from %s: they are of different evenings, a file "
                             "between them is missing, or one has been changed",
                             files[place].reader->source->name,
                             files[place - 1].reader->source->name);
        swap(&files[place], &files[next]);
    }
    for (uint32_t i = 0; i < chain->count; i++)
        chain->readers[i] = files[i].reader;
    return true;
}

bool recording_chain_open(recording_chain *chain, const char *const *paths, uint32_t count,
                          error_info *error)
{
    assert(count > 0 && count <= OPTIONS_ARGUMENTS_MAX);
    bool opened = true;
    for (chain->count = 0; opened && chain->count < count; chain->count++) {
        byte_source *source = file_source_open(paths[chain->count], error);
        chain->readers[chain->count] = mrec_open(source, MREC_THOROUGHLY, error);
        opened = chain->readers[chain->count] != NULL;
    }
    if (opened && (count == 1 || put_in_order(chain, error)))
        return true;
    recording_chain_close(chain);
    return false;
}

void recording_chain_close(recording_chain *chain)
{
    while (chain->count > 0)
        mrec_close(chain->readers[--chain->count]);
}
