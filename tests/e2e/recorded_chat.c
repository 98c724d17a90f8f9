/* Prints the chat at the end of a recording, a line each, for tests to check. */
#include "client/playback/playback.h"
#include "common/platform/file_source.h"
#include "common/platform/log.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    if (argc != 2)
        return EXIT_USAGE;
    error_info error;
    playback *p = playback_open(file_source_open(argv[1], &error), &error);
    if (!p)
        return error_report(&error);
    playback_seek(p, playback_duration_s(p));
    uint32_t count;
    const room_event *lines = playback_chat(p, &count);
    for (uint32_t i = 0; i < count; i++)
        printf("%s: %s\n", lines[i].name, lines[i].text);
    playback_close(p);
    return EXIT_DONE;
}
