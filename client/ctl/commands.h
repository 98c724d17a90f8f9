/* The subcommands of moonroom-ctl. Each returns an exit status. */
#pragma once

int status_command(int argc, char **argv);
int upload_command(int argc, char **argv);
int request_command(int argc, char **argv); /* kick, ban, say and the like, by argv[0] */
int game_command(int argc, char **argv);
int settings_command(int argc, char **argv);
int results_command(int argc, char **argv);
int recording_command(int argc, char **argv);
int watch_command(int argc, char **argv);
int discover_command(int argc, char **argv);
int forget_command(int argc, char **argv);
int bots_command(int argc, char **argv);
