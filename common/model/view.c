#include "common/model/view.h"

/* A bowl may sit on a tall stand or in a pit, but the next storey is out of reach. */
#define REACH_UP_M 2.5f
#define REACH_DOWN_M 1.5f

bool view_at_bowl(const bowl_site *bowl, float reach_m, v3 feet)
{
    v3 to_rim = v3_sub(bowl->origin, feet);
    return bowl->kind != BOWL_NONE &&
           to_rim.x * to_rim.x + to_rim.z * to_rim.z <= reach_m * reach_m &&
           to_rim.y <= REACH_UP_M + bowl->depth_m && to_rim.y >= -REACH_DOWN_M;
}
