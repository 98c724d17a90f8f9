/* A .mrec through everything that reads one: verification, results, resuming and playback. The
 * checksums are mended first, unless the last byte is odd, or no mutation would get past them. */
#include "client/playback/playback.h"
#include "common/base/memory.h"
#include "common/platform/file_source.h"
#include "common/platform/log.h"
#include "common/results/results_export.h"
#include "server/recording/resume.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/banquet_rig.h"
#include "tests/support/recording_rig.h"
#include "tests/support/room_rig.h"

#include <sys/mman.h>
#include <unistd.h>

enum { PLACES_MAX = 400 };

static void leave_as_it_is(mrec_chunk *chunk, byte_buffer *payload, void *context)
{
    (void)chunk, (void)payload, (void)context;
}

static void add_seed_file(const char *path)
{
    byte_buffer file = rig_read(path);
    fuzz_add_seed(file.data, file.size);
    bytes_free(&file);
}

/* A copy that is not compressed, so that mutations reach what is inside. Deletes the file. */
static void add_plain_seed(const char *path)
{
    rig_forge(path, path, leave_as_it_is, NULL);
    add_seed_file(path);
    unlink(path);
}

/* Two tables, witnessed throws, changed settings, and results carried from before. */
static void record_banquet(const char *path)
{
    world_config config = world_config_default();
    config.evening.tables = 2;
    loaded_level *floor = flat_level(24, 0);
    banquet *b = memory_zeroed(1, sizeof *b);
    *b = (banquet){world_create(&config, floor), floor, .witnessed = true,
                   .results = results_create(0)};
    for (uint32_t slot = 0; slot < 4; slot++) {
        banquet_do(b, (command){COMMAND_JOIN, slot, .join.player = banquet_person(slot)});
        banquet_do(b, (command){COMMAND_SEAT, slot, slot % 2});
    }
    banquet_do(b, (command){COMMAND_GAME_START, SLOT_NONE, TABLE_ALL});
    banquet_until(b, EVENT_RESULT, true);
    b->recording = rig_open_recorder(
        &(recorder_config){path, .origin.kind = MREC_RESUMED, .earlier = b->results}, b->world);
    config.evening.sky = SKY_DAY;
    banquet_do(b, (command){COMMAND_CONFIGURE, SLOT_NONE, .settings = &config.evening});
    banquet_do(b, (command){COMMAND_CHEER, 1, 1});
    banquet_until(b, EVENT_THROWN, true);
    banquet_play(b, 10);
    rig_close_recorder(b->recording, b->world);
    results_destroy(b->results);
    banquet_close(b);
}

static void copy_start_of_version_1(const char *path)
{
    rig_parts whole = rig_take_apart(SOURCE_DIR "/tests/fixtures/revision-1.mrec"), start = {0};
    rig_parts_add(&start, whole.items, 5);
    rig_put_together(&start, path);
    rig_parts_free(&whole);
}

static void fuzz_make_seeds(void)
{
    char recorded[PATH_BYTES], forged[PATH_BYTES];
    path_join(recorded, getenv("MOONROOM_FUZZ_SEEDS"), "recorded");
    path_join(forged, getenv("MOONROOM_FUZZ_SEEDS"), "forged");
    for (uint32_t ticks = 20; ticks <= 80; ticks += 60) {
        evening_plan plan = {.players = 2,
                             .seated = 1,
                             .gait = GAIT_BOT,
                             .level_change_tick = 60,
                             .chat_every_ticks = 19};
        evening_record(&plan, ticks, recorded);
        add_seed_file(recorded);
        rig_forge(recorded, forged, rig_forge_revision, NULL);
        add_seed_file(forged);
        add_plain_seed(recorded);
    }
    record_banquet(recorded);
    add_plain_seed(recorded);
    copy_start_of_version_1(recorded);
    add_plain_seed(recorded);
    unlink(forged);
}

static void mend_checksums(uint8_t *file, size_t size)
{
    mrec_chunk chunk = {.offset = MREC_SIGNATURE_BYTES};
    for (; chunk.offset + MREC_HEADER_BYTES <= size; chunk.offset = mrec_chunk_end(&chunk)) {
        uint8_t *header = file + chunk.offset;
        mrec_header_read(header, &chunk);
        if (mrec_chunk_end(&chunk) <= size)
            chunk.checksum =
                mrec_checksum((mrec_span){header + MREC_HEADER_BYTES, chunk.size}, (mrec_span){0});
        mrec_header_write(&chunk, header);
    }
}

/* True when it read to the end. */
static bool verify_and_export(const char *path)
{
    error_info error;
    mrec_reader *reader = mrec_open(file_source_open(path, &error), MREC_THOROUGHLY, &error);
    if (!reader)
        return false;
    replay r = replay_start(reader, NULL);
    for (int i = 0; i < PLACES_MAX && replay_next(&r) != MREC_AT_END; i++)
        continue;
    byte_buffer text = {0};
    results_write_json(r.results, NULL, &text);
    results_write_csv(r.results, &text);
    prize_list_write_csv(r.results, &(prize_csv_options){0}, &text);
    bytes_free(&text);
    cJSON_Delete(replay_summary_json(&r));
    bool ended = r.ended;
    replay_free(&r);
    mrec_close(reader);
    return ended;
}

static void play(const char *path)
{
    error_info error;
    playback *p = playback_open(file_source_open(path, &error), &error);
    if (!p)
        return;
    for (int i = 0; i < 4; i++)
        playback_update(p, 0.21);
    playback_seek(p, playback_duration_s(p));
    playback_step(p, -1);
    playback_seek(p, playback_duration_s(p) / 2);
    playback_step(p, -1);
    playback_step(p, 2);
    playback_results(p);
    playback_watch_table(p, 1);
    room_picture picture = playback_picture(p);
    if (!picture.level || !picture.tables || picture.poses->slot_count > PLAYERS_MAX)
        abort();
    playback_close(p);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size == 0)
        return 0;
    log_configure(LOG_ERROR, LOG_PLAIN);
    uint8_t *bytes = memory_copy(data, size);
    if (data[size - 1] % 2 == 0)
        mend_checksums(bytes, size);
    int file = memfd_create("recording", 0);
    if (write(file, bytes, size) != (ssize_t)size)
        abort();
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);

    resumed_room resumed;
    error_info error;
    bool brief = verify_and_export(path);
    for (resume_mode mode = RESUME_EXACTLY; brief && mode <= RESUME_GAMES_ONLY; mode++)
        if (resume_room(path, mode, &resumed, &error))
            resumed_room_free(&resumed);
    play(path);
    close(file);
    free(bytes);
    return 0;
}
