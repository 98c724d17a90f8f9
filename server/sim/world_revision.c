#include "server/sim/world.h"

uint32_t world_revision(void)
{
    return 1;
}
