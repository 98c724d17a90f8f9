/* The last model that was uploaded unbaked. It stays in DATA/uploads while the room runs, to be
 * baked again with another fit. The room never parses it: the importer does, under its caps. */
#pragma once

#include "proto/transfer/transfer.h"

typedef struct uploaded_model uploaded_model;

/* Clears away what rooms that were killed left. With a NULL folder, no model can be stored. */
uploaded_model *uploaded_model_create(const char *data_folder);
void uploaded_model_destroy(uploaded_model *self); /* deletes the file */
bool uploaded_model_is(const uploaded_model *self, const level_hash *hash);

/* These two block. Storing leaves `file` empty, and baking fills the empty `out`. */
bool uploaded_model_store(uploaded_model *self, const char *name, const level_hash *hash,
                          byte_buffer *file, error_info *error);
bool uploaded_model_bake(uploaded_model *self, const upload_source *source, byte_buffer *out,
                         fit_report *report, error_info *error);

/* For another thread than the one that bakes. After cancelling, every bake fails. */
uint8_t uploaded_model_percent(const uploaded_model *self);
void uploaded_model_cancel(uploaded_model *self);
