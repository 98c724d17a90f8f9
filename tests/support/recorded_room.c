#include "tests/support/recorded_room.h"

#include "common/base/memory.h"
#include "common/platform/clock.h"
#include "server/recording/resume.h"
#include "tests/support/recording_rig.h"
#include "tests/support/test.h"

#include <stdio.h>

static int64_t write_and_count(void *context, file_handle file, const void *bytes, size_t size)
{
    recorded_room *self = context;
    int64_t count = file_write_some(file, bytes, size);
    self->written_bytes += (size_t)MAX(count, 0);
    return count;
}

static int sync_when_let(void *context, file_handle file)
{
    (void)file;
    recorded_room *self = context;
    while (self->stuck && !self->failure)
        clock_sleep_ms(1);
    int failure = self->failure;
    if (!failure)
        self->synced_bytes = self->written_bytes;
    return failure;
}

static const char *current_path(recorded_room *self)
{
    char name[32];
    snprintf(name, sizeof name, "%u.mrec", self->files);
    path_join(self->folder.path, self->folder.folder, name);
    return self->folder.path;
}

static void open_recorder(recorded_room *self, recorder_config config, const world *w)
{
    self->files++;
    self->written_bytes = self->synced_bytes = 0;
    config.path = current_path(self);
    config.disk = (recorder_disk){write_and_count, sync_when_let, self};
    self->recorder = self->rig->config.room.recorder = rig_open_recorder(&config, w);
    self->rig->config.room.results = self->ledger;
    self->stuck = true;
}

static void close_recorder(recorded_room *self)
{
    error_info ignored; /* a test may have made the disk fail */
    self->stuck = false;
    recorder_close(self->recorder, self->rig->world, &ignored);
    self->recorder = NULL;
    room_rig_kill_host(self->rig);
}

recorded_room *recorded_room_create(room_rig_config config)
{
    recorded_room *self = memory_zeroed(1, sizeof *self);
    scratch_open(&self->folder);
    config.room.data_dir = self->folder.folder;
    self->rig = room_rig_create(config);
    self->ledger = results_create(0);
    open_recorder(self, (recorder_config){0}, self->rig->world);
    room_rig_reopen(self->rig);
    return self;
}

void recorded_room_destroy(recorded_room *self)
{
    if (self->recorder)
        close_recorder(self);
    room_rig_destroy(self->rig);
    results_destroy(self->ledger);
    scratch_close(&self->folder);
    free(self);
}

static uint32_t last_result_tick(const results *ledger)
{
    uint32_t count, tick = 0;
    const results_throw *throws = results_throws(ledger, &count);
    if (count > 0 && !throws[count - 1].carried)
        tick = throws[count - 1].tick;
    const results_game *games = results_games(ledger, &count);
    for (uint32_t i = 0; i < count; i++)
        if (games[i].phase == GAME_OVER)
            tick = MAX(tick, games[i].changed_tick);
    return tick;
}

void recorded_room_sync(recorded_room *self)
{
    uint32_t tick = last_result_tick(self->ledger);
    self->stuck = false;
    for (uint32_t ms = 0; recorder_get_status(self->recorder).synced_tick < tick; ms++) {
        check(ms < 60000, "tick %u was never synced", tick);
        clock_sleep_ms(1);
    }
    self->stuck = true;
}

void recorded_room_cut_power(recorded_room *self)
{
    size_t kept = self->synced_bytes;
    close_recorder(self);
    byte_buffer file = rig_read(current_path(self));
    rig_write(current_path(self), file.data, kept);
    bytes_free(&file);
}

static resumed_room read_back(recorded_room *self)
{
    resumed_room found = {0};
    error_info error;
    check(resume_room(current_path(self), RESUME_EXACTLY, &found, &error), "%s", error.message);
    assert_true(found.exact);
    return found;
}

void recorded_room_resume(recorded_room *self)
{
    resumed_room found = read_back(self);
    results_destroy(self->ledger);
    self->ledger = found.results;
    open_recorder(self, (recorder_config){.origin = found.origin, .earlier = found.results},
                  found.world);
    self->rig->config.room.resumed = true;
    room_rig_resume_world(self->rig, found.world, found.level);
}

results *recorded_room_finish(recorded_room *self)
{
    close_recorder(self);
    resumed_room found = read_back(self);
    results *read = found.results;
    found.results = NULL;
    resumed_room_free(&found);
    return read;
}
