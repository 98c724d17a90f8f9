#include "client/ctl/commands.h"
#include "client/storage/disk/disk_storage.h"
#include "client/storage/known_rooms.h"
#include "common/base/json.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "common/platform/options.h"
#include "proto/secure/link.h"
#include "proto/transport/discovery/discovery.h"

enum { ASK_MS = 250 };

static void print_room(const room_listing *room, bool json)
{
    char text[INVITE_TEXT_BYTES];
    invite named = listing_invite(room);
    invite_format(text, &named);
    if (!json) {
        printf("%s: %u of %u players%s%s%s\n  %s\n", room->name[0] ? room->name : "Moonroom",
               room->players, room->players_max, room->password ? ", needs a password" : "",
               room->locked ? ", locked" : "",
               room->protocol <= PROTOCOL_VERSION ? "" : ", another version of Moonroom", text);
        return;
    }
    cJSON *line = cJSON_CreateObject();
    cJSON_AddStringToObject(line, "name", room->name);
    cJSON_AddStringToObject(line, "invite", text);
    cJSON_AddStringToObject(line, "host", named.host);
    cJSON_AddNumberToObject(line, "port", named.port);
    cJSON_AddNumberToObject(line, "players", room->players);
    cJSON_AddNumberToObject(line, "max_players", room->players_max);
    cJSON_AddBoolToObject(line, "password", room->password);
    cJSON_AddBoolToObject(line, "locked", room->locked);
    cJSON_AddNumberToObject(line, "protocol", room->protocol);
    json_print_line(stdout, line);
}

int discover_command(int argc, char **argv)
{
    double seconds = 1;
    bool json = false;
    const option options[] = {
        {"--seconds", "S", "how long to listen (default: 1)", .number = &seconds, .min = 0.25,
         .max = 60},
        {"--json", NULL, "print a JSON line for each room", .flag = &json},
        {0},
    };
    const command_line line = {
        "moonroom-ctl discover", NULL,
        "Lists the rooms on the local network, by broadcasting a question to UDP port 7814.",
        "moonroom-ctl discover", options};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;

    error_info error;
    discovery_search *search = discovery_search_create(&error);
    if (!search)
        return error_report(&error);
    uint32_t count = 0;
    const room_listing *rooms = NULL;
    for (uint32_t waited_ms = 0; waited_ms < seconds * 1000; waited_ms += ASK_MS) {
        discovery_search_ask(search);
        clock_sleep_ms(ASK_MS);
        rooms = discovery_search_rooms(search, &count);
    }
    for (uint32_t i = 0; i < count; i++)
        print_room(&rooms[i], json);
    if (count == 0)
        log_info("no room answered; a firewall may be blocking UDP port %d", DISCOVERY_PORT);
    discovery_search_destroy(search);
    return EXIT_DONE;
}

int forget_command(int argc, char **argv)
{
    const command_line line = {
        "moonroom-ctl forget",
        "ADDRESS",
        "Forgets the key that is remembered for an address, so that the next one is accepted.",
        "moonroom-ctl forget 192.168.1.20:7815",
        .arguments_min = 1,
        .arguments_max = 1};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;

    error_info error;
    invite named;
    if (!invite_parse(parsed.arguments[0], &named, &error))
        return error_report(&error);
    storage *disk = disk_storage_open_user();
    bool forgotten = known_rooms_forget(disk, &named, &error);
    storage_destroy(disk);
    if (!forgotten)
        return error_report(&error);
    char place[INVITE_TEXT_BYTES];
    invite_format_place(place, &named);
    printf("forgot the key of %s\n", place);
    return EXIT_DONE;
}
