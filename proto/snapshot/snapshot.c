#include "proto/snapshot/snapshot.h"

#include "common/base/memory.h"

static void echo_serialize(wire *w, snapshot_echo *echo)
{
    wire_bool(w, &echo->present);
    if (!echo->present)
        return;
    wire_u16(w, &echo->sent_ms, 0, UINT16_MAX);
    wire_varuint(w, &echo->age_ticks, 1);
    wire_u8(w, &echo->buffer_steps, 0, BUFFER_STEPS_MAX);
}

static void own_serialize(wire *w, snapshot_own *own)
{
    wire_bool(w, &own->present);
    if (!own->present)
        return;
    wire_varint(w, &own->inputs_ahead, 3);
    wire_uint(w, &own->word_count, 1, OWN_WORDS_MAX);
    if (!wire_ok(w))
        return;
    wire_bits(w, &own->changed, own->word_count);
    for (uint32_t word = 0; word < own->word_count; word++)
        if (own->changed >> word & 1)
            wire_bits(w, &own->words[word], 32);
}

static void dice_serialize(wire *w, snapshot_dice *dice)
{
    wire_bool(w, &dice->present);
    if (!dice->present)
        return;
    wire_bool(w, &dice->visible);
    wire_bool(w, &dice->moving);
    wire_u8(w, &dice->throws, 0, UINT8_MAX);
    wire_u8(w, &dice->changed, 0, (1 << DICE_COUNT) - 1);
    for (int die = 0; die < DICE_COUNT; die++)
        if (dice->changed >> die & 1)
            packed_die_serialize(w, &dice->dice[die]);
}

static void impact_serialize(wire *w, snapshot_impact *heard)
{
    wire_u8(w, &heard->age_ticks, 0, SNAPSHOT_PERIOD_TICKS_MAX - 1);
    wire_u8(w, &heard->impact.die, 0, DICE_COUNT - 1);
    wire_bool(w, &heard->impact.against_die);
    wire_u8(w, &heard->impact.strength, 0, UINT8_MAX);
}

void snapshot_common_serialize(wire *w, snapshot_head *head)
{
    wire_u16(w, &head->sequence, 0, UINT16_MAX);
    wire_bits(w, &head->tick, 32);
    wire_u8(w, &head->epoch, 0, UINT8_MAX);
    wire_u8(w, &head->period_ticks, 1, SNAPSHOT_PERIOD_TICKS_MAX);
    wire_u8(w, &head->baseline, 1, NO_BASELINE);
    echo_serialize(w, &head->echo);
    own_serialize(w, &head->own);
}

void snapshot_table_serialize(wire *w, snapshot_table *table)
{
    dice_serialize(w, &table->dice);
    wire_u8(w, &table->impact_count, 0, SNAPSHOT_IMPACTS_MAX);
    for (uint8_t i = 0; wire_ok(w) && i < table->impact_count; i++)
        impact_serialize(w, &table->impacts[i]);
}

void snapshot_head_serialize(wire *w, snapshot_head *head)
{
    snapshot_common_serialize(w, head);
    wire_u8(w, &head->table_count, 0, SNAPSHOT_TABLES_MAX);
    for (uint8_t i = 0; wire_ok(w) && i < head->table_count; i++) {
        wire_u8(w, &head->tables[i].table, 0, TABLES_MAX - 1);
        snapshot_table_serialize(w, &head->tables[i]);
    }
}

/* Moves *next past the group. */
static void players_serialize(wire *w, snapshot *packet, uint32_t *next, uint8_t baseline,
                              uint32_t step_order)
{
    for (uint32_t slots_passed = 0; wire_ok(w); ++*next) {
        snapshot_player *player = &packet->players[*next];
        bool more = *next < packet->player_count && player->baseline == baseline;
        uint32_t step = more ? player->slot + 1u - slots_passed : 0;
        wire_varuint(w, &step, step_order);
        if (step == 0 ||
            !wire_require(w, *next < SNAPSHOT_PLAYERS_MAX && step <= PLAYERS_MAX - slots_passed))
            return;
        slots_passed += step;
        if (wire_reading(w)) {
            *player = (snapshot_player){(uint16_t)(slots_passed - 1), baseline};
            packet->player_count++;
        }
        pose_delta_serialize(w, &player->delta, baseline != NO_BASELINE);
    }
}

bool snapshot_serialize(wire *w, snapshot *packet, snapshot_head_function *head)
{
    if (wire_reading(w)) {
        memset(&packet->head, 0, sizeof packet->head);
        packet->player_count = 0;
    }
    head(w, &packet->head);

    for (uint32_t next = 0, baseline = packet->head.baseline - 1u; wire_ok(w);) {
        uint32_t lag = next < packet->player_count ? packet->players[next].baseline - baseline : 0;
        uint32_t step_order = 1;
        snapshot_group_serialize(w, &lag, &step_order);
        if (lag == 0 || !wire_require(w, lag <= NO_BASELINE - baseline))
            break;
        baseline += lag;
        players_serialize(w, packet, &next, (uint8_t)baseline, step_order);
    }
    return wire_finish(w);
}
