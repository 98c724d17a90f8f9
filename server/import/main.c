#include "common/platform/system.h"
#include "server/import/commands.h"

int main(int argc, char **argv)
{
    program_start();
    static const command_line line = {
        .program = "moonroom-import",
        .summary = "Turns glTF, GLB, OBJ and FBX models into Moonroom levels.",
        .examples = "moonroom-import inspect temple.glb\n"
                    "moonroom-import bake temple.glb -o temple.mrl"};
    static const subcommand commands[] = {
        {"inspect", "say what a model holds, and what may be wrong with it", inspect_command},
        {"bake", "write a model as a baked level (.mrl)", bake_command},
        {0}};
    return options_dispatch(&line, commands, argc, argv);
}
