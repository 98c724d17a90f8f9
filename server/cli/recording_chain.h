/* The files of one evening, in the order in which each resumed the one before. */
#pragma once

#include "common/platform/options.h"
#include "proto/recording/reader.h"

typedef struct {
    mrec_reader *readers[OPTIONS_ARGUMENTS_MAX];
    uint32_t count;
} recording_chain;

/* The paths may come in any order. Fails unless the files' digests link them all in one line. */
bool recording_chain_open(recording_chain *chain, const char *const *paths, uint32_t count,
                          error_info *error);
void recording_chain_close(recording_chain *chain);
