/* Poses between a recording's samples. A second cursor runs a few ticks ahead to the next one. */
#pragma once

#include "proto/recording/cursor.h"

typedef struct pose_blender pose_blender;

pose_blender *pose_blender_create(mrec_reader *reader);
void pose_blender_destroy(pose_blender *blender); /* accepts NULL */

/* `position` is in ticks, from now->tick up to the next. */
void pose_blender_update(pose_blender *blender, const mrec_cursor *now, double position);
const view_snapshot *pose_blender_poses(const pose_blender *blender);
