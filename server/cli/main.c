#include "common/platform/options.h"
#include "common/platform/system.h"
#include "server/cli/commands.h"
#include "server/cli/language.h"

int main(int argc, char **argv)
{
    program_start();
    language_choose(system_prefers_chinese() ? CLI_CHINESE : CLI_ENGLISH);
    const command_line line = {
        .program = "moonroom-server",
        .summary = "Hosts a 3D room in which friends walk about and play Bo Bing, and replays it.",
        .examples = "moonroom-server host\n"
                    "moonroom-server host --level house.glb --record evening.mrec\n"
                    "moonroom-server replay evening.mrec --results csv"};
    const subcommand commands[] = {
        {"host", "open a room", host_command},
        {"replay", "verify a recording, or export its results", replay_command},
        {"sim", "run a script of inputs through a level", sim_command},
        {"roll", "throw the dice many times", roll_command},
        {"fairness", "test witnessed throws for bias", fairness_command},
        {"score", "rank rolls of six dice", score_command},
        {"unclosed", "say whether an evening was cut short", unclosed_command},
        {"health", "ask a room on this machine whether it is ticking", health_command},
        {0}};
    return options_dispatch(&line, commands, argc, argv);
}
