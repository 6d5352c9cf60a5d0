// What the C++ callers share.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

#include "landforge.hpp"

#define EXPECT(condition) expect(static_cast<bool>(condition), __FILE__, __LINE__, #condition)

inline void expect(bool holds, const char *file, int line, const char *condition) {
    if (!holds) {
        std::fprintf(stderr, "%s:%d: expected %s. Last error: %s\n", file, line, condition, lf_last_error());
        std::abort();
    }
}

template <class T>
T must(lf::Result<T> result) {
    EXPECT(result);
    return std::move(*result);
}

// A small world with at least one of everything. Its size is not legal, so it has a warning too.
inline lf::World furnished_world(const lf::Context &context) {
    auto recipe = must(lf::Recipe::parse("preset = 'rift'\nextent_km = 6\nsize = 126"));
    for (int seed = 1;; ++seed) {
        EXPECT(seed < 20 && recipe.set("seed", std::to_string(seed).c_str()));
        lf::World world = must(lf::bake(context, recipe));
        if (world.river(0) && world.lake(0) && world.atlas().road(0) && world.atlas().peak(0)) {
            return world;
        }
    }
}

// The test writes this one: it has a basin, a branch that dries up and a tunnel, and is not at the origin.
inline lf::World rare_world(const lf::Context &context) {
    std::vector<uint8_t> bytes(1 << 20);
    std::FILE *file = std::fopen("rare.lfw", "rb");
    EXPECT(file != nullptr);
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file));
    std::fclose(file);
    return must(lf::World::from_bytes(context, bytes));
}
