#include "client/playback/playback_poses.h"

#include "common/base/memory.h"

#include <stdlib.h>

enum { DICE_KEPT = MREC_POSE_EVERY_TICKS + 1 };

struct pose_blender {
    mrec_cursor ahead;
    uint32_t followed_tick;                /* where `now` last was */
    mrec_dice dice[DICE_KEPT][TABLES_MAX]; /* by tick, for the last few that `ahead` passed */
    view_snapshot poses;
};

pose_blender *pose_blender_create(mrec_reader *reader)
{
    pose_blender *blender = memory_zeroed(1, sizeof *blender);
    blender->ahead = mrec_cursor_create(reader);
    return blender;
}

void pose_blender_destroy(pose_blender *blender)
{
    if (blender)
        mrec_cursor_free(&blender->ahead);
    free(blender);
}

/* False when no sample follows `tick` closely: at the end, at damage, or before a gap. */
static bool look_ahead(pose_blender *blender, uint32_t tick)
{
    mrec_cursor *ahead = &blender->ahead;
    const mrec_chunk *checkpoint = mrec_checkpoint_before(ahead->reader, tick);
    if (!ahead->has_view || tick < blender->followed_tick || checkpoint->tick > ahead->tick)
        mrec_cursor_seek(ahead, checkpoint);
    blender->followed_tick = tick;
    while (!ahead->has_view || ahead->poses_tick <= tick) {
        if (mrec_cursor_next(ahead) == MREC_AT_END)
            return false;
        const mrec_view *view = mrec_cursor_view(ahead);
        if (ahead->tick > tick)
            memcpy(blender->dice[ahead->tick % DICE_KEPT], view->dice,
                   view->layout.count * sizeof view->dice[0]);
    }
    return !ahead->ended && ahead->tick - tick <= MREC_POSE_EVERY_TICKS;
}

static void blend_player(player_pose *pose, player_pose next, float share, float span_s)
{
    if (!(pose->flags & next.flags & POSE_PRESENT) || pose->teleports != next.teleports)
        return;
    float turn = (float)(int16_t)(next.facing - pose->facing);
    pose->velocity = v3_scale(v3_sub(next.feet, pose->feet), 1 / span_s);
    pose->feet = v3_lerp(pose->feet, next.feet, share);
    pose->facing = (uint16_t)(pose->facing + round_to_int(turn * share));
}

static void blend_dice(dice_poses *dice, const mrec_dice *recorded_next, float share)
{
    dice_poses next = mrec_dice_poses(recorded_next);
    if (!dice->visible || !next.visible || dice->throws != next.throws)
        return;
    for (uint32_t i = 0; i < DICE_COUNT; i++) {
        die_pose *die = &dice->dice[i];
        die->position = v3_lerp(die->position, next.dice[i].position, share);
        die->rotation = quat_blend(die->rotation, next.dice[i].rotation, share);
    }
}

void pose_blender_update(pose_blender *blender, const mrec_cursor *now, double position)
{
    const mrec_view *view = mrec_cursor_view(now), *next = mrec_cursor_view(&blender->ahead);
    view_snapshot *poses = &blender->poses;
    poses->tick = now->tick;
    poses->epoch = view->setup.epoch;
    poses->slot_count = view->slot_count;
    poses->table_count = view->layout.count;
    for (uint32_t table = 0; table < poses->table_count; table++)
        poses->table_dice[table] = mrec_dice_poses(&view->dice[table]);
    for (uint32_t slot = 0; slot < view->slot_count; slot++)
        poses->players[slot] = mrec_view_player(view, slot);
    if (!look_ahead(blender, now->tick) || next->setup.epoch != view->setup.epoch)
        return;

    for (uint32_t table = 0; table < poses->table_count; table++)
        blend_dice(&poses->table_dice[table], &blender->dice[(now->tick + 1) % DICE_KEPT][table],
                   (float)(position - now->tick));
    float span = (float)(blender->ahead.poses_tick - now->poses_tick);
    float share = (float)(position - now->poses_tick) / span;
    for (uint32_t slot = 0; slot < MIN(view->slot_count, next->slot_count); slot++)
        if (player_key_equal(&view->roster[slot].player.key, &next->roster[slot].player.key))
            blend_player(&poses->players[slot], mrec_view_player(next, slot), share, span * TICK_S);
}

const view_snapshot *pose_blender_poses(const pose_blender *blender)
{
    return &blender->poses;
}
