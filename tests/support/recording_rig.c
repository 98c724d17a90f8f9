#include "tests/support/recording_rig.h"

#include "common/base/memory.h"
#include "common/platform/file_source.h"
#include "common/platform/log.h"
#include "tests/support/test.h"

#include <ftw.h>
#include <unistd.h>

int rig_enter_scratch_folder(void **state)
{
    char path[PATH_BYTES];
    const char *base = getenv("TMPDIR");
    log_configure(LOG_ERROR, LOG_PLAIN);
    if (!path_join(path, base ? base : "/tmp", "moonroom-test-XXXXXX") || !mkdtemp(path))
        return -1;
    *state = memory_copy_text(path);
    return chdir(path);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int rig_leave_scratch_folder(void **state)
{
    int failed = nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return failed;
}

byte_buffer rig_read(const char *path)
{
    error_info error;
    byte_buffer bytes = {0};
    check(file_read(path, SIZE_MAX / 2, &bytes, &error), "%s", error.message);
    return bytes;
}

/* Not file_write, which waits for the disk: some tests write thousands of files. */
void rig_write(const char *path, const void *bytes, size_t size)
{
    unlink(path);
    FILE *file = fopen(path, "wb");
    check(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "writing %s", path);
}

recorder *rig_open_recorder(const recorder_config *config, const world *w)
{
    error_info error;
    recorder *recording = recorder_open(config, w, &error);
    check(recording, "%s", error.message);
    return recording;
}

void rig_close_recorder(recorder *recording, const world *w)
{
    error_info error;
    check(recorder_close(recording, w, &error), "%s", error.message);
}

rig_outcome rig_replay(const char *path)
{
    rig_outcome outcome = {0};
    mrec_reader *reader =
        mrec_open(file_source_open(path, &outcome.why), MREC_THOROUGHLY, &outcome.why);
    if (!reader)
        return outcome;
    replay r = replay_start(reader, NULL);
    for (mrec_place place = replay_next(&r); place != MREC_AT_END; place = replay_next(&r))
        for (size_t i = 0; i < r.cursor.events.count; i++)
            if (r.cursor.events.items[i].kind == EVENT_RESULT)
                ++*(place == MREC_AT_TICK ? &outcome.throws : &outcome.carried_throws);
    outcome.opened = true;
    outcome.started = r.started;
    outcome.verdict = r.verdict;
    outcome.why = r.why;
    outcome.ending = reader->ending;
    outcome.tick = r.tick;
    outcome.hash = replay_world(&r) ? world_hash(replay_world(&r)) : 0;
    outcome.gaps = (uint32_t)r.gap_count;
    replay_free(&r);
    mrec_close(reader);
    return outcome;
}

void rig_forge(const char *from, const char *to, rig_forger *forge, void *context)
{
    error_info error;
    mrec_reader *reader = mrec_open(file_source_open(from, &error), MREC_QUICKLY, &error);
    check(reader, "%s", error.message);
    byte_buffer out = {0}, payload = {0};
    mrec_index index = {0};
    bytes_append(&out, MREC_SIGNATURE, MREC_SIGNATURE_BYTES);

    mrec_chunk chunk;
    for (uint64_t offset = out.size; mrec_read_header(reader, offset, &chunk);) {
        check(mrec_read_payload(reader, &chunk, &payload), "%s is damaged", from);
        offset = mrec_chunk_end(&chunk);
        chunk.offset = out.size;
        if (chunk.kind == MREC_END) {
            bytes_truncate(&payload, 0);
            mrec_index_write(&index, chunk.offset, &payload);
        }
        forge(&chunk, &payload, context);
        mrec_chunk_write(&chunk, mrec_span_of(&payload), NULL, &out);
        mrec_index_note(&index, &chunk);
    }
    rig_write(to, out.data, out.size);
    mrec_index_free(&index);
    bytes_free(&payload);
    bytes_free(&out);
    mrec_close(reader);
}

void rig_replace_sections(byte_buffer *payload, const mrec_sections *sections)
{
    byte_buffer replacement = {0};
    mrec_sections_write(sections, &replacement);
    bytes_free(payload);
    *payload = replacement;
}

void rig_forge_revision(mrec_chunk *chunk, byte_buffer *payload, void *context)
{
    (void)context;
    mrec_sections sections;
    if (chunk->kind == MREC_HEAD) {
        store_u32(payload->data + 4, world_revision() + 1);
    } else if (chunk->kind == MREC_TICKS || chunk->kind == MREC_CHECKPOINT) {
        check(mrec_sections_read(mrec_span_of(payload), &sections), "malformed sections");
        sections.proof = (mrec_span){(const uint8_t *)"?", 1};
        rig_replace_sections(payload, &sections);
    }
}
