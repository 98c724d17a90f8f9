#include "server/recording/verifier/replay_verifier.h"

#include "common/base/memory.h"
#include "proto/recording/version_1.h"
#include "server/recording/verifier/frame_track.h"
#include "server/recording/verifier/view_capture.h"

#include <stdlib.h>

/* The first disagreement. */
typedef struct {
    uint32_t tick;
    const char *shown; /* what the view track has wrong, if that came first */
    bool in_state;
    uint32_t parts; /* a bit for each world_part that differed when first compared */
    error_info detail;
} disagreement;

struct replay_verifier {
    world_config config;
    world *world;
    loaded_level **levels; /* the world's first, and during a step those that the frame names */
    size_t level_count, level_capacity;
    uint64_t chain;
    uint32_t agreed_tick;
    disagreement found;

    mrec_stream proof;
    byte_buffer state;
    frame_track frames;
    proof_tick tick;
    world_events events;
    view_capture capture;
};

replay_verifier *replay_verifier_create(const world_config *config)
{
    replay_verifier *v = memory_zeroed(1, sizeof *v);
    v->config = *config;
    return v;
}

static void release_unused_levels(replay_verifier *v)
{
    loaded_level *used = v->world ? loaded_level_retain(world_level(v->world)) : NULL;
    while (v->level_count > 0)
        loaded_level_release(v->levels[--v->level_count]);
    if (used)
        v->levels[v->level_count++] = used;
}

void replay_verifier_destroy(replay_verifier *v)
{
    if (!v)
        return;
    world_destroy(v->world);
    v->world = NULL;
    release_unused_levels(v);
    free(v->levels);
    bytes_free(&v->state);
    frame_track_free(&v->frames);
    mrec_view_free(&v->capture.view);
    free(v);
}

const world *replay_verifier_world(const replay_verifier *v)
{
    return v->world;
}

bool replay_verifier_is_new(const replay_verifier *v)
{
    world *fresh = world_create(&v->config, world_level(v->world));
    bool same = world_hash(fresh) == world_hash(v->world);
    world_destroy(fresh);
    return same;
}

const frame *replay_verifier_frame(const replay_verifier *v)
{
    return &v->tick.input;
}

world_events replay_verifier_events(const replay_verifier *v)
{
    return v->events;
}

world *replay_verifier_take_world(replay_verifier *v)
{
    world *taken = v->world;
    loaded_level_retain(world_level(taken));
    v->world = NULL;
    return taken;
}

static loaded_level *find_level(replay_verifier *v, const mrec_cursor *cursor,
                                const level_hash *hash)
{
    for (size_t i = 0; i < v->level_count; i++)
        if (level_hash_equal(&v->levels[i]->hash, hash))
            return v->levels[i];
    loaded_level *loaded =
        mrec_read_level(cursor->reader, hash, LEVEL_SIMULATED, cursor->chunk.offset);
    if (loaded) {
        v->levels = memory_reserve(v->levels, &v->level_capacity, v->level_count + 1,
                                   sizeof(loaded_level *));
        v->levels[v->level_count++] = loaded;
    }
    return loaded;
}

static bool disagrees(const replay_verifier *v)
{
    return v->found.in_state || v->found.shown;
}

static void note_state(replay_verifier *v, bool agrees)
{
    if (!disagrees(v) && agrees)
        v->agreed_tick = world_tick(v->world);
    else if (!disagrees(v))
        v->found.tick = world_tick(v->world);
    v->found.in_state |= !agrees;
}

static void note_view(replay_verifier *v, const char *wrong)
{
    if (wrong && !disagrees(v))
        v->found = (disagreement){.tick = world_tick(v->world), .shown = wrong};
}

static void compare_check(replay_verifier *v, const proof_check *recorded)
{
    proof_check simulated = proof_check_of(v->world, v->chain);
    uint32_t parts = 0;
    for (uint32_t part = 0; part < WORLD_PART_COUNT; part++)
        parts |= (uint32_t)(simulated.parts[part] != recorded->parts[part]) << part;
    note_state(v, simulated.chain == recorded->chain && parts == 0);
    if (v->found.parts == 0)
        v->found.parts = parts;
}

static const char *wrong_part_of_view(const replay_verifier *v, const mrec_cursor *cursor)
{
    uint32_t absent = cursor->reader->head.version == 1 ? MREC_VIEW_NOT_IN_VERSION_1 : 0;
    uint32_t parts =
        mrec_view_differences(mrec_cursor_view(cursor), &v->capture.view, MREC_VIEW_ALL & ~absent);
    if (parts & MREC_VIEW_GAMES)
        return "the game and its standings";
    if (parts & (MREC_VIEW_SETUP | MREC_VIEW_LAYOUT | MREC_VIEW_EVENING))
        return "the level and its settings";
    if (parts & MREC_VIEW_ROSTER)
        return "who is in the room";
    if (parts & MREC_VIEW_DICE)
        return "where the dice are";
    return parts ? "where the players are" : NULL;
}

static bool events_equal(room_event a, room_event b)
{
    uint8_t a_bytes[EVENT_BYTES_MAX], b_bytes[EVENT_BYTES_MAX];
    wire a_wire = wire_writer(a_bytes, sizeof a_bytes),
         b_wire = wire_writer(b_bytes, sizeof b_bytes);
    return room_event_serialize(&a_wire, &a) && room_event_serialize(&b_wire, &b) &&
           mrec_span_equal((mrec_span){a_bytes, wire_size(&a_wire)},
                           (mrec_span){b_bytes, wire_size(&b_wire)});
}

/* The next event that both a world and a file should have; chat is the room's. NULL at the end. */
static const room_event *next_provable(world_events *rest)
{
    while (rest->count > 0) {
        const room_event *event = rest->items++;
        rest->count--;
        if (capture_keeps_event(event) && mrec_event_sort(event) != MREC_HAS_CHAT)
            return event;
    }
    return NULL;
}

static const char *wrong_event(const mrec_cursor *cursor, world_events simulated)
{
    world_events recorded = {cursor->events.items, (uint32_t)cursor->events.count};
    for (;;) {
        const room_event *a = next_provable(&recorded), *b = next_provable(&simulated);
        if (!a && !b)
            return NULL;
        if (a && b && events_equal(*a, *b))
            continue;
        bool result = (a && a->kind == EVENT_RESULT) || (b && b->kind == EVENT_RESULT);
        return result ? "the result of a throw" : "what happened";
    }
}

static bool read_record(replay_verifier *v, const mrec_cursor *cursor, proof_tick *tick)
{
    mrec_span proof = cursor->sections.proof;
    if (proof.size < PROOF_RECORDS_OFFSET)
        return false;
    if (cursor->step == 1)
        v->proof = (mrec_stream){
            wire_reader(proof.data + PROOF_RECORDS_OFFSET, proof.size - PROOF_RECORDS_OFFSET)};
    frame_track_tick(&v->proof, &v->frames, tick);
    if (cursor->step < cursor->chunk.tick_count)
        return wire_ok(&v->proof.bits);
    mrec_stream_end(&v->proof);
    return wire_finish(&v->proof.bits);
}

static bool read_frame(replay_verifier *v, const mrec_cursor *cursor, proof_tick *tick)
{
    if (!read_record(v, cursor, tick))
        return mrec_damaged(cursor->reader, cursor->chunk.offset, "the frames are malformed");
    for (uint32_t i = 0; i < tick->input.command_count; i++) {
        command *order = &v->frames.commands[i];
        if (order->kind != COMMAND_LEVEL ||
            level_hash_equal(&v->frames.levels[i], &(level_hash){0}))
            continue;
        order->level = find_level(v, cursor, &v->frames.levels[i]);
        if (!order->level)
            return false;
    }
    return true;
}

static bool follow_tick(replay_verifier *v, const mrec_cursor *cursor)
{
    proof_tick *tick = &v->tick;
    if (v->level_count > 1)
        release_unused_levels(v);
    if (!read_frame(v, cursor, tick))
        return false;
    v->events = world_step(v->world, &tick->input);
    v->chain = proof_chain(v->chain, world_hash(v->world));

    capture_tick(&v->capture, v->world, &tick->input);
    note_view(v, wrong_event(cursor, v->events));
    note_view(v, wrong_part_of_view(v, cursor));
    if (tick->has_check)
        compare_check(v, &tick->check);
    if (cursor->step == cursor->chunk.tick_count)
        note_state(v, (uint32_t)v->chain == load_u32(cursor->sections.proof.data));
    return true;
}

static mrec_span recorded_state(const mrec_cursor *cursor)
{
    mrec_span proof = cursor->sections.proof;
    return (mrec_span){proof.data + PROOF_STATE_OFFSET, proof.size - PROOF_STATE_OFFSET};
}

static world *load_state(replay_verifier *v, const mrec_cursor *cursor)
{
    loaded_level *level_used = find_level(v, cursor, &mrec_cursor_view(cursor)->setup.level);
    if (!level_used)
        return NULL;
    error_info error;
    mrec_span state = recorded_state(cursor);
    world *loaded = world_load(&v->config, level_used, state.data, state.size, &error);
    if (loaded && world_tick(loaded) == cursor->tick)
        return loaded;
    mrec_damaged(cursor->reader, cursor->chunk.offset,
                 loaded ? "a checkpoint's state is of another tick" : error.message);
    world_destroy(loaded);
    return NULL;
}

static bool start_from_checkpoint(replay_verifier *v, const mrec_cursor *cursor)
{
    world *loaded = load_state(v, cursor);
    if (!loaded)
        return false;
    world_destroy(v->world);
    v->world = loaded;
    release_unused_levels(v);
    v->agreed_tick = cursor->tick;
    v->capture.die_model = mrec_cursor_view(cursor)->setup.die_model;
    return true;
}

static bool compare_state(replay_verifier *v, const mrec_cursor *cursor)
{
    bytes_truncate(&v->state, 0);
    world_save(v->world, &v->state);
    if (mrec_span_equal(mrec_span_of(&v->state), recorded_state(cursor)))
        return true;
    note_state(v, false);
    world *recorded = load_state(v, cursor);
    if (!recorded)
        return false;
    if (world_describe_difference(recorded, v->world, &v->found.detail))
        error_format_prefix(&v->found.detail, "; at tick %u", cursor->tick);
    world_destroy(recorded);
    return true;
}

static bool follow_checkpoint(replay_verifier *v, const mrec_cursor *cursor)
{
    if (cursor->sections.proof.size < PROOF_STATE_OFFSET)
        return mrec_damaged(cursor->reader, cursor->chunk.offset, "a checkpoint has no state");
    bool fresh = !v->world || world_tick(v->world) != cursor->tick;
    if (fresh && disagrees(v))
        return true;
    if (!(fresh ? start_from_checkpoint(v, cursor) : compare_state(v, cursor)))
        return false;

    const uint8_t *proof = cursor->sections.proof.data;
    if (fresh || cursor->chunk.flags & MREC_RESTARTS)
        v->chain = load_u64(proof);
    note_state(v, v->chain == load_u64(proof) && world_hash(v->world) == load_u64(proof + 8));
    frame_track_reset(&v->frames, cursor->reader->head.version);
    capture_all(&v->capture, v->world);
    note_view(v, wrong_part_of_view(v, cursor));
    if (!fresh)
        note_view(v, wrong_event(cursor, (world_events){0}));
    return true;
}

static void describe(const replay_verifier *v, const mrec_reader *reader, error_info *text)
{
    const disagreement *found = &v->found;
    uint32_t from = found->in_state ? v->agreed_tick : found->tick - (found->tick > 0);
    char clock[MREC_CLOCK_BYTES];
    byte_buffer line = {0};
    bytes_printf(&line, "mismatch between ticks %u and %u (%s): ", from, found->tick,
                 mrec_clock(reader, found->tick, clock));
    if (found->in_state)
        bytes_printf(&line, "the simulation does not give the recorded state");
    else
        bytes_printf(&line, "the view track and the simulation disagree on %s", found->shown);
    const char *joint = "; it differs in: ";
    for (uint32_t part = 0; part < WORLD_PART_COUNT; part++) {
        if (found->parts >> part & 1) {
            bytes_printf(&line, "%s%s", joint, world_part_names[part]);
            joint = ", ";
        }
    }
    error_format(text, "%s%s", (const char *)line.data, found->detail.message);
    bytes_free(&line);
}

proof_outcome replay_verifier_follow(replay_verifier *v, const mrec_cursor *cursor,
                                     mrec_place place, error_info *mismatch)
{
    bool read = place == MREC_AT_END ||
                (place == MREC_AT_TICK ? follow_tick(v, cursor) : follow_checkpoint(v, cursor));
    if (!disagrees(v))
        return read ? PROOF_GOES_ON : PROOF_UNREADABLE;

    /* Once the hashes have agreed after a wrong view, no exact state has more to tell. */
    bool view_alone = !v->found.in_state && cursor->step == cursor->chunk.tick_count;
    if (read && place == MREC_AT_TICK && !view_alone)
        return PROOF_GOES_ON;
    describe(v, cursor->reader, mismatch);
    return PROOF_FAILED;
}
