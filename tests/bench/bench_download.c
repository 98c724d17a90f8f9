/* bench_download ROUND_TRIP_MS LOSS BYTES_PER_S QUEUE_MS LEVEL_BYTES: a level download on the fake
 * network. The loss is each way. It prints the means of several seeds, and the slowest. */
#include "common/base/memory.h"
#include "tests/support/download_trial.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEEDS = 5 };

int main(int argc, char **argv)
{
    if (argc != 6)
        return EXIT_USAGE;
    fake_line line = {.delay_ms = (uint32_t)strtoul(argv[1], NULL, 10) / 2,
                      .loss = strtof(argv[2], NULL),
                      .bytes_per_s = (uint32_t)strtoul(argv[3], NULL, 10),
                      .queue_ms = (uint32_t)strtoul(argv[4], NULL, 10)};
    download_figures mean = {0};
    double slowest = INFINITY;
    for (uint32_t seed = 1; seed <= SEEDS; seed++) {
        download_figures one = download_trial(seed, line, strtoul(argv[5], NULL, 10));
        slowest = MIN(slowest, one.bytes_per_s);
        mean.bytes_per_s += one.bytes_per_s / SEEDS;
        mean.late_ticks += one.late_ticks / SEEDS;
        mean.snapshot_loss += one.snapshot_loss / SEEDS;
        mean.overhead += one.overhead / SEEDS;
    }
    printf("{\"mb_s\":%.3f,\"slowest_mb_s\":%.3f,\"late_ms\":%.1f,\"snapshot_loss\":%.3f,"
           "\"overhead\":%.2f}\n",
           mean.bytes_per_s / 1e6, slowest / 1e6, mean.late_ticks * 1000 / 60, mean.snapshot_loss,
           mean.overhead);
    return EXIT_DONE;
}
