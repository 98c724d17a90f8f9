/* Bakes a model on this machine, where the files that it refers to can be read too. */
#pragma once

#include "common/base/bytes.h"
#include "common/level/level_fit.h"

typedef struct {
    byte_buffer level; /* the caller's; empty on failure */
    fit_report report;
    error_info error;
} bake_result;

typedef struct model_baker model_baker;

struct model_baker {
    uint64_t (*file_size)(const char *path);
    /* Abandons the bake that is under way. */
    void (*start)(model_baker *self, const char *path, const level_fit *fit);
    /* True once, with `out` filled, when the bake has ended. */
    bool (*poll)(model_baker *self, uint32_t *percent, bake_result *out);
    void (*destroy)(model_baker *self);
};
