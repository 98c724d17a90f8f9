#include "client/session/live/dice_track.h"

#include "common/base/memory.h"

static uint32_t place_back(const dice_track *t, uint32_t back)
{
    return (t->total - 1 - back) % DICE_TRACK_SAMPLES;
}

void dice_track_add(dice_track *t, uint32_t tick, const snapshot_dice *update, float die_size_m)
{
    dice_poses poses = t->samples[place_back(t, 0)];
    if (update->present) {
        poses.visible = update->visible;
        poses.moving = update->moving;
        poses.throws = update->throws;
        for (int die = 0; die < DICE_COUNT; die++)
            if (update->changed >> die & 1)
                poses.dice[die] = die_unpack(&update->dice[die], die_size_m);
    }
    t->total++;
    t->ticks[place_back(t, 0)] = tick;
    t->samples[place_back(t, 0)] = poses;
}

dice_poses dice_track_at(const dice_track *t, double tick)
{
    uint32_t back = 0;
    while (back + 1 < MIN(t->total, DICE_TRACK_SAMPLES) && t->ticks[place_back(t, back)] > tick)
        back++;
    uint32_t from = place_back(t, back), to = place_back(t, back - 1);
    dice_poses poses = t->samples[from];
    const dice_poses *next = &t->samples[to];
    if (back == 0 || t->ticks[from] > tick || !poses.visible || next->throws != poses.throws)
        return poses;

    float fraction = (float)((tick - t->ticks[from]) / (t->ticks[to] - t->ticks[from]));
    for (int die = 0; die < DICE_COUNT; die++) {
        die_pose *pose = &poses.dice[die];
        pose->position = v3_lerp(pose->position, next->dice[die].position, fraction);
        pose->rotation = quat_blend(pose->rotation, next->dice[die].rotation, fraction);
    }
    return poses;
}
