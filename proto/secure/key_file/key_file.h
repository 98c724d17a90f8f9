/* A secret key in a private file. */
#pragma once

#include "proto/secure/keys.h"

/* Reads the file, first making it with a new key if it is absent. A damaged one is an error. */
bool key_pair_load(const char *path, key_pair *out, error_info *error);
