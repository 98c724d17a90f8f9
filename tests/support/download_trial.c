#include "tests/support/download_trial.h"

#include "common/base/memory.h"
#include "tests/support/link_rig.h"
#include "tests/support/test.h"

enum { TICKS_MAX = 300 * TICK_HZ };

download_figures download_trial(uint64_t seed, fake_line line, size_t level_bytes)
{
    link_rig *rig = link_rig_create(seed, 4);
    rig->level_server = level_server_create(&(level_server_config){rig->link, .synchronous = true});
    link_rig_serve(rig, link_rig_loaded_level(0, level_bytes));
    level_cache *cache = level_cache_create(&(level_cache_config){0});
    rig_client *client = link_rig_join(rig, line);
    downloader *files = link_rig_attach(client, cache)->downloader;
    downloader_want_level(files, &rig->served->hash, &(level_hash){0});

    download_figures figures = {0};
    uint64_t tick = 0;
    uint64_t trip_ticks = (line.delay_ms * MILLISECOND_NS + RIG_TICK_NS - 1) / RIG_TICK_NS;
    rig->snapshot_bytes = TRIAL_SNAPSHOT_BYTES;
    uint32_t arrived = 0, arrivals = 0;
    for (; !downloader_level(files); tick++) {
        check(tick < TICKS_MAX, "the download is stuck");
        link_rig_run(rig, 1);
        if (client->seen.messages[CHANNEL_STATE] == arrived)
            continue;
        arrived = client->seen.messages[CHANNEL_STATE];
        uint64_t age = rig->ticks - client->seen.last_number[CHANNEL_STATE];
        double late = (double)(age - MIN(age, trip_ticks));
        arrivals++;
        figures.late_ticks += late;
        figures.late_ticks_most = MAX(figures.late_ticks_most, late);
    }
    figures.overhead = (double)link_traffic(rig->link).bytes_sent / (double)level_bytes;
    rig->snapshot_bytes = 0;
    link_rig_run(rig, TICK_HZ);
    figures.bytes_per_s = (double)level_bytes * TICK_HZ / (double)tick;
    figures.late_ticks /= MAX(arrivals, 1);
    figures.snapshot_loss = 1 - client->seen.messages[CHANNEL_STATE] / (double)tick;
    link_rig_destroy(rig);
    level_cache_destroy(cache);
    return figures;
}
