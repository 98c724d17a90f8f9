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

mrec_reader *rig_open(const char *path)
{
    error_info error;
    mrec_reader *reader = mrec_open(file_source_open(path, &error), MREC_THOROUGHLY, &error);
    check(reader, "%s", error.message);
    return reader;
}

static void add_kinds(rig_outcome *outcome, cJSON *remarks)
{
    for (const cJSON *remark = remarks->child; remark; remark = remark->next) {
        size_t used = strlen(outcome->remarks);
        snprintf(outcome->remarks + used, sizeof outcome->remarks - used, "%s ",
                 json_member(remark, "kind")->valuestring);
    }
    cJSON_Delete(remarks);
}

static void run_to_end(replay *r)
{
    while (replay_next(r) != MREC_AT_END)
        continue;
}

/* Frees the replay, and closes its reader. */
static rig_outcome finish(replay *r)
{
    run_to_end(r);
    rig_outcome outcome = {.opened = true,
                           .started = r->started,
                           .verdict = r->verdict,
                           .why = r->why,
                           .ending = r->reader->ending,
                           .tick = r->tick,
                           .hash = replay_world(r) ? world_hash(replay_world(r)) : 0,
                           .verified = replay_verified(r),
                           .complete = replay_complete(r),
                           .digest = r->digest};
    byte_buffer listed = {0};
    results_write_csv(r->results, &listed);
    outcome.results_checksum = mrec_checksum(mrec_span_of(&listed), (mrec_span){0});
    bytes_free(&listed);
    uint32_t count;
    const results_throw *throws = results_throws(r->results, &count);
    for (uint32_t i = 0; i < count; i++)
        ++*(throws[i].carried ? &outcome.carried_throws : &outcome.throws);
    for (size_t i = 0; i < r->unproved_count; i++)
        outcome.gaps += r->unproved[i].kind == UNPROVED_GAP;
    add_kinds(&outcome, replay_unproved_json(r));
    add_kinds(&outcome, replay_cautions_json(r));
    mrec_reader *reader = r->reader;
    replay_free(r);
    mrec_close(reader);
    return outcome;
}

rig_outcome rig_replay(const char *path)
{
    rig_outcome refused = {0};
    mrec_reader *reader =
        mrec_open(file_source_open(path, &refused.why), MREC_THOROUGHLY, &refused.why);
    if (!reader)
        return refused;
    replay r = replay_start(reader, NULL);
    return finish(&r);
}

rig_outcome rig_replay_both(const char *path, const char *next)
{
    mrec_reader *first = rig_open(path), *second = rig_open(next);
    replay r = replay_start(first, NULL);
    run_to_end(&r);
    check(mrec_digest_equal(&r.digest, &second->head.origin.source), "%s resumes another", next);
    replay_continue(&r, second);
    mrec_close(first);
    return finish(&r);
}

mrec_sections rig_sections(const byte_buffer *payload)
{
    mrec_sections sections;
    check(mrec_sections_read(mrec_span_of(payload), MREC_VERSION, &sections), "malformed sections");
    return sections;
}

void rig_parts_add(rig_parts *parts, const rig_part *from, size_t count)
{
    for (const rig_part *part = from; part < from + count; part++) {
        parts->items =
            memory_reserve(parts->items, &parts->capacity, parts->count + 1, sizeof *part);
        parts->items[parts->count] = (rig_part){part->chunk};
        bytes_append(&parts->items[parts->count++].payload, part->payload.data, part->payload.size);
    }
}

rig_parts rig_take_apart(const char *path)
{
    mrec_reader *reader = rig_open(path);
    rig_parts parts = {0};
    rig_part part = {0};
    for (uint64_t offset = MREC_SIGNATURE_BYTES; mrec_read_header(reader, offset, &part.chunk);
         offset = mrec_chunk_end(&part.chunk)) {
        check(mrec_read_payload(reader, &part.chunk, &part.payload), "%s is damaged", path);
        rig_parts_add(&parts, &part, 1);
    }
    bytes_free(&part.payload);
    mrec_close(reader);
    return parts;
}

void rig_put_together(rig_parts *parts, const char *path)
{
    byte_buffer out = {0};
    mrec_index index = {0};
    bytes_append(&out, MREC_SIGNATURE, MREC_SIGNATURE_BYTES);
    for (rig_part *part = parts->items; part < parts->items + parts->count; part++) {
        part->chunk.offset = out.size;
        if (part->chunk.kind == MREC_END) {
            bytes_truncate(&part->payload, 0);
            mrec_index_write(&index, out.size, &part->payload);
        }
        mrec_chunk_write(&part->chunk, mrec_span_of(&part->payload), NULL, &out);
        mrec_index_note(&index, &part->chunk);
    }
    rig_write(path, out.data, out.size);
    mrec_index_free(&index);
    bytes_free(&out);
    rig_parts_free(parts);
}

void rig_parts_free(rig_parts *parts)
{
    while (parts->count > 0)
        bytes_free(&parts->items[--parts->count].payload);
    free(parts->items);
    *parts = (rig_parts){0};
}

void rig_forge(const char *from, const char *to, rig_forger *forge, void *context)
{
    rig_parts parts = rig_take_apart(from);
    for (size_t i = 0; i < parts.count; i++)
        forge(&parts.items[i].chunk, &parts.items[i].payload, context);
    rig_put_together(&parts, to);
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
    if (chunk->kind == MREC_HEAD) {
        store_u32(payload->data + 4, world_revision() + 1);
    } else if (chunk->kind == MREC_TICKS || chunk->kind == MREC_CHECKPOINT) {
        mrec_sections sections = rig_sections(payload);
        sections.proof = (mrec_span){(const uint8_t *)"?", 1};
        rig_replace_sections(payload, &sections);
    }
}
