/* Reads results from a GstBuffer. Link with `pkg-config --libs tangible-gst`. */
#ifndef TANGIBLE_GST_H
#define TANGIBLE_GST_H

#include <gst/gst.h>

#include "results.h"

G_BEGIN_DECLS

/* The GstCustomMeta that holds the results, and the field of its structure. */
#define TANGIBLE_META_NAME "TangibleResultsMeta"
#define TANGIBLE_META_FIELD "results"

/* NULL if the buffer carries no results. They outlive it; free them with tangible_results_free().
 */
TANGIBLE_API TangibleResults* tangible_buffer_get_results(GstBuffer* buffer);

/* The mask "skin", "skin-probability", "motion" or "change": a byte a pixel, with no padding. It is
 * smaller than the frame, and spans all of it. NULL if its stage did not run. */
TANGIBLE_API GBytes* tangible_buffer_get_mask(GstBuffer* buffer, const char* name, int* width,
                                              int* height);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(TangibleResults, tangible_results_free)

G_END_DECLS

#endif
