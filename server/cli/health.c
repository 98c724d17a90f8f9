#include "server/cli/commands.h"

#include "common/base/text.h"
#include "common/platform/log.h"
#include "common/platform/options.h"
#include "server/ops/http_client.h"
#include "server/ops/overload.h"

#include <stdio.h>

int health_command(int argc, char **argv)
{
    uint32_t port = 0;
    const command_line line = {
        .program = "moonroom-server health",
        .summary = "Exits 0 if the room that serves HTTP on this machine is ticking. It lets a\n"
                   "container check its health with no other program.",
        .examples = "moonroom-server health --http-port 9815",
        .options = (const option[]){
            {"--http-port", "N", "as given to host", .count = &port, .min = 1, .max = UINT16_MAX},
            {0}}};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;
    if (port == 0)
        return options_usage_error(line.program, "health needs --http-port");

    char url[64];
    snprintf(url, sizeof url, "http://127.0.0.1:%u/healthz", port);
    byte_buffer reply = {0};
    int status = http_request("GET", url, NULL, &reply);
    char answer[OVERLOAD_TEXT_BYTES];
    text_clean(answer, sizeof answer, reply.size ? (const char *)reply.data : "", reply.size);
    bytes_free(&reply);
    if (status == 200) {
        puts(answer);
        return EXIT_DONE;
    }
    log_error("%s: %s", url, status ? "the room is not ticking" : "nothing answers");
    return EXIT_FAILED;
}
