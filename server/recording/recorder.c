#include "server/recording/recorder.h"

#include "common/base/memory.h"
#include "common/base/text.h"
#include "common/platform/log.h"
#include "proto/recording/events.h"
#include "proto/recording/view_track.h"
#include "server/recording/chunk_writer.h"
#include "server/recording/record_folder.h"
#include "server/recording/verifier/frame_track.h"
#include "server/recording/verifier/view_capture.h"

#include <stdlib.h>

enum {
    /* Under a second, with time left to write it. Each chunk costs an empty room 24 bytes. */
    CHUNK_TICKS = 50,
    /* A resumed room soon shows that it has got further, or --auto-resume would give up on it. */
    FIRST_RESUMED_CHUNK_TICKS = 10,
    CHECK_EVERY_TICKS = TICK_HZ / 4,
    CHECKPOINT_EVERY_TICKS = 10 * TICK_HZ,
    IDLE_CHECKPOINT_EVERY_TICKS = 600 * TICK_HZ,
    /* A chunk ends early when a section is half full; no one tick needs the other half. */
    SECTION_BYTES = 4 << 20,
    ROOM_EVENTS_MAX = 8192, /* in one chunk, which leaves room for the world's */
};

typedef enum {
    RECORDING,
    SKIPPING, /* until the disk catches up */
    STOPPED,  /* something could not be coded */
} recorder_phase;

struct recorder {
    char path[PATH_BYTES];
    chunk_writer *writer;
    mrec_digest *digest;
    recorder_phase phase;
    uint64_t lapses;
    bool logs_trouble;
    recorder_status logged;
    uint32_t tick;
    uint64_t chain;
    bool busy_since_checkpoint;

    level_hash *levels; /* that the file holds */
    size_t level_count, level_capacity;

    /* The chunk being filled. */
    uint8_t tick_count, tick_count_max;
    mrec_stream proof, state, poses;
    mrec_event_section events;
    bool announces;  /* a throw's result or a game's end, which the room holds until it is synced */
    bool needs_sync; /* for that, or for what a resumed room must know to let people back in */

    results *missed;      /* while skipping */
    mrec_event_list said; /* since the last tick */

    view_capture capture;
    mrec_view_track *view_track;
    frame_track frames;
    uint8_t proof_bytes[SECTION_BYTES], state_bytes[SECTION_BYTES], pose_bytes[SECTION_BYTES];
};

static void add_head(recorder *r, const world *w, const mrec_origin *origin)
{
    cJSON *config = world_config_write(world_settings(w));
    char *text = cJSON_PrintUnformatted(config);
    byte_buffer head = {0};
    mrec_head_write(world_revision(), origin, text, &head);
    writer_add(r->writer, (mrec_chunk){.kind = MREC_HEAD}, &head, false);
    cJSON_free(text);
    cJSON_Delete(config);
}

static void add_level_once(recorder *r, loaded_level *used)
{
    for (size_t i = 0; i < r->level_count; i++)
        if (level_hash_equal(&r->levels[i], &used->hash))
            return;
    r->levels =
        memory_reserve(r->levels, &r->level_capacity, r->level_count + 1, sizeof used->hash);
    r->levels[r->level_count++] = used->hash;
    writer_add_level(r->writer, used, r->tick - r->tick_count);
}

static void begin_chunk(recorder *r)
{
    r->tick_count = 0;
    r->tick_count_max = CHUNK_TICKS;
    r->proof = (mrec_stream){
        wire_writer(r->proof_bytes + PROOF_RECORDS_OFFSET, SECTION_BYTES - PROOF_RECORDS_OFFSET)};
    r->state = (mrec_stream){wire_writer(r->state_bytes, SECTION_BYTES)};
    r->poses = (mrec_stream){wire_writer(r->pose_bytes, SECTION_BYTES)};
    r->announces = r->needs_sync = false;
    mrec_event_section_clear(&r->events);
}

/* Sends the chunk with the view that has been coded, and begins the next. */
static void add_chunk(recorder *r, mrec_chunk chunk, mrec_span proof)
{
    if (wire_ok(&r->proof.bits) && wire_ok(&r->state.bits) && wire_ok(&r->poses.bits)) {
        mrec_sections sections = {proof,
                                  {r->state_bytes, wire_size(&r->state.bits)},
                                  {r->pose_bytes, wire_size(&r->poses.bits)},
                                  mrec_span_of(&r->events.bytes)};
        byte_buffer payload = {0};
        mrec_sections_write(&sections, &payload);
        chunk.flags |= r->events.flags;
        writer_add(r->writer, chunk, &payload, r->needs_sync || chunk.kind == MREC_CHECKPOINT);
    } else {
        r->phase = STOPPED;
        r->lapses++;
    }
    begin_chunk(r);
}

static void add_ticks(recorder *r)
{
    if (r->tick_count == 0)
        return;
    store_u32(r->proof_bytes, (uint32_t)r->chain);
    mrec_stream_end(&r->proof);
    mrec_stream_end(&r->state);
    mrec_stream_end(&r->poses);
    mrec_chunk chunk = {
        .kind = MREC_TICKS, .tick = r->tick - r->tick_count, .tick_count = r->tick_count};
    mrec_span proof = {r->proof_bytes, PROOF_RECORDS_OFFSET + wire_size(&r->proof.bits)};
    add_chunk(r, chunk, proof);
}

static void add_checkpoint(recorder *r, const world *w, uint8_t flags)
{
    add_level_once(r, world_level(w));
    byte_buffer proof = {0};
    bytes_append_u64(&proof, r->chain);
    bytes_append_u64(&proof, world_hash(w));
    world_save(w, &proof);
    frame_track_reset(&r->frames, MREC_VERSION);

    capture_all(&r->capture, w);
    mrec_view_track_reset(r->view_track);
    mrec_view_serialize(&r->state.bits, r->view_track, &r->capture.view,
                        &(uint32_t){MREC_VIEW_STATE});
    mrec_view_serialize(&r->poses.bits, r->view_track, &r->capture.view,
                        &(uint32_t){MREC_VIEW_POSES});

    mrec_chunk chunk = {.kind = MREC_CHECKPOINT, .flags = flags, .tick = r->tick};
    add_chunk(r, chunk, mrec_span_of(&proof));
    bytes_free(&proof);
    r->busy_since_checkpoint = false;
}

static void restart(recorder *r, const world *w, const results *carried)
{
    if (carried) {
        byte_buffer payload = {0};
        results_encode(carried, true, &payload);
        writer_add(r->writer, (mrec_chunk){.kind = MREC_RESULTS, .tick = r->tick}, &payload, false);
    }
    r->phase = RECORDING;
    r->chain = world_hash(w);
    add_checkpoint(r, w, MREC_RESTARTS);
}

static void note_missed(recorder *r, const world *w, world_events events)
{
    for (uint32_t i = 0; i < events.count; i++)
        results_note_event(r->missed, &events.items[i]);
    for (uint32_t table = 0; table < world_layout(w)->count; table++)
        results_note_game(r->missed, world_game(w, table), r->tick);
}

static void begin_gap(recorder *r, const world *w)
{
    r->phase = SKIPPING;
    r->lapses++;
    r->missed = results_create(r->tick);
    note_missed(r, w, (world_events){0});
}

static void end_gap(recorder *r, const world *w)
{
    /* A gap that ends on the tick where it began has missed nothing. */
    bool missed = r->missed && results_first_tick(r->missed) < r->tick;
    restart(r, w, missed ? r->missed : NULL);
    results_destroy(r->missed);
    r->missed = NULL;
}

recorder *recorder_open(const recorder_config *config, const world *w, error_info *error)
{
    recorder *r = memory_zeroed(1, sizeof *r);
    if (config->path)
        text_copy(r->path, sizeof r->path, config->path);
    file_handle file = config->path ? record_file_create(config->path, error)
                                    : record_folder_create(config->folder, r->path, error);
    r->writer = file < 0 ? NULL : writer_start(file, config, error);
    if (!r->writer) {
        free(r);
        return NULL;
    }

    r->digest = config->digest;
    r->tick = world_tick(w);
    r->logs_trouble = !config->wait_for_disk;
    r->view_track = mrec_view_track_create();
    begin_chunk(r);
    add_head(r, w, &config->origin);
    if (config->die_model) {
        r->capture.die_model = config->die_model->hash;
        add_level_once(r, config->die_model);
    }
    restart(r, w, config->earlier);
    if (config->origin.kind == MREC_RESUMED)
        r->tick_count_max = FIRST_RESUMED_CHUNK_TICKS;
    writer_settle(r->writer); /* so that the file opens by the time that the room does */
    return r;
}

const char *recorder_path(const recorder *r)
{
    return r->path;
}

void recorder_event(recorder *r, const room_event *event)
{
    if (mrec_event_sort(event) == MREC_HAS_CHAT && r->said.count < ROOM_EVENTS_MAX)
        mrec_event_list_add(&r->said, event);
}

static void code_what_was_said(recorder *r)
{
    for (size_t i = 0; i < r->said.count; i++) {
        r->said.items[i].tick = r->tick;
        mrec_event_append(&r->events, r->tick_count, &r->said.items[i]);
    }
}

static void code_proof(recorder *r, const frame *input, const world *w)
{
    bool busy = input->command_count > 0 || !world_idle(w);
    r->busy_since_checkpoint |= busy;
    r->chain = proof_chain(r->chain, world_hash(w));
    proof_tick tick = {*input, .has_check = busy && r->tick % CHECK_EVERY_TICKS == 0};
    if (tick.has_check)
        tick.check = proof_check_of(w, r->chain);
    frame_track_tick(&r->proof, &r->frames, &tick);
}

static void code_parts(recorder *r, mrec_stream *stream, uint32_t taken)
{
    const mrec_view *now = &r->capture.view;
    uint32_t parts = mrec_view_differences(mrec_view_track_view(r->view_track), now, taken);
    if (mrec_stream_tick(stream, parts != 0))
        mrec_view_serialize(&stream->bits, r->view_track, now, &parts);
}

static void code_view(recorder *r, const frame *input, const world *w)
{
    uint32_t taken = capture_tick(&r->capture, w, input);
    code_parts(r, &r->state, taken & MREC_VIEW_STATE);
    code_parts(r, &r->poses, taken & MREC_VIEW_POSES);
}

static bool has_event(world_events events, event_kind kind)
{
    for (uint32_t i = 0; i < events.count; i++)
        if (events.items[i].kind == kind)
            return true;
    return false;
}

/* Dice that have left the hand are written at once, so that a crash does not undo the throw. */
static bool chunk_is_due(const recorder *r, world_events events)
{
    size_t largest =
        MAX(wire_size(&r->proof.bits), MAX(wire_size(&r->state.bits), wire_size(&r->poses.bits)));
    return r->tick_count == r->tick_count_max || r->announces || has_event(events, EVENT_THROWN) ||
           largest > SECTION_BYTES / 2 || r->events.count > ROOM_EVENTS_MAX;
}

static void record(recorder *r, const frame *input, const world *w, world_events events)
{
    r->tick_count++;
    for (uint32_t i = 0; i < input->command_count; i++)
        if (input->commands[i].kind == COMMAND_LEVEL && input->commands[i].level)
            add_level_once(r, input->commands[i].level);
    code_proof(r, input, w);
    code_view(r, input, w);
    code_what_was_said(r);
    for (uint32_t i = 0; i < events.count; i++)
        if (capture_keeps_event(&events.items[i]))
            mrec_event_append(&r->events, r->tick_count, &events.items[i]);

    r->announces = has_event(events, EVENT_RESULT) || has_event(events, EVENT_GAME_ENDED);
    r->needs_sync |=
        r->announces || has_event(events, EVENT_JOINED) || has_event(events, EVENT_SEAT_TAKEN_OVER);
    uint32_t every =
        r->busy_since_checkpoint ? CHECKPOINT_EVERY_TICKS : IDLE_CHECKPOINT_EVERY_TICKS;
    bool checkpoint = r->tick % every == 0;
    if (!checkpoint && !chunk_is_due(r, events))
        return;
    add_ticks(r);
    if (checkpoint && r->phase == RECORDING)
        add_checkpoint(r, w, 0);
    if (r->phase == RECORDING && writer_load(r->writer) > 1)
        begin_gap(r, w);
}

static void log_trouble(recorder *r)
{
    recorder_status status = recorder_get_status(r);
    if (strcmp(status.trouble, r->logged.trouble) == 0)
        return;
    if (status.in_trouble)
        log_warning("%s: %s", r->path, status.trouble);
    else
        log_info("%s: the recording has caught up", r->path);
    r->logged = status;
}

void recorder_tick(recorder *r, const frame *input, const world *w, world_events events)
{
    /* A result has a chunk to itself, so that finding every throw reads little of the file. */
    if (has_event(events, EVENT_RESULT))
        add_ticks(r);
    r->tick = world_tick(w);
    if (r->phase == RECORDING) {
        record(r, input, w, events);
    } else if (r->phase == SKIPPING) {
        note_missed(r, w, events);
        if (writer_load(r->writer) < 0.25)
            end_gap(r, w);
    }
    r->said.count = 0;
    if (r->logs_trouble && r->tick % (TICK_HZ / 2) == 0)
        log_trouble(r);
}

void recorder_skip_to(recorder *r, const world *w)
{
    add_ticks(r);
    r->tick = world_tick(w);
    end_gap(r, w);
}

recorder_status recorder_get_status(recorder *r)
{
    recorder_status status = writer_status(r->writer);
    status.errors += r->lapses;
    if (r->phase == RECORDING)
        return status;
    const char *news = r->phase == STOPPED
                           ? "recording has stopped at a state that it cannot hold, which is a bug"
                           : "play is left out of the recording until the disk catches up";
    size_t used = strlen(status.trouble);
    snprintf(status.trouble + used, sizeof status.trouble - used, "%s%s", used ? "; " : "", news);
    status.in_trouble = status.failing = true;
    return status;
}

static void recorder_free(recorder *r)
{
    results_destroy(r->missed);
    bytes_free(&r->events.bytes);
    frame_track_free(&r->frames);
    mrec_view_free(&r->capture.view);
    mrec_event_list_free(&r->said);
    mrec_view_track_destroy(r->view_track);
    free(r->levels);
    free(r);
}

void recorder_discard(recorder *r)
{
    error_info ignored;
    writer_finish(r->writer, NULL, &ignored);
    recorder_free(r);
}

bool recorder_close(recorder *r, const world *w, error_info *error)
{
    if (!r)
        return true;
    add_ticks(r);
    code_what_was_said(r);
    if (r->phase == RECORDING)
        add_checkpoint(r, w, 0);
    else if (r->phase == SKIPPING)
        end_gap(r, w);

    bool whole = writer_finish(r->writer, r->digest, error);
    if (r->phase == STOPPED)
        whole =
            error_set(error, "recording stopped at a state that it cannot hold, which is a bug");
    if (!whole)
        error_format_prefix(error, "%s", r->path);
    recorder_free(r);
    return whole;
}
