#include "client/ctl/bot.h"
#include "client/ctl/commands.h"
#include "client/ctl/secrets.h"
#include "client/dial/dial.h"
#include "client/storage/disk/disk_storage.h"
#include "common/base/json.h"
#include "common/base/memory.h"
#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "common/platform/options.h"
#include "common/platform/progress.h"
#include "common/platform/stop.h"
#include "common/platform/system.h"

#include <math.h>
#include <stdlib.h>

enum {
    SPARE_DESCRIPTORS = 64,
    DESCRIPTORS_PER_BOT = 3, /* over WebSocket */
    JOINS_PER_TICK = 4,
    /* Handshakes at once. A room limits them for each address but loopback. */
    JOINING_LOCAL_MAX = 48,
    JOINING_REMOTE_MAX = 8,
};

#define TICK_NS (SECOND_NS / 60)

typedef struct {
    const char *address, *config_path, *name;
    uint32_t count, transport;
    double seconds; /* 0: until interrupted */
    bool play, json;
} bots_flags;

typedef struct {
    bots_flags flags;
    room_secrets secrets;
    invite room; /* once the first bot is in, with the key that it found there */
    dial_mode mode;
    level_cache *levels;
    bot_shared shared;
    bot *bots;
    uint32_t started;
    uint32_t in_state[SESSION_FAILED + 1];
    uint64_t next_tick_ns;
} bot_group;

typedef struct {
    uint64_t at_ns, snapshots, bytes_received, bytes_sent, reconnections;
} traffic_totals;

/* The first bot goes by the address as given, and settles for the others whom to trust there and
 * which transport gets through. */
static void start_bot(bot_group *self, uint64_t now_ns)
{
    char name[NAME_BYTES], address[INVITE_TEXT_BYTES];
    snprintf(name, sizeof name, "%s%u", self->flags.name, self->started + 1);
    invite_format(address, &self->room);
    key_pair identity = key_pair_generate();
    random_state random = random_from_bytes(identity.public_key.bytes);
    session_config config = {
        .address = address,
        .role = ROLE_PLAYER,
        .name = name,
        .password = self->secrets.password,
        .look.figure = (uint8_t)random_below(&random, FIGURE_COUNT),
        .light = true,
        .identity = &identity,
        .transport = dialer_create(&self->room, self->mode),
        .storage = self->started == 0 ? disk_storage_open_user() : NULL,
        .takes_over = true,
        .levels = self->levels,
    };
    self->bots[self->started] =
        (bot){.session = session_create(&config, now_ns), .index = self->started, .random = random};
    self->started++;
}

static void tick(bot_group *self)
{
    uint64_t now_ns = clock_now_ns();
    if (now_ns < self->next_tick_ns)
        clock_sleep_ms((unsigned)((self->next_tick_ns - now_ns) / MILLISECOND_NS) + 1);
    self->next_tick_ns = MAX(self->next_tick_ns + TICK_NS, now_ns);

    memset(self->in_state, 0, sizeof self->in_state);
    for (bot *each = self->bots; each < self->bots + self->started; each++) {
        now_ns = clock_now_ns();
        session_update(each->session, now_ns);
        bot_step(each, &self->shared, now_ns);
        self->in_state[session_get_status(each->session)->state]++;
    }
}

static bool join_first(bot_group *self, error_info *error)
{
    start_bot(self, clock_now_ns());
    const session_status *status = session_get_status(self->bots[0].session);
    progress_bar bar = progress_start("downloading the level");
    while (status->state != SESSION_LIVE && status->state != SESSION_FAILED && !stop_requested()) {
        tick(self);
        progress_update(&bar, status->bytes_done, status->bytes_total);
    }
    progress_finish(&bar);
    if (status->state != SESSION_LIVE)
        return error_set(error, "%s", stop_requested() ? "interrupted" : status->error.message);
    self->room.has_key = true;
    self->room.key = status->room_key;
    self->mode = session_statistics(self->bots[0].session).websocket ? DIAL_WEBSOCKET : DIAL_ENET;
    return true;
}

/* Once one is turned away, the rest would be too. */
static void join_others(bot_group *self)
{
    bool local = strcmp(self->room.host, "localhost") == 0 || strcmp(self->room.host, "::1") == 0 ||
                 strncmp(self->room.host, "127.", 4) == 0;
    uint32_t joining_max = local ? JOINING_LOCAL_MAX : JOINING_REMOTE_MAX;
    progress_bar bar = progress_start("joining");
    for (bool settled = false; !settled && !stop_requested();) {
        uint32_t wanted = self->in_state[SESSION_FAILED] ? 0 : self->flags.count - self->started;
        uint32_t places = joining_max - self->in_state[SESSION_CONNECTING];
        for (uint32_t i = MIN(MIN(wanted, places), JOINS_PER_TICK); i > 0; i--)
            start_bot(self, clock_now_ns());
        tick(self);
        progress_update(&bar, self->in_state[SESSION_LIVE], self->flags.count);
        settled = wanted == 0 &&
                  self->in_state[SESSION_LIVE] + self->in_state[SESSION_FAILED] == self->started;
    }
    progress_finish(&bar);
}

static traffic_totals add_up(const bot_group *self)
{
    traffic_totals totals = {.at_ns = clock_now_ns()};
    for (uint32_t i = 0; i < self->started; i++) {
        session_stats stats = session_statistics(self->bots[i].session);
        totals.snapshots += stats.snapshots;
        totals.bytes_received += stats.bytes_received;
        totals.bytes_sent += stats.bytes_sent;
        totals.reconnections += stats.reconnections;
    }
    return totals;
}

static uint32_t count_connected(const bot_group *self)
{
    return self->in_state[SESSION_LIVE] + self->in_state[SESSION_DOWNLOADING] +
           self->in_state[SESSION_LOADING];
}

static void print_means(const bot_group *self, const traffic_totals *from, uint32_t clients)
{
    traffic_totals to = add_up(self);
    double seconds = (double)(to.at_ns - from->at_ns) / (double)SECOND_NS;
    double each = clients > 0 && seconds > 0 ? 1 / (seconds * clients) : 0;
    double snapshots = (double)(to.snapshots - from->snapshots) * each;
    double down_kbit = (double)(to.bytes_received - from->bytes_received) * each * 8 / 1000;
    double up_kbit = (double)(to.bytes_sent - from->bytes_sent) * each * 8 / 1000;
    if (!self->flags.json) {
        printf("%u of %u bots connected. Each got %.1f snapshots a second, in %.1f kbit/s down "
               "and %.1f kbit/s up.\n",
               count_connected(self), self->flags.count, snapshots, down_kbit, up_kbit);
        return;
    }
    cJSON *line = cJSON_CreateObject();
    cJSON_AddNumberToObject(line, "connected", count_connected(self));
    cJSON_AddNumberToObject(line, "snapshots_per_s", round(snapshots * 100) / 100);
    cJSON_AddNumberToObject(line, "down_kbit_s", round(down_kbit * 100) / 100);
    cJSON_AddNumberToObject(line, "up_kbit_s", round(up_kbit * 100) / 100);
    cJSON_AddStringToObject(line, "transport", self->mode == DIAL_WEBSOCKET ? "websocket" : "enet");
    cJSON_AddNumberToObject(line, "reconnections", (double)to.reconnections);
    cJSON_AddNumberToObject(line, "seconds", round(seconds * 100) / 100);
    json_print_line(stdout, line);
}

static bool all_stayed(const bot_group *self, error_info *error)
{
    uint32_t missing = self->flags.count - count_connected(self);
    const char *why = stop_requested() ? "interrupted" : "the room has stopped answering";
    for (uint32_t i = self->started; i-- > 0;) {
        const session_status *status = session_get_status(self->bots[i].session);
        if (status->state == SESSION_FAILED)
            why = status->error.message;
    }
    return missing == 0 || error_set(error, "%u of %u bots are not in the room: %s", missing,
                                     self->flags.count, why);
}

static bool run(bot_group *self, error_info *error)
{
    bool joined = join_first(self, error);
    if (joined)
        join_others(self);
    uint32_t clients = self->in_state[SESSION_LIVE];
    if (clients > 0)
        log_info("%u %s in the room", clients, clients == 1 ? "bot is" : "bots are");

    traffic_totals start = add_up(self);
    uint64_t end_ns = start.at_ns + (uint64_t)(self->flags.seconds * (double)SECOND_NS);
    while (joined && (self->flags.seconds == 0 || clock_now_ns() < end_ns) && !stop_requested() &&
           self->in_state[SESSION_FAILED] < self->started)
        tick(self);
    if (joined || self->flags.json)
        print_means(self, &start, clients);
    return joined && all_stayed(self, error);
}

int bots_command(int argc, char **argv)
{
    static const char *const transports[] = {"auto", "enet", "websocket", NULL};
    static const dial_mode modes[] = {DIAL_ANY, DIAL_ENET, DIAL_WEBSOCKET};
    bots_flags flags = {.count = 1, .name = "bot"};
    const option options[] = {
        {"--count", "N", "how many (default: 1)", .count = &flags.count, .min = 1,
         .max = PLAYERS_MAX},
        {"--seconds", "S", "how long they stay once all are in (default: until Ctrl+C)",
         .number = &flags.seconds, .min = 0.01, .max = 1e8},
        {"--play", NULL, "spread over the tables, start a game where none is on, and take turns",
         .flag = &flags.play},
        {"--transport", "enet|websocket", "how they connect (default: ENet, or else WebSocket)",
         .choice = &flags.transport, .choices = transports},
        {"--name", "NAME", "what comes before each one's number (default: bot)",
         .text = &flags.name},
        SECRETS_OPTION(flags.config_path),
        {"--json", NULL, "end with a JSON line", .flag = &flags.json},
        {0},
    };
    const command_line line = {
        "moonroom-ctl bots",
        "ADDRESS",
        "Joins a room as real clients, each with its own key and socket, that keep walking. Ends\n"
        "with the mean traffic of one, the network's headers included, and fails unless all "
        "stayed.",
        "moonroom-ctl bots localhost --count 4 --play\n"
        "moonroom-ctl bots localhost --count 1000 --seconds 30 --json",
        options,
        .arguments_min = 1,
        .arguments_max = 1};
    parsed_arguments parsed;
    if (!options_parse(&line, argc, argv, &parsed))
        return parsed.exit_status;
    flags.address = parsed.arguments[0];

    bot_group self = {.flags = flags,
                      .mode = modes[flags.transport],
                      .shared.players = flags.play ? flags.count : 0};
    uint32_t descriptors = flags.count * (self.mode == DIAL_WEBSOCKET ? DESCRIPTORS_PER_BOT : 1);
    error_info error;
    if (!invite_parse(flags.address, &self.room, &error) ||
        !secrets_load(flags.address, flags.config_path, NEEDS_NO_TOKEN, &self.secrets, &error) ||
        !system_allow_open_files(descriptors + SPARE_DESCRIPTORS, &error))
        return error_report(&error);
    stop_catch(STOP_REPEAT_KILLS);
    storage *disk = disk_storage_open_user();
    self.levels = level_cache_create(&(level_cache_config){disk, LEVEL_SIMULATED});
    self.bots = memory_zeroed(flags.count, sizeof *self.bots);
    bool stayed = run(&self, &error);

    for (uint32_t i = 0; i < self.started; i++)
        bot_free(&self.bots[i]);
    free(self.bots);
    bot_shared_free(&self.shared);
    level_cache_destroy(self.levels);
    storage_destroy(disk);
    return stayed ? EXIT_DONE : error_report(&error);
}
