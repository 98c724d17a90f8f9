#include "client/ctl/commands.h"
#include "common/platform/options.h"
#include "common/platform/system.h"

int main(int argc, char **argv)
{
    program_start();
    static const subcommand commands[] = {
        {"status", "show a room's players, level and game", status_command},
        {"upload", "replace the level of a running room", upload_command},
        {"kick", "send a player out of the room", request_command},
        {"ban", "send a player out, and keep them out", request_command},
        {"unban", "let a banned player in again", request_command},
        {"mute", "stop a player's chat", request_command},
        {"unmute", "let a player chat again", request_command},
        {"lock", "admit nobody new", request_command},
        {"unlock", "admit players again", request_command},
        {"say", "show a notice to everyone in the room", request_command},
        {"game", "start, pause, resume or stop the game", game_command},
        {"discover", "list the rooms on the local network", discover_command},
        {"forget", "forget the key that is remembered for an address", forget_command},
        {"bots", "fill a room with players that walk and play", bots_command},
        {0},
    };
    static const command_line line = {
        .program = "moonroom-ctl",
        .summary = "Looks into, administers and load-tests Moonroom rooms.\n\n"
                   "ADDRESS is an invite, or HOST[:PORT]. A room's password comes from\n"
                   "MOONROOM_PASSWORD and its administrator token from MOONROOM_ADMIN_TOKEN, or\n"
                   "both from the room's config file with --config.",
        .examples = "moonroom-ctl discover\n"
                    "moonroom-ctl status 192.168.1.20\n"
                    "moonroom-ctl upload 192.168.1.20 garden.glb --watch\n"
                    "moonroom-ctl kick 192.168.1.20 Mallory\n"
                    "moonroom-ctl bots localhost --count 5 --seconds 60 --play",
    };
    return options_dispatch(&line, commands, argc, argv);
}
