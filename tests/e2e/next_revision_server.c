/* `replay` and `host` as a later release would have them: with another simulation revision. This
 * definition keeps the linker from taking the library's. */
#include "server/cli/commands.h"
#include "server/sim/world.h"

uint32_t world_revision(void)
{
    return 1000000;
}

int main(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], "replay") == 0)
        return replay_command(argc - 1, argv + 1);
    if (argc > 1 && strcmp(argv[1], "host") == 0)
        return host_command(argc - 1, argv + 1);
    return EXIT_USAGE;
}
