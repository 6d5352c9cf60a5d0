// Copyright The Landforge contributors. SPDX-License-Identifier: MIT OR Apache-2.0
// Generated from rust/capi/src by `cargo xtask header`. Do not edit.
//
// Rules for every function:
// - It returns an LfStatus. After a failure lf_last_error() has a sentence for the user, and no output was written.
// - Arguments go object, inputs, outputs. Null is an error unless the comment allows it, or the count beside it is 0.
// - Text is UTF-8. Going in it ends with a zero byte; coming out it is an LfText or an LfBuffer.
// - Each handle has a destroy function, which accepts null. Handles may be destroyed in any order.
// - Calls that take a handle as const may overlap on any threads. Any other call needs that handle to itself.
// - A view borrows from its handle, and lasts until that is changed or destroyed.
// - Set the struct_size of a struct that has one to its sizeof before any call, also where it is an output.
// - Positions are metres from the north-west vertex, x east and y south. Sea level is 0. Grids go row by row.

#ifndef LANDFORGE_H
#define LANDFORGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A flag of `lf_context_create`: use only the instructions that every CPU of the platform has. Results are the same.
#define LF_CONTEXT_NO_VECTOR_CODE 1

// The header's revision. It goes up when something is added; nothing is ever changed or removed.
#define LF_API_VERSION 1

// How a call ended. Later versions may add codes: treat any but `LF_STATUS_OK` as a failure.
enum LfStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    LF_STATUS_OK = 0,
    // The calling code is at fault: a null pointer, an index out of range, a number that is not finite.
    LF_STATUS_INVALID_ARGUMENT = 1,
    // The user's recipe or file is at fault.
    LF_STATUS_INVALID_INPUT = 2,
    // A file could not be read or written.
    LF_STATUS_IO = 3,
    // The work needs more memory or threads than the system gives.
    LF_STATUS_OUT_OF_MEMORY = 4,
    LF_STATUS_CANCELLED = 5,
    // The library is older than the header.
    LF_STATUS_VERSION_MISMATCH = 6,
    // A bug in Landforge. The call did nothing, and later calls work.
    LF_STATUS_INTERNAL = 7,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum LfStatus LfStatus;
#else
typedef int32_t LfStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A bake that is waiting, running or finished.
typedef struct LfBake LfBake;

// Text or bytes that a call made for its caller.
typedef struct LfBuffer LfBuffer;

// A pool of threads. Its bakes run one at a time; for several at once, create several.
typedef struct LfContext LfContext;

// Everything that decides a world. Its keys are always within their ranges.
typedef struct LfRecipe LfRecipe;

// A finished bake. It never changes, so any number of threads may read it.
typedef struct LfWorld LfWorld;

// A view of UTF-8 text. It does not end with a zero byte: print it with `"%.*s"`.
typedef struct LfText {
    const char *data;
    // In bytes.
    size_t length;
} LfText;

// How far a bake has come.
typedef struct LfProgress {
    uint32_t struct_size;
    // From 0 to 1. It never falls.
    float fraction;
    // The running stage, such as "erosion"; empty before the first and after the last. It lasts for ever.
    struct LfText stage;
    // Whether `lf_bake_wait` would return at once.
    bool finished;
} LfProgress;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Starts to bake a copy of the recipe on the context's threads, and returns at once.
LfStatus lf_bake_start(const struct LfContext *context, const struct LfRecipe *recipe, struct LfBake **bake);

LfStatus lf_bake_progress(const struct LfBake *bake, struct LfProgress *progress);

// Asks a bake to stop, and returns at once. Unless it had finished, `lf_bake_wait` gives `LF_STATUS_CANCELLED`.
LfStatus lf_bake_cancel(const struct LfBake *bake);

// Waits for a bake to end, and gives its world or its failure. Each call gives a new handle to the same world.
LfStatus lf_bake_wait(const struct LfBake *bake, struct LfWorld **world);

// Cancels the bake if it still runs, and waits for it to stop.
void lf_bake_destroy(struct LfBake *bake);

// A view of a buffer. A zero byte follows it, which `size` does not count, so text can be used as a C string.
LfStatus lf_buffer_view(const struct LfBuffer *buffer, const uint8_t **data, size_t *size);

void lf_buffer_destroy(struct LfBuffer *buffer);

// Starts `threads` threads, or with 0 one for each core. `flags` is 0, or `LF_CONTEXT_` flags joined with `|`.
LfStatus lf_context_create(uint32_t threads, uint32_t flags, struct LfContext **context);

// Once a context and its bakes are destroyed, its threads have ended and the library can be unloaded.
void lf_context_destroy(struct LfContext *context);

// A preset's recipe. A null `preset` gives the default one.
LfStatus lf_recipe_create(const char *preset, struct LfRecipe **recipe);

void lf_recipe_destroy(struct LfRecipe *recipe);

// Why this thread's last failed call failed, or "" if none has. It lasts until the thread's next failure.
const char *lf_last_error(void);

// Pass `LF_API_VERSION` at start-up, to find a stale library before it is used.
LfStatus lf_check_version(uint32_t api_version);

// The library's release, such as "1.2.0".
const char *lf_version(void);

// The generator's version. Two libraries with the same one bake the same world from a recipe.
uint32_t lf_generator_version(void);

void lf_world_destroy(struct LfWorld *world);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* LANDFORGE_H */
