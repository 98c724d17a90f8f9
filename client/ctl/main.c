#include "client/ctl/commands.h"
#include "common/platform/options.h"
#include "common/platform/system.h"

int main(int argc, char **argv)
{
    program_start();
    static const subcommand commands[] = {
        {"status", "show a room's players, level and tables", status_command},
        {"results", "print the evening's results or its prize list", results_command},
        {"watch", "print what happens in a room, as JSON lines", watch_command},
        {"recording", "download the recording so far", recording_command},
        {"settings", "show or change the room's name, tables, rules and prizes", settings_command},
        {"upload", "replace the level of a running room", upload_command},
        {"kick", "send a player out of the room", request_command},
        {"ban", "send a player out, and keep them out", request_command},
        {"unban", "let a banned player in again", request_command},
        {"mute", "stop a player's chat", request_command},
        {"unmute", "let a player chat again", request_command},
        {"lock", "admit nobody new", request_command},
        {"unlock", "admit players again", request_command},
        {"say", "show a notice to everyone in the room", request_command},
        {"game", "start, pause, resume or stop games, or call the final", game_command},
        {"move", "seat a player at a table", request_command},
        {"unseat", "take a player away from their table", request_command},
        {"stand-in", "name who goes to the final for a table", request_command},
        {"give-seat", "hand one player's seat and prizes to another", request_command},
        {"close", "end the room", request_command},
        {"discover", "list the rooms on the local network", discover_command},
        {"forget", "forget the key that is remembered for an address", forget_command},
        {"bots", "fill a room with players that walk and play", bots_command},
        {0},
    };
    static const command_line line = {
        .program = "moonroom-ctl",
        .summary = "Looks into, administers and load-tests Moonroom rooms.\n\n"
                   "ADDRESS is a room's link or invite, or HOST[:PORT]. Its password comes from\n"
                   "MOONROOM_PASSWORD and its administrator token from MOONROOM_ADMIN_TOKEN, or\n"
                   "both from the room's config file with --config.",
        .examples = "moonroom-ctl discover\n"
                    "moonroom-ctl status 192.168.1.20\n"
                    "moonroom-ctl upload 192.168.1.20 garden.glb --watch\n"
                    "moonroom-ctl results 192.168.1.20 csv > results.csv\n"
                    "moonroom-ctl kick 192.168.1.20 Mallory\n"
                    "moonroom-ctl bots localhost --count 5 --seconds 60 --play",
    };
    return options_dispatch(&line, commands, argc, argv);
}
