/* A file that is cut short or damaged at any byte gives what is before that place. */
#include "client/playback/playback.h"
#include "common/platform/file_source.h"
#include "server/recording/resume.h"
#include "tests/support/recording_rig.h"
#include "tests/support/test.h"

enum { TICKS = 130, CHUNKS_MAX = 32 };

static const evening_plan plan = {
    .seed = 3, .players = 2, .seated = 1, .level_change_tick = 70, .chat_every_ticks = 60};

typedef struct {
    byte_buffer file;
    uint64_t hashes[TICKS + 1];
    uint32_t chunk_count;
    mrec_chunk chunks[CHUNKS_MAX];
} original;

/* What a reader can give when the byte at some place is the first bad one. */
typedef struct {
    uint64_t chunk_offset;
    bool started;
    uint32_t tick;
} sound_part;

static original record_original(const char *path)
{
    original made = {0};
    evening *e = evening_create(&plan);
    recorder *recording = rig_open_recorder(&(recorder_config){path}, evening_world(e));
    made.hashes[0] = world_hash(evening_world(e));
    for (uint32_t tick = 1; tick <= TICKS; tick++) {
        evening_step(e, recording);
        made.hashes[tick] = world_hash(evening_world(e));
    }
    rig_close_recorder(recording, evening_world(e));
    evening_destroy(e);

    made.file = rig_read(path);
    for (uint64_t offset = MREC_SIGNATURE_BYTES; offset < made.file.size;) {
        mrec_chunk *chunk = &made.chunks[made.chunk_count++];
        check(made.chunk_count < CHUNKS_MAX && mrec_header_read(made.file.data + offset, chunk),
              "a bad header");
        chunk->offset = offset;
        offset = mrec_chunk_end(chunk);
    }
    return made;
}

static sound_part part_before(const original *whole, size_t place)
{
    sound_part part = {.chunk_offset = MREC_SIGNATURE_BYTES};
    for (uint32_t i = 0; i < whole->chunk_count && mrec_chunk_end(&whole->chunks[i]) <= place;
         i++) {
        const mrec_chunk *chunk = &whole->chunks[i];
        part.chunk_offset = mrec_chunk_end(chunk);
        part.started |= chunk->kind == MREC_CHECKPOINT;
        if (chunk->kind == MREC_TICKS)
            part.tick = chunk->tick + chunk->tick_count;
    }
    return part;
}

/* Every byte of each header and of each payload's ends, and some between; or, when
 * MOONROOM_LONG_TESTS is set, every byte. */
static bool is_tried(const original *whole, size_t place)
{
    uint64_t start = part_before(whole, place).chunk_offset;
    return getenv("MOONROOM_LONG_TESTS") || place <= start + MREC_HEADER_BYTES ||
           place % 101 == 0 || place + 10 > whole->file.size ||
           part_before(whole, place + 1).chunk_offset != start;
}

static void expect_replay(const original *whole, size_t place, mrec_ending_kind kind)
{
    sound_part part = part_before(whole, place);
    rig_outcome outcome = rig_replay("bad.mrec");
    check(outcome.opened && outcome.verdict == REPLAY_AGREES, "%zu: %s", place,
          outcome.why.message);
    check(outcome.ending.kind == kind && outcome.ending.offset == part.chunk_offset,
          "byte %zu ends as %d at %zu", place, outcome.ending.kind, (size_t)outcome.ending.offset);
    check(outcome.started == part.started && outcome.tick == part.tick, "byte %zu gives tick %u",
          place, outcome.tick);
    assert_int_equal(outcome.hash, part.started ? whole->hashes[part.tick] : 0);
}

static void expect_playback(const original *whole, size_t place, const char *problem)
{
    sound_part part = part_before(whole, place);
    error_info error;
    playback *p = playback_open(file_source_open("bad.mrec", &error), &error);
    check((p != NULL) == part.started, "byte %zu: %s", place, p ? "it opened" : error.message);
    if (!p) {
        check_contains(error.message, problem);
        return;
    }
    for (int i = 0; i < TICKS; i++)
        playback_update(p, 0.1);
    check(playback_paused(p) && playback_problem(p), "byte %zu went unnoticed", place);
    check_contains(playback_problem(p), problem);
    check(playback_picture(p).poses->tick >= part.tick, "byte %zu plays to tick %u, not %u", place,
          playback_picture(p).poses->tick, part.tick);
    check_near(playback_time_s(p), playback_duration_s(p), 0);
    playback_close(p);
}

static void expect_resume(const original *whole, size_t place)
{
    sound_part part = part_before(whole, place);
    resumed_room room;
    error_info error;
    if (!resume_room("bad.mrec", RESUME_EXACTLY, &room, &error)) {
        check(!part.started, "byte %zu: %s", place, error.message);
        return;
    }
    check(room.exact && world_tick(room.world) >= part.tick, "byte %zu resumes too early", place);
    assert_int_equal(world_hash(room.world), whole->hashes[world_tick(room.world)]);
    resumed_room_free(&room);
}

TEST(cut_short_at_any_byte)
{
    original whole = record_original("cut.mrec");
    for (size_t size = 1; size < whole.file.size; size++) {
        if (!is_tried(&whole, size))
            continue;
        rig_write("bad.mrec", whole.file.data, size);
        expect_replay(&whole, size, MREC_CUT_SHORT);
        expect_playback(&whole, size, "cut short at byte");
        expect_resume(&whole, size);
    }
    bytes_free(&whole.file);
}

TEST(damaged_at_any_byte)
{
    original whole = record_original("damaged.mrec");
    for (size_t place = 0; place < whole.file.size; place++) {
        if (!is_tried(&whole, place))
            continue;
        whole.file.data[place] ^= 1 << place % 8;
        rig_write("bad.mrec", whole.file.data, whole.file.size);
        whole.file.data[place] ^= 1 << place % 8;
        if (place < MREC_SIGNATURE_BYTES) {
            rig_outcome outcome = rig_replay("bad.mrec");
            check_contains(outcome.why.message, "or damaged at byte");
            continue;
        }
        expect_replay(&whole, place, MREC_DAMAGED);
        expect_playback(&whole, place, "damaged at byte");
        expect_resume(&whole, place);
    }
    bytes_free(&whole.file);
}

TEST(a_missing_chunk_and_trailing_bytes_are_damage)
{
    original whole = record_original("spliced.mrec");
    const mrec_chunk *missing = &whole.chunks[3];
    assert_int_equal(missing->kind, MREC_TICKS);
    byte_buffer spliced = {0};
    bytes_append(&spliced, whole.file.data, missing->offset);
    bytes_append(&spliced, whole.file.data + mrec_chunk_end(missing),
                 whole.file.size - mrec_chunk_end(missing));
    rig_write("bad.mrec", spliced.data, spliced.size);
    rig_outcome outcome = rig_replay("bad.mrec");
    assert_int_equal(outcome.ending.kind, MREC_DAMAGED);
    assert_int_equal(outcome.tick, missing->tick);

    bytes_append(&whole.file, "more", 4);
    rig_write("bad.mrec", whole.file.data, whole.file.size);
    outcome = rig_replay("bad.mrec");
    assert_int_equal(outcome.ending.kind, MREC_DAMAGED);
    assert_int_equal(outcome.ending.offset, whole.file.size - 4);
    assert_int_equal(outcome.tick, TICKS);
    bytes_free(&spliced);
    bytes_free(&whole.file);
}

static void raise_format(mrec_chunk *chunk, byte_buffer *payload, void *context)
{
    (void)context;
    if (chunk->kind == MREC_HEAD)
        store_u32(payload->data, MREC_VERSION + 1);
}

TEST(a_later_format_asks_for_a_newer_release)
{
    evening_record(&plan, 10, "today.mrec");
    rig_forge("today.mrec", "tomorrow.mrec", raise_format, NULL);
    rig_outcome outcome = rig_replay("tomorrow.mrec");
    assert_false(outcome.opened);
    check_contains(outcome.why.message, "install a newer release");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cut_short_at_any_byte),
        cmocka_unit_test(damaged_at_any_byte),
        cmocka_unit_test(a_missing_chunk_and_trailing_bytes_are_damage),
        cmocka_unit_test(a_later_format_asks_for_a_newer_release),
    };
    return cmocka_run_group_tests(tests, rig_enter_scratch_folder, rig_leave_scratch_folder);
}
