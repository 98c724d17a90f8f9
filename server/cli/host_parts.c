#include "server/cli/host_parts.h"

#include "common/platform/clock.h"
#include "common/platform/log.h"
#include "proto/transport/socket/address_text.h"
#include "server/courtyard/courtyard.h"
#include "server/recording/record_folder.h"

#include <sodium.h>

/* Leaves parts->start zero when there is nothing to resume. */
static bool resume_evening(host_parts *parts, const host_options *options, error_info *error)
{
    const room_settings *settings = &options->settings;
    parts->marker = room_marker_create(parts->folder.path, settings->port);
    if (options->resume_path)
        return room_marker_resume_file(parts->marker, options->resume_path, &parts->start, error);
    if (settings->auto_resume && settings->record)
        parts->follows_dead_room = room_marker_resume(parts->marker, &parts->start);
    else if (settings->auto_resume)
        log_warning("a room that records nothing cannot be resumed, so this one starts afresh");
    return true;
}

static bool open_ports(host_parts *parts, const room_settings *settings, error_info *error)
{
    const world_config *rules =
        parts->start.world ? world_settings(parts->start.world) : &settings->world;
    parts->peers_max = room_connections_needed(rules->players_max, settings->spectators_max);
    room_network_config config = {.bind = settings->bind,
                                  .public_address = settings->public_address,
                                  .public_url = settings->public_url,
                                  .trusted_proxies = settings->trusted_proxy,
                                  .port = (uint16_t)settings->port,
                                  .web_port = (uint16_t)settings->web_port,
                                  .has_web_port = settings->has_web_port,
                                  .no_web = settings->no_web,
                                  .open_port = settings->open_port,
                                  .key = parts->folder.keys.public_key,
                                  .peers_max = parts->peers_max};
    parts->network = room_network_open(&config, error);
    if (!parts->network || !settings->has_http)
        return parts->network != NULL;
    net_address local = address_ipv4(IPV4_LOOPBACK, (uint16_t)settings->http_port);
    if (settings->http_bind[0] && !address_resolve(settings->http_bind, local.port, &local, error))
        return error_prefix(error, "--http-bind");
    parts->monitor = monitor_start(local, &parts->board, error);
    return parts->monitor != NULL;
}

/* The flag, then the last upload, then the config file. */
static loaded_level *load_level(host_parts *parts, const host_options *options, error_info *error)
{
    room_settings uploaded = settings_default();
    parts->level_was_uploaded =
        !options->level_from_flag && level_server_saved_level(parts->folder.path, uploaded.level);
    if (!parts->level_was_uploaded)
        return settings_load_level(&options->settings, true, error);
    loaded_level *kept = settings_load_level(&uploaded, true, error);
    if (!kept)
        error_format_prefix(error, "the last level uploaded (delete it, or give --level)");
    return kept;
}

static bool create_world(host_parts *parts, const host_options *options, error_info *error)
{
    resumed_room *start = &parts->start;
    start->level = load_level(parts, options, error);
    if (!start->level || !settings_load_die_model(&options->settings, &start->die_model, error))
        return false;
    start->results = results_create(0);
    start->world = world_create(&options->settings.world, start->level);
    return true;
}

static bool open_recording(host_parts *parts, const host_options *options, error_info *error)
{
    resumed_room *start = &parts->start;
    if (load_u64(start->origin.evening) == 0)
        randombytes_buf(start->origin.evening, MREC_EVENING_BYTES);
    if (!options->settings.record)
        return true;
    recorder_config config = {.path = options->record_path,
                              .folder = parts->folder.recordings,
                              .die_model = start->die_model,
                              .origin = start->origin,
                              .earlier = start->origin.kind == MREC_RESUMED ? start->results : NULL,
                              .digest = &parts->digest};
    /* A service restarts with the same flags, and must not fail on its own earlier file. */
    char unused[PATH_BYTES];
    if (config.path && options->settings.auto_resume) {
        record_file_next_name(unused, config.path);
        config.path = unused;
    }
    parts->recorder = recorder_open(&config, start->world, error);
    return parts->recorder != NULL;
}

static bool open_room(host_parts *parts, const host_options *options, error_info *error)
{
    const room_settings *settings = &options->settings;
    parts->link =
        link_create(&(link_config){.transport = room_network_transport(parts->network),
                                   .peers_max = parts->peers_max,
                                   .keys = parts->folder.keys,
                                   .listens = true,
                                   .peers_per_address = settings->connections_per_address});
    parts->level_server = level_server_create(
        &(level_server_config){.link = parts->link,
                               .data_folder = parts->folder.path,
                               .upload_bytes_max = (size_t)settings->upload_limit_mb << 20});
    /* Seat codes derive from the secret, so it must be the same after a resume. */
    char evening[2 * MREC_EVENING_BYTES + 1];
    uint8_t secret[crypto_generichash_BYTES];
    bytes_to_hex(evening, parts->start.origin.evening, MREC_EVENING_BYTES);
    crypto_generichash(secret, sizeof secret, (const uint8_t *)evening, strlen(evening),
                       parts->folder.keys.secret, sizeof parts->folder.keys.secret);
    room_config config = {.world = parts->start.world,
                          .die_model = parts->start.die_model,
                          .link = parts->link,
                          .level_server = parts->level_server,
                          .recorder = parts->recorder,
                          .results = parts->start.results,
                          .throws = settings_throw_source(settings),
                          .predictable = settings->has_seed,
                          .name =
                              settings->world.evening.name[0] ? settings->world.evening.name : NULL,
                          .password = settings->password,
                          .admin_token = parts->folder.admin_token,
                          .secret = secret,
                          .data_dir = parts->folder.path,
                          .room_id = evening,
                          .resumed = options->resume_path || parts->follows_dead_room,
                          .builtin_level = courtyard_load,
                          .clock_ns = clock_now_ns,
                          .spectators_max = settings->spectators_max,
                          .away_s = settings->away_s};
    parts->room = room_create(&config, error);
    if (!parts->room)
        return false;
    /* The room holds the level now, and frees it when an upload replaces it. */
    loaded_level_release(parts->start.level);
    parts->start.level = NULL;
    return true;
}

bool host_parts_open(host_parts *parts, const host_options *options, error_info *error)
{
    const room_settings *settings = &options->settings;
    metrics_board_init(&parts->board);
    /* Ports come before the level, so that one in use is found at once; and the recording comes
     * late, so that a mistake leaves no file. */
    if (!data_folder_open(&parts->folder, settings->data_dir, settings->admin_token, error) ||
        !resume_evening(parts, options, error) || !open_ports(parts, settings, error) ||
        (!parts->start.world && !create_world(parts, options, error)))
        return false;
    if (options->agones) {
        agones_config config = {.key = parts->folder.keys.public_key,
                                .has_page = room_network_links(parts->network)->has_page,
                                .unused_s = options->agones_wait_s,
                                .board = &parts->board};
        parts->agones = agones_start(&config, error);
        if (!parts->agones)
            return false;
    }
    if (!open_recording(parts, options, error) || !open_room(parts, options, error) ||
        !data_folder_keep_token(&parts->folder, error))
        return false;
    room_marker_place(parts->marker, parts->recorder ? recorder_path(parts->recorder) : NULL,
                      &parts->start.origin);
    return true;
}

bool host_parts_end_recording(host_parts *parts, error_info *error)
{
    recorder *ending = parts->recorder;
    parts->recorder = NULL;
    return recorder_close(ending, parts->start.world, error);
}

void host_parts_close(host_parts *parts)
{
    error_info ignored; /* a recording is still open only if the room never was */
    host_parts_end_recording(parts, &ignored);
    room_marker_close(parts->marker);
    agones_stop(parts->agones);
    room_destroy(parts->room);
    resumed_room_free(&parts->start);
    level_server_destroy(parts->level_server);
    link_destroy(parts->link);
    monitor_stop(parts->monitor);
    room_network_close(parts->network);
    metrics_board_destroy(&parts->board);
    data_folder_close(&parts->folder);
}
