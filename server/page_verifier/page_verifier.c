#include "server/page_verifier/page_verifier.h"

#include "common/base/json.h"
#include "common/base/memory.h"
#include "server/recording/verifier/replay_summary.h"

#include <stdlib.h>

struct verification {
    mrec_reader *reader; /* NULL when the file is not a recording */
    error_info error;
    replay run;
};

verification *verification_start(uint8_t *bytes, size_t size)
{
    verification *check = memory_zeroed(1, sizeof *check);
    bytes[size] = 0;
    byte_buffer file = {bytes, size, size + 1};
    check->reader =
        mrec_open(memory_source_create("the recording", &file), MREC_THOROUGHLY, &check->error);
    if (check->reader)
        check->run = replay_start(check->reader, NULL);
    return check;
}

double verification_run(verification *check, uint32_t ticks)
{
    const mrec_reader *reader = check->reader;
    if (!reader)
        return 1;
    for (uint32_t i = 0; i < ticks; i++) {
        if (replay_next(&check->run) == MREC_AT_END)
            return 1;
    }
    double done = (double)check->run.tick - reader->first_tick;
    return MAX(0, MIN(done / (reader->last_tick - reader->first_tick + 1.0), 0.999));
}

char *verification_finish(verification *check)
{
    cJSON *summary;
    if (check->reader) {
        summary = replay_summary_json(&check->run);
        replay_free(&check->run);
        mrec_close(check->reader);
    } else {
        summary = cJSON_CreateObject();
        cJSON_AddStringToObject(summary, "error", check->error.message);
    }
    char *text = cJSON_PrintUnformatted(summary);
    cJSON_Delete(summary);
    free(check);
    return text;
}
