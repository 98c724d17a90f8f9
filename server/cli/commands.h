/* The subcommands of moonroom-server. Each returns the process's exit status. */
#pragma once

int host_command(int argc, char **argv);
int sim_command(int argc, char **argv);
int roll_command(int argc, char **argv);
int fairness_command(int argc, char **argv);
int score_command(int argc, char **argv);
int replay_command(int argc, char **argv);
int unclosed_command(int argc, char **argv);
int health_command(int argc, char **argv);
