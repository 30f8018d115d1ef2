/* One frame's results, as C types. Link with `pkg-config --libs tangible`.
 *
 * Positions are in the frame's pixels, from its top left corner. Later versions may add fields at
 * the end of each struct, so never allocate one. All pointers live as long as their results. */
#ifndef TANGIBLE_RESULTS_H
#define TANGIBLE_RESULTS_H

#include <stdbool.h>
#include <stddef.h>

#define TANGIBLE_API __attribute__((visibility("default")))

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TangiblePoint {
  double x, y;
} TangiblePoint;

typedef struct TangibleBox {
  double x, y, width, height;
} TangibleBox;

/* From an object's mesh to the camera or the table. */
typedef struct TangiblePose {
  double translation[3]; /* metres; NaN for an object that was taught from cropped photos */
  double rotation[4];    /* a quaternion: x, y, z, w */
} TangiblePose;

typedef struct TangibleHand {
  int id;
  TangiblePoint centre;
  TangibleBox box;
  double score;
  size_t joint_count; /* 21, in MediaPipe's order, or 0 */
  const TangiblePoint* joints;
  const char* side;    /* "left", "right" or "" */
  const char* gesture; /* "pinch", "point", "open", "fist" or "" */
  const char* swipe;   /* "left", "right", "up", "down" or "" */
} TangibleHand;

typedef struct TangibleObject {
  int id;
  const char* label; /* UTF-8 */
  TangibleBox box;
  double score;
  bool moving;
  int held_by;   /* a hand's id, or 0 */
  int points_at; /* an object's id, or 0 */
  TangiblePose pose;
  const TangiblePose* table_pose; /* NULL until the table is known */
} TangibleObject;

typedef struct TangibleResults TangibleResults;

/* Reads a line that trackjson wrote. Returns NULL if it is not one. */
TANGIBLE_API TangibleResults* tangible_results_from_json(const char* line);
TANGIBLE_API void tangible_results_free(TangibleResults* results);

TANGIBLE_API int tangible_results_width(const TangibleResults* results);
TANGIBLE_API int tangible_results_height(const TangibleResults* results);

/* The getters return NULL for an index past the end. */
TANGIBLE_API size_t tangible_results_hand_count(const TangibleResults* results);
TANGIBLE_API const TangibleHand* tangible_results_hand(const TangibleResults* results,
                                                       size_t index);
TANGIBLE_API size_t tangible_results_object_count(const TangibleResults* results);
TANGIBLE_API const TangibleObject* tangible_results_object(const TangibleResults* results,
                                                           size_t index);

/* Everything as JSON, with the early stages' results, which have no struct. */
TANGIBLE_API const char* tangible_results_json(const TangibleResults* results);

#ifdef __cplusplus
}
#endif

#endif
