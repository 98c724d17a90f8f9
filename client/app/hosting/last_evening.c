#include "client/app/hosting/last_evening.h"

#include "client/app/files/window_memory.h"
#include "common/base/text.h"

#define MEMORY_NAME "last-evening.json"

last_evening last_evening_recall(void)
{
    byte_buffer text = {0};
    window_memory_read(MEMORY_NAME, &text);
    cJSON *kept = cJSON_Parse((const char *)text.data);
    const char *recording = cJSON_GetStringValue(cJSON_GetObjectItem(kept, "recording"));
    last_evening last = {0};
    file_info info;
    if (recording && file_stat(recording, &info) == 0) {
        text_copy(last.recording, sizeof last.recording, recording);
        last.ended_ns = info.modified_ns;
        last.cut_short = cJSON_IsTrue(cJSON_GetObjectItem(kept, "cut_short"));
    }
    cJSON_Delete(kept);
    bytes_free(&text);
    return last;
}

void last_evening_remember(const char *recording, bool cut_short)
{
    cJSON *kept = cJSON_CreateObject();
    cJSON_AddStringToObject(kept, "recording", recording);
    cJSON_AddBoolToObject(kept, "cut_short", cut_short);
    char *text = cJSON_PrintUnformatted(kept);
    window_memory_write(MEMORY_NAME, text);
    cJSON_free(text);
    cJSON_Delete(kept);
}
