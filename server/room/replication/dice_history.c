#include "server/room/replication/dice_history.h"

#include "common/base/memory.h"

void dice_history_add(dice_history *history, uint32_t tick, const dice_poses *dice,
                      float die_size_m)
{
    snapshot_dice *known = &history->dice;
    if (dice->visible != known->visible || dice->moving != known->moving ||
        dice->throws != known->throws)
        history->changed_tick = tick;
    known->visible = dice->visible;
    known->moving = dice->moving;
    known->throws = dice->throws;

    for (int die = 0; dice->visible && die < DICE_COUNT; die++) {
        packed_die packed = die_pack(&dice->dice[die], die_size_m);
        if (memcmp(&packed, &known->dice[die], sizeof packed) != 0)
            history->changed_tick = history->die_changed_tick[die] = tick;
        known->dice[die] = packed;
    }
}

void dice_history_add_impact(dice_history *history, uint32_t tick, dice_impact impact)
{
    history->impacts[history->impact_total++ % DICE_HISTORY_IMPACTS] = (past_impact){tick, impact};
    history->impact_tick = tick;
}

void dice_history_changes(const dice_history *history, uint32_t since_tick, snapshot_table *out)
{
    if (history->changed_tick <= since_tick)
        return;
    out->dice = history->dice;
    out->dice.present = true;
    for (int die = 0; die < DICE_COUNT; die++)
        out->dice.changed |= (uint8_t)((history->die_changed_tick[die] > since_tick) << die);
}

/* When there are more than fit, the loudest are kept. */
static void keep_impact(snapshot_table *out, snapshot_impact heard)
{
    if (out->impact_count < SNAPSHOT_IMPACTS_MAX) {
        out->impacts[out->impact_count++] = heard;
        return;
    }
    snapshot_impact *softest = out->impacts;
    for (int i = 1; i < SNAPSHOT_IMPACTS_MAX; i++)
        if (out->impacts[i].impact.strength < softest->impact.strength)
            softest = &out->impacts[i];
    if (heard.impact.strength > softest->impact.strength)
        *softest = heard;
}

void dice_history_impacts(const dice_history *history, uint32_t since_tick, uint32_t tick,
                          snapshot_table *out)
{
    for (uint32_t back = 1; back <= MIN(history->impact_total, DICE_HISTORY_IMPACTS); back++) {
        const past_impact *past =
            &history->impacts[(history->impact_total - back) % DICE_HISTORY_IMPACTS];
        uint32_t age_ticks = tick - past->tick;
        if (past->tick <= since_tick || age_ticks >= SNAPSHOT_PERIOD_TICKS_MAX)
            return;
        keep_impact(out, (snapshot_impact){(uint8_t)age_ticks, past->impact});
    }
}
