#include "server/recording/verifier/frame_track.h"

#include "common/base/memory.h"

#include <stdlib.h>
#include <xxhash.h>

uint64_t proof_chain(uint64_t chain, uint64_t hash)
{
    return XXH3_64bits_withSeed(&hash, sizeof hash, chain);
}

proof_check proof_check_of(const world *w, uint64_t chain)
{
    proof_check check = {.chain = chain};
    uint64_t hashes[WORLD_PART_COUNT];
    world_part_hashes(w, hashes);
    for (uint32_t part = 0; part < WORLD_PART_COUNT; part++)
        check.parts[part] = (uint32_t)hashes[part];
    return check;
}

void frame_track_free(frame_track *track)
{
    free(track->payloads);
}

void frame_track_reset(frame_track *track, uint32_t version)
{
    track->version = version;
    track->input_count = 0;
    memset(track->inputs, 0, sizeof track->inputs);
    memset(track->trends, 0, sizeof track->trends);
}

/* Whatever the world is handed must be recorded, even a name that it has yet to clean. */
static void serialize_join(wire *w, command *order)
{
    player_identity *player = &order->join.player;
    uint32_t length = (uint32_t)strnlen(player->name, NAME_BYTES);
    wire_bytes(w, player->key.bytes, PLAYER_KEY_BYTES);
    wire_uint(w, &length, 0, NAME_BYTES);
    wire_bytes(w, player->name, length);
    wire_bool(w, &order->join.has_spawn);
    if (order->join.has_spawn)
        wire_bytes(w, &order->join.spawn, sizeof order->join.spawn);
}

static void serialize_command(wire *w, command *order, level_hash *level_named)
{
    wire_u8(w, &order->kind, 0, UINT8_MAX);
    wire_u16(w, &order->slot, 0, UINT16_MAX);
    if (order->kind == COMMAND_JOIN) {
        serialize_join(w, order);
    } else if (order->kind == COMMAND_THROW) {
        wire_u16(w, &order->throw.strength, 0, UINT16_MAX);
        wire_bytes(w, order->throw.seed, THROW_SEED_BYTES);
    } else if (order->kind == COMMAND_LEVEL) {
        wire_bytes(w, level_named->bytes, LEVEL_HASH_BYTES);
    }
}

static bool payload_serialize(wire *w, uint8_t kind, command_payload *payload)
{
    return kind == COMMAND_RELEASE ? throw_proof_serialize(w, &payload->proof)
                                   : evening_settings_serialize(w, &payload->settings);
}

/* One that has no coded form is recorded as absent, which the world takes in the same way. */
static bool copy_payload(const command *order, command_payload *payload)
{
    if (order->kind == COMMAND_RELEASE ? !order->proof : !order->settings)
        return false;
    if (order->kind == COMMAND_RELEASE)
        payload->proof = *order->proof;
    else
        payload->settings = *order->settings;
    uint8_t bytes[MAX((int)THROW_PROOF_BYTES_MAX, (int)EVENING_SETTINGS_BYTES_MAX)];
    wire trial = wire_writer(bytes, sizeof bytes);
    return payload_serialize(&trial, order->kind, payload);
}

static void serialize_payload(wire *w, command *order, command_payload *payload)
{
    memset(payload, 0, sizeof *payload);
    if (!mrec_flag(w, !wire_reading(w) && copy_payload(order, payload)))
        return;
    payload_serialize(w, order->kind, payload);
    if (order->kind == COMMAND_RELEASE)
        order->proof = &payload->proof;
    else
        order->settings = &payload->settings;
}

/* These follow each command's version 1 form. */
static void serialize_version_2_fields(wire *w, command *order, command_payload *payload)
{
    wire_u8(w, &order->table, 0, UINT8_MAX);
    switch (order->kind) {
    case COMMAND_JOIN:
        wire_bool(w, &order->join.guest);
        if (order->join.guest)
            wire_bytes(w, order->join.owner.bytes, PLAYER_KEY_BYTES);
        break;
    case COMMAND_LEVEL:
        wire_bool(w, &order->to_spawns);
        break;
    case COMMAND_ASK_THROW:
        wire_u16(w, &order->throw.strength, 0, UINT16_MAX);
        break;
    case COMMAND_LOOK:
        wire_bytes(w, &order->look, sizeof order->look);
        break;
    case COMMAND_CHEER:
        wire_u8(w, &order->cheer, 0, UINT8_MAX);
        break;
    case COMMAND_TAKE_OVER:
        wire_bytes(w, order->seat_key.bytes, PLAYER_KEY_BYTES);
        break;
    case COMMAND_RELEASE:
    case COMMAND_CONFIGURE:
        serialize_payload(w, order, payload);
        break;
    default:
        break;
    }
}

static void serialize_commands(wire *w, frame_track *track, frame *input)
{
    wire_varuint(w, &input->command_count, 0);
    if (!wire_require(w, input->command_count <= FRAME_COMMANDS_MAX))
        return;
    if (input->command_count > 0)
        track->payloads = memory_reserve(track->payloads, &track->payload_capacity,
                                         input->command_count, sizeof *track->payloads);
    for (uint32_t i = 0; i < input->command_count; i++) {
        command *order = &track->commands[i];
        if (wire_reading(w)) {
            memset(order, 0, sizeof *order);
        } else {
            *order = input->commands[i];
            if (order->kind == COMMAND_LEVEL)
                track->levels[i] = order->level ? order->level->hash : (level_hash){0};
        }
        serialize_command(w, order, &track->levels[i]);
        if (track->version > 1)
            serialize_version_2_fields(w, order, &track->payloads[i]);
    }
}

static uint16_t follow_angle(wire *w, mrec_trend *trend, uint16_t angle, uint16_t target)
{
    uint32_t value = angle;
    mrec_follow(w, trend, &value, target, 16);
    return (uint16_t)value;
}

/* With a mouse, the heading usually turns by just as much as the facing does. */
static void serialize_input(wire *w, character_input *input, input_trends *trends,
                            character_input target)
{
    uint16_t facing = follow_angle(w, &trends->facing, input->facing, target.facing);
    uint16_t carried = (uint16_t)(input->heading + facing - input->facing);
    input->facing = facing;

    if (mrec_flag(w, target.heading == carried)) {
        input->heading = carried;
        trends->heading.step = 0;
    } else if (mrec_flag(w, target.heading == input->heading)) {
        trends->heading.step = 0;
    } else {
        input->heading = follow_angle(w, &trends->heading, input->heading, target.heading);
    }

    if (mrec_flag(w, target.throttle != input->throttle || target.buttons != input->buttons)) {
        int32_t push = target.throttle - input->throttle;
        uint32_t buttons = target.buttons;
        wire_varint(w, &push, 1);
        wire_varuint(w, &buttons, 2);
        input->throttle = (uint8_t)(input->throttle + (uint32_t)push);
        input->buttons = (uint8_t)buttons;
    }
}

static void serialize_inputs(wire *w, frame_track *track, const frame *input)
{
    uint32_t count = input->input_count;
    if (mrec_flag(w, count != track->input_count)) {
        wire_uint(w, &count, 0, PLAYERS_MAX);
        if (wire_ok(w))
            track->input_count = count;
    }
    for (uint32_t slot = 0; slot < track->input_count && wire_ok(w); slot++) {
        character_input *held = &track->inputs[slot];
        input_trends *trends = &track->trends[slot];
        character_input target = input->inputs[slot];
        if (mrec_flag(w, memcmp(held, &target, sizeof target) != 0))
            serialize_input(w, held, trends, target);
        else
            trends->facing.step = trends->heading.step = 0;
    }
}

static bool inputs_differ(const frame_track *track, const frame *input)
{
    return input->input_count != track->input_count ||
           (input->input_count > 0 && memcmp(input->inputs, track->inputs,
                                             input->input_count * sizeof track->inputs[0]) != 0);
}

bool frame_track_tick(mrec_stream *stream, frame_track *track, proof_tick *tick)
{
    wire *w = &stream->bits;
    frame *input = &tick->input;
    if (wire_reading(w))
        *tick = (proof_tick){.input = {track->commands, 0, track->inputs, track->input_count}};
    input->input_count = MIN(input->input_count, PLAYERS_MAX);
    input->command_count = MIN(input->command_count, FRAME_COMMANDS_MAX);

    bool steered = !wire_reading(w) && inputs_differ(track, input);
    if (mrec_stream_tick(stream, steered || input->command_count > 0 || tick->has_check)) {
        serialize_commands(w, track, input);
        if (mrec_flag(w, steered))
            serialize_inputs(w, track, input);
        wire_bool(w, &tick->has_check);
        if (tick->has_check) {
            wire_u64(w, &tick->check.chain);
            wire_bytes(w, tick->check.parts, sizeof tick->check.parts);
        }
    }
    input->input_count = track->input_count;
    return wire_ok(w);
}
