#include "server/cli/host_parts.h"

#include "common/base/text.h"
#include "common/platform/log.h"
#include "proto/secure/key_file/key_file.h"
#include "proto/transport/socket/address_text.h"

#include <sodium.h>

static bool open_data_folder(host_parts *parts, const room_settings *settings, error_info *error)
{
    char key_path[PATH_BYTES];
    text_copy(parts->data_dir, PATH_BYTES, settings->data_dir);
    if (!(settings->data_dir[0] ? folder_make(parts->data_dir, error)
                                : path_user_folder(parts->data_dir, FOLDER_DATA, error)))
        return error_prefix(error, "the data folder (--data-dir)");
    if (!path_join(key_path, parts->data_dir, "room.key") ||
        !path_join(parts->token_path, parts->data_dir, "admin.token") ||
        !path_join(parts->recordings_dir, parts->data_dir, "recordings"))
        return error_set(error, "%s: the path is too long", parts->data_dir);
    return key_pair_load(key_path, &parts->keys, error);
}

/* A generated token is kept, so that administrators can come back after a restart. */
static bool choose_token(host_parts *parts, const room_settings *settings, error_info *error)
{
    text_copy(parts->admin_token, SECRET_BYTES, settings->admin_token);
    if (!parts->admin_token[0] && file_exists(parts->token_path)) {
        byte_buffer text = {0};
        if (!file_read(parts->token_path, SECRET_BYTES - 1, &text, error))
            return false;
        text_decode(&text);
        text_copy(parts->admin_token, SECRET_BYTES, text.data ? (char *)text.data : "");
        text_trim(parts->admin_token);
        bytes_free(&text);
        parts->token_is_kept = parts->admin_token[0];
    }
    if (!parts->admin_token[0]) {
        uint8_t random[16];
        randombytes_buf(random, sizeof random);
        bytes_to_hex(parts->admin_token, random, sizeof random);
        parts->token_is_new = true;
    }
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
                                  .key = parts->keys.public_key,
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
    const room_settings *settings = &options->settings;
    char uploaded[PATH_BYTES];
    parts->level_was_uploaded =
        !options->level_from_flag && level_server_saved_level(parts->data_dir, uploaded);
    if (!parts->level_was_uploaded)
        return settings_load_level(settings->level, &settings->fit, true, error);
    loaded_level *kept = settings_load_level(uploaded, &(level_fit){0}, true, error);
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
    start->world = world_create(&options->settings.world, start->level);
    return true;
}

static bool open_recording(host_parts *parts, const host_options *options, error_info *error)
{
    if (!options->settings.record)
        return true;
    recorder_config config = {.path = options->record_path,
                              .folder = parts->recordings_dir,
                              .die_model = parts->start.die_model,
                              .earlier_throws = parts->start.throws,
                              .earlier_throw_count = parts->start.throw_count};
    parts->recorder = recorder_open(&config, parts->start.world, error);
    return parts->recorder != NULL;
}

static bool open_room(host_parts *parts, const host_options *options, error_info *error)
{
    const room_settings *settings = &options->settings;
    parts->link =
        link_create(&(link_config){.transport = room_network_transport(parts->network),
                                   .peers_max = parts->peers_max,
                                   .keys = parts->keys,
                                   .listens = true,
                                   .peers_per_address = settings->connections_per_address});
    parts->level_server = level_server_create(
        &(level_server_config){.link = parts->link,
                               .data_folder = parts->data_dir,
                               .upload_bytes_max = (size_t)settings->upload_limit_mb << 20});
    room_config config = {.world = parts->start.world,
                          .die_model = parts->start.die_model,
                          .link = parts->link,
                          .level_server = parts->level_server,
                          .recorder = parts->recorder,
                          .throws = settings_throw_source(settings),
                          .predictable = settings->has_seed,
                          .name = settings->name[0] ? settings->name : NULL,
                          .password = settings->password,
                          .admin_token = parts->admin_token,
                          .data_dir = parts->data_dir,
                          .resumed = options->resume_path != NULL,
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
    if (!open_data_folder(parts, settings, error) || !choose_token(parts, settings, error) ||
        (options->resume_path && !replay_resume(options->resume_path, &parts->start, error)) ||
        !open_ports(parts, settings, error) ||
        (!options->resume_path && !create_world(parts, options, error)))
        return false;
    if (options->agones) {
        agones_config config = {.key = parts->keys.public_key,
                                .has_page = room_network_links(parts->network)->has_page,
                                .unused_s = options->agones_wait_s,
                                .board = &parts->board};
        parts->agones = agones_start(&config, error);
        if (!parts->agones)
            return false;
    }
    if (!open_recording(parts, options, error) || !open_room(parts, options, error))
        return false;

    return !parts->token_is_new || file_write(parts->token_path, parts->admin_token,
                                              strlen(parts->admin_token), FILE_PRIVATE, error);
}

bool host_parts_close(host_parts *parts, error_info *error)
{
    bool recorded = recorder_close(parts->recorder, parts->start.world, error);
    agones_stop(parts->agones);
    room_destroy(parts->room);
    resumed_room_free(&parts->start);
    level_server_destroy(parts->level_server);
    link_destroy(parts->link);
    monitor_stop(parts->monitor);
    room_network_close(parts->network);
    metrics_board_destroy(&parts->board);
    return recorded;
}
